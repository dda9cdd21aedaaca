#include "search/klondike/search.hpp"

#include <algorithm>

#include "search/klondike/players_order.hpp"
#include "search/klondike/random.hpp"
#include "search/klondike/relaxation/relaxation.hpp"
#include "search/klondike/safe_stock.hpp"
#include "search/klondike/useful_cards.hpp"

namespace winnable::klondike {

namespace {

// A state's cost is the nodes spent below it so far. The higher it gets, the more effort goes into
// proving the state lost in the relaxation.
constexpr std::uint64_t kCostOfFirstTest = 5;
constexpr std::uint64_t kCostGrowthBetweenTests = 4;
constexpr std::uint64_t kCostPerBranching = 30;
constexpr std::uint64_t kMostBranchingsOfATest = 1 << 20;

// The weights of the move-ordering heuristic. The highest priority is tried first.
constexpr int kHeadPriority = 100;
constexpr int kBonusPerCardUnderHead = 8;
constexpr int kBonusIfHeadCanFollow = 110;  // this and the next two are for a talon card
constexpr int kBonusPerCardPlayed = 6;
constexpr int kPenaltyPerRedeal = 200;
constexpr int kPenaltyPerPlaceInGuide = 100;
constexpr int kNoiseRange = 150;

}  // namespace

void Search::set_guide(const ReleaseOrder& order) {
  place_in_guide_.reset();
  if (order.empty()) return;
  place_in_guide_.emplace();
  std::uint8_t place = 0;
  for (Card card : order) (*place_in_guide_)[card] = place++;
}

void Search::begin_run(std::uint64_t nodes, std::uint64_t seed) {
  last_node_ = budget_.nodes() + nodes;
  random_ = seed;
  head_moves_undone_ = 0;
  successors_.clear();
  winning_order_.clear();
}

std::vector<Card> Search::releasable_cards(const State& state) {
  begin_run(0, 0);
  add_successors(state, all_continuations(deal_, state));
  std::vector<Card> cards;
  for (const Successor& successor : successors_) {
    if (std::ranges::count(cards, successor.card) == 0) cards.push_back(successor.card);
  }
  return cards;
}

Verdict Search::run_after(const State& state, Card card, std::uint64_t nodes) {
  begin_run(nodes, 0);
  add_successors(state, all_continuations(deal_, state), only(card));
  if (successors_.empty()) return run(state, nodes);  // the move is forced, and so is made anyway
  const Successor successor = successors_[0];
  return visit(successor.state, successor.key, successor.continuations);
}

Verdict Search::run(State state, std::uint64_t nodes, std::uint64_t seed) {
  begin_run(nodes, seed);
  if (deal_.free_redeals) state.redeals = 1;
  Continuations continuations = all_continuations(deal_, state);
  ReleaseOrder forced;
  make_forced_moves(state, continuations, &forced);
  const std::uint64_t key = deal_.key(state);
  const Continuations unknown = continuations & ~table_.known_to_lose(deal_, state, key);
  if (!unknown) return Verdict::kLost;
  const Verdict verdict = visit(state, key, continuations);
  winning_order_.insert(winning_order_.begin(), forced.begin(), forced.end());
  return verdict;
}

// kLost means that all of these continuations lose. It says nothing of the state's others.
Verdict Search::visit(const State& state, std::uint64_t key, Continuations continuations) {
  if (state.won() || meets_goal(deal_, state)) return Verdict::kWon;
  const std::uint64_t nodes_before = budget_.nodes();
  if (nodes_before >= last_node_) return Verdict::kUnfinished;
  budget_.spend_node();

  const std::size_t first = successors_.size();
  add_successors(state, continuations);
  const std::size_t end = successors_.size();
  if (has_players_order_ && end > first + 1) sort_as_a_player(state, first);
  bool relaxation_may_lose = deal_.reductions.use(kRelaxation);
  std::uint64_t cost_of_next_test = kCostOfFirstTest;
  for (std::size_t index = first; index < end; ++index) {
    const Continuations unknown = still_to_search(successors_[index]);
    if (!unknown) continue;

    const std::uint64_t cost = budget_.nodes() - nodes_before;
    if (relaxation_may_lose && cost >= cost_of_next_test) {
      const auto branchings =
          static_cast<int>(std::min(cost / kCostPerBranching, kMostBranchingsOfATest));
      const Verdict relaxed = solve_relaxed(deal_, state, continuations, branchings, budget_);
      if (relaxed == Verdict::kLost) break;
      relaxation_may_lose = relaxed == Verdict::kUnfinished;
      cost_of_next_test = kCostGrowthBetweenTests * cost;
    }

    const Successor successor = successors_[index];  // a copy, since the list grows
    const Verdict verdict = visit(successor.state, successor.key, unknown);
    if (verdict == Verdict::kWon) {
      ReleaseOrder released;
      commit(state, continuations, successor.card, successor.foundations_at_release, &released);
      winning_order_.insert(winning_order_.begin(), released.begin(), released.end());
    }
    if (verdict != Verdict::kLost) return verdict;
    if (successor.state.heads != state.heads) {
      ++head_moves_undone_;
      if (head_moves_undone_ > most_head_moves_undone_) return Verdict::kUnfinished;
    }
  }
  successors_.resize(first);
  table_.add_loss(state, key, continuations, budget_.nodes() - nodes_before);
  return Verdict::kLost;
}

Continuations Search::still_to_search(const Successor& successor) const {
  const Continuations lost = table_.known_to_lose(deal_, successor.state, successor.key);
  const Continuations unknown = successor.continuations & ~lost;
  if (unknown && !deal_.reductions.use(kSharedCursors)) return successor.continuations;
  return unknown;
}

// Appends the commitments of cards in `among` with which these continuations can start.
// This is the hottest loop, and inlining all that it calls keeps the states in registers.
[[gnu::flatten]] void Search::add_successors(const State& state, Continuations continuations,
                                             CardSet among) {
  FoundationsList lowest_sets;
  list_lowest_foundations(deal_, state, lowest_sets);
  // A card needs room, or a rival that can make room, or its place on a foundation.
  const auto may_leave = [&](const State& from, CardSet playable) {
    return deal_.with_room(from) | deal_.rivals(playable) |
           next_on_foundations(from.foundations | playable);
  };
  CardSet movable = 0;
  for (CardSet lowest_set : lowest_sets) {
    const State from = with_foundations(state, lowest_set);
    movable |= may_leave(from, playable_in_turn(from.foundations, from.built));
  }
  // A first run, in the plain order, mostly wins at once. Holding heads back would only slow it.
  const bool hold_heads = random_ || place_in_guide_;
  const UsefulCards useful(deal_, state, continuations, movable & among, hold_heads);

  const std::size_t first = successors_.size();
  for (CardSet lowest_set : lowest_sets) {
    const State from = with_foundations(state, lowest_set);
    const CardSet playable = playable_in_turn(from.foundations, from.built);
    for (Card card : Each{useful.cards() & may_leave(from, playable)}) {
      for_each_release(deal_, from, playable, card, [&](CardSet foundations) {
        Successor successor = commit(from, continuations, card, foundations, nullptr);
        useful.narrow(card, successor.state, successor.continuations);
        table_.prefetch_bucket(successor.key);
        successor.priority = priority(from, successor);
        successors_.push_back(successor);
        move_up_by_priority(successors_.size() - 1, first);
      });
    }
  }
}

// Sorts one successor in among those from `first` up to it. Ties keep their order.
inline void Search::move_up_by_priority(std::size_t index, std::size_t first) {
  for (; index > first && successors_[index - 1].priority < successors_[index].priority; --index) {
    std::swap(successors_[index - 1], successors_[index]);
  }
}

void Search::sort_as_a_player(const State& state, std::size_t first) {
  const PlayersOrder order(deal_, state);
  for (std::size_t next = first; next < successors_.size(); ++next) {
    Successor& successor = successors_[next];
    successor.priority = order.priority(successor.card, successor.foundations_at_release);
    move_up_by_priority(next, first);
  }
}

// Releases the card, which leaves these foundations. `order`, if given, gets all released cards.
Search::Successor Search::commit(State state, Continuations continuations, Card card,
                                 CardSet foundations, ReleaseOrder* order) const {
  if (order) order->push_back(card);
  // A card that shows in this pass is never taken in the next, which would only waste a redeal.
  const bool needs_redeal =
      !deal_.free_redeals && (deal_.slot[card] & ~deal_.reserve & ~continuations);
  if (needs_redeal) --state.redeals;
  state = with_foundations(state, foundations & ~only(card));
  deal_.release(state, card);
  state.play_to_foundations(foundations);
  continuations = after_release(deal_, state, card, continuations);
  make_forced_moves(state, continuations, order);
  return {.state = state,
          .continuations = continuations,
          .key = deal_.key(state),
          .foundations_at_release = foundations,
          .card = card,
          .priority = 0};
}

// Moves free cards to their columns, plays the safe cards that are forced, and leaves the state
// canonical.
void Search::make_forced_moves(State& state, Continuations& continuations,
                               ReleaseOrder* order) const {
  for (;;) {
    play_safe_built_cards(deal_, state);
    const CardSet free =
        deal_.free_pairs ? deal_.free_pairs & (state.heads | deal_.in_reserve(state)) : 0;
    const CardSet forced = free ? free : forced_cards(deal_, state, continuations);
    if (!forced) break;
    const Card card = lowest(forced);
    if (order) order->push_back(card);
    deal_.release(state, card);
    if (!free) state.play_to_foundations(only(card));
    continuations = after_release(deal_, state, card, continuations);
  }
  state = canonical(deal_, state);
}

// Prefers heads, those of the longest stacks most, and talon cards after which a head can move.
int Search::priority(const State& before, const Successor& successor) {
  const State& after = successor.state;
  int priority = 0;
  if (deal_.slot[successor.card]) {
    const CardSet playable = playable_in_turn(after.foundations, after.built);
    const CardSet may_move =
        deal_.with_room(after) | next_on_foundations(after.foundations | playable);
    if (after.heads & may_move) priority = kBonusIfHeadCanFollow;
    priority += kBonusPerCardPlayed * count(after.foundations & ~before.foundations);
    priority -= kPenaltyPerRedeal * (before.redeals - after.redeals);
  } else {
    priority = kHeadPriority + kBonusPerCardUnderHead * deal_.count_under[successor.card];
  }
  if (place_in_guide_) priority = -kPenaltyPerPlaceInGuide * (*place_in_guide_)[successor.card];
  if (random_) {
    random_ = next_random(random_);
    const std::uint64_t random_byte = random_ >> 56;
    priority += static_cast<int>(random_byte * kNoiseRange / 256);
  }
  return priority;
}

}  // namespace winnable::klondike
