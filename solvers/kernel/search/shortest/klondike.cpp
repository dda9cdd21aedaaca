#include "search/shortest/klondike.hpp"

#include "search/klondike/relaxation/relaxed_game.hpp"

namespace winnable::shortest {
namespace {

using klondike::Slots;

constexpr int kCursorShift = 48, kRedealsShift = 56;  // in the second word of a key, after the ties

using Key = KlondikeSpace::Key;
CardSet ties_in(const Key& key) { return key[1] % (CardSet{1} << kCursorShift); }
Slots before_cursor(const Key& key) { return klondike::first_slots(key[1] >> kCursorShift & 0xFF); }
std::int8_t redeals_in(const Key& key) { return static_cast<std::int8_t>(key[1] >> kRedealsShift); }

// The tie that says that the child lies on this parent.
CardSet tie(Card child, Card parent) {
  const int first_of_pair = child & ~1;
  const int is_crossed = (child ^ parent) & 1;  // a first twin on a second, or the reverse
  return only(first_of_pair | is_crossed);
}

CardSet children_of(Card parent) { return either_twin(to_children(only(parent))); }

}  // namespace

KlondikeSpace::KlondikeSpace(const Position& position, Task task, Budget& budget)
    : position_(position),
      deal_(position, task.reductions),
      forced_(position, task),
      redeal_moves_(task.counting == Counting::kFreeRedeals ? 0 : 1),
      cuts_dead_ends_(task.reductions.use(kRelaxation)),
      gives_estimates_(task.aim == Aim::kPar),
      blockers_(deal_.goal.played, budget),
      stacks_(budget) {
  for (int index = 0; index < position.columns(); ++index) {
    const Cards column = position.column(index);
    for (int depth = 0; depth < std::ssize(column) && depth <= position.face_down(index); ++depth) {
      blockers_.add_group(column.subspan(depth, 1), set_of(column.first(depth)));
    }
  }
}

KlondikeSpace::State KlondikeSpace::first_state() const {
  State state{deal_.start};
  for (int index = 0; index < position_.columns(); ++index) {
    const Cards run = position_.column(index).subspan(position_.face_down(index));
    for (std::size_t at = 1; at < run.size(); ++at) {
      if (twins(only(run[at - 1])) & state.face_up()) state.ties |= tie(run[at], run[at - 1]);
    }
  }
  return state;
}

const KlondikeSpace::Stacks& KlondikeSpace::stacks_with(std::uint64_t lengths) {
  Stacks& stacks = stacks_[lengths + 1];
  if (stacks.is_known) return stacks;

  // The stack of the highest digit comes first.
  klondike::State state = deal_.start;
  for (int index = position_.columns() - 1; index >= 0; --index) {
    const CardSet column = set_of(position_.column(index));
    while (const CardSet head = state.heads & column) {
      const std::uint64_t unit = deal_.length_unit[lowest(head)];
      if (state.stack_lengths / unit == lengths / unit) break;
      deal_.release(state, lowest(head));
    }
  }
  int blockers = 0;
  for (Card head : Each{state.heads}) {
    CardSet below = 0;
    for (Card card : position_.column(deal_.column[head]).first(deal_.count_under[head] + 1)) {
      if (blockers_.blocks(card, below)) ++blockers;
      below |= only(card);
    }
    stacks.cards |= below;
  }
  stacks.heads = state.heads;
  stacks.king_columns = state.king_columns;
  stacks.extra_moves =
      static_cast<std::int8_t>(blockers + blockers_.moves_for_cycles(stacks.cards));
  stacks.is_known = true;
  return stacks;
}

KlondikeSpace::Key KlondikeSpace::pack(const State& state) const {
  const std::uint64_t cursor = std::bit_width(state.waste), redeals = state.redeals;
  return {deal_.key(state), state.ties | cursor << kCursorShift | redeals << kRedealsShift};
}

KlondikeSpace::State KlondikeSpace::unpack(const Key& key) {
  State state;
  state.foundations = unpack_heights(key[0]);
  state.talon = talon_in(key);
  state.stack_lengths = key[0] >> (kHeightsBits + deal_.slot_count);
  state.ties = ties_in(key);
  state.waste = state.talon & before_cursor(key);
  state.redeals = redeals_in(key);
  const Stacks& stacks = stacks_with(state.stack_lengths);
  state.heads = stacks.heads;
  state.king_columns = stacks.king_columns;
  state.built = deal_.pack & ~(state.foundations | stacks.cards | deal_.cards_in(state.talon));
  return state;
}

inline int KlondikeSpace::make(State& state, PlannedMove move, Plan* plan) const {
  if (plan) plan->push_back(move);
  const CardSet card = only(move.card), face_up_before = state.face_up();
  int moves = 1;
  if (move.to_foundation && (card & face_up_before)) {
    const CardSet child = state.built & children_of(move.card);
    if (child && (state.ties & tie(lowest(child), move.card))) ++moves;
    state.ties &= ~children_of(move.card);
    if (!(twins(card) & state.built)) state.ties &= ~either_twin(card);
  }
  if (!(card & (state.built | state.foundations))) deal_.release(state, move.card);
  if (move.to_foundation) {
    state.play_to_foundations(card);
  } else {
    state.return_to_tableau(card);  // changes nothing for a card that has just been released
  }
  for (Card parent : Each{state.face_up() & ~face_up_before}) {
    const CardSet child = state.built & children_of(parent);
    if (child) state.ties |= tie(lowest(child), parent ^ 1);
  }
  return moves;
}

inline int KlondikeSpace::make(State& state, Step step, Plan* plan) const {
  int moves =
      step.makes_space < kCards ? make(state, PlannedMove{step.makes_space, false}, plan) : 0;
  moves += make(state, step.move, plan);
  return moves + make_forced_plays(state, plan);
}

inline int KlondikeSpace::make_forced_plays(State& state, Plan* plan) const {
  int moves = 0;
  while (!deal_.goal.is_met(state.foundations, deal_.pack)) {
    CardSet at_hand = state.face_up() & ~to_parents(either_twin(state.built));
    if (deal_.cards_per_draw == 1) at_hand |= deal_.cards_in(klondike::last_slot(state.waste));
    const CardSet forced =
        forced_.among(at_hand & next_on_foundations(state.foundations), state.foundations);
    if (!forced) break;
    moves += make(state, PlannedMove{lowest(forced), true}, plan);
  }
  return moves;
}

// Calls `visit(slot, the moves that show its card, whether one is a redeal)` for each slot that can
// show, the nearest first, until it returns false.
template <typename Visit>
void KlondikeSpace::for_each_shown_card(const State& state, Visit visit) const {
  const Slots top = klondike::last_slot(state.waste);
  if (top && !visit(lowest(top), 0, false)) return;
  int moves = 0;
  const Slots ahead = deal_.draw_table->shown(state.stock());
  for (int slot : Each{ahead}) {
    if (!visit(slot, ++moves, false)) return;
  }
  moves += redeal_moves_;
  for (int slot : Each{deal_.next_pass(state)}) {
    ++moves;
    if (!((top | ahead) >> slot & 1) && !visit(slot, moves, true)) return;
  }
}

// Each needed card of the stock must be drawn. With a draw of 1, or in the last pass, a card of the
// waste that blocks another takes an extra move: it is built, or drawn again.
inline int KlondikeSpace::moves_for_talon(const State& state) const {
  const Cards talon = position_.talon();
  Slots to_draw = state.stock();
  while (to_draw && !(deal_.goal.played & only(talon[highest(to_draw)]))) {
    to_draw ^= klondike::last_slot(to_draw);
  }
  int moves = (count(to_draw) + deal_.cards_per_draw - 1) / deal_.cards_per_draw;
  if (deal_.cards_per_draw > 1 && state.redeals > 0) return moves;
  CardSet below = 0;
  for (int slot : Each{state.waste}) {
    const Card card = talon[slot];
    if (deal_.goal.played & only(card) && blockers_.blocks(card, below)) ++moves;
    below |= only(card);
  }
  return moves;
}

inline int KlondikeSpace::moves_needed(const State& state) {
  const Stacks& stacks = stacks_with(state.stack_lengths);
  const int moves =
      count(deal_.goal.played & ~state.foundations) + stacks.extra_moves + moves_for_talon(state);
  return std::max(moves, deal_.goal.plays_left(state.foundations));
}

inline KlondikeSpace::Successor KlondikeSpace::successor(const State& state, Step step, int moves) {
  const bool is_won = deal_.goal.is_met(state.foundations, deal_.pack);
  const int needed = is_won ? 0 : moves_needed(state);
  return {pack(state), step, moves, needed, is_won, gives_estimates_ ? estimate(state, needed) : 0};
}

KlondikeSpace::Successor KlondikeSpace::start() {
  State state = first_state();
  const int moves = make_forced_plays(state, nullptr);
  return successor(state, {}, moves);
}

[[gnu::flatten]] void KlondikeSpace::expand(const Key& key, int limit,
                                            std::vector<Successor>& successors, Budget&) {
  const State state = unpack(key);
  if (cuts_dead_ends_) {
    const klondike::RelaxedGame game(deal_, state, klondike::all_continuations(deal_, state));
    klondike::RelaxedState relaxed = game.start();
    if (!game.advance<klondike::Builds::kAllAwake>(relaxed)) return;
  }
  const CardSet playable = next_on_foundations(state.foundations);
  const CardSet room = deal_.with_room(state);
  const CardSet space_makers = room & deal_.kings ? 0 : state.heads & deal_.bottoms & room;

  const auto offer = [&](Step step, int draws, bool redeals) {
    State after = state;
    if (redeals && !deal_.free_redeals) --after.redeals;
    const int moves = draws + make(after, step, nullptr);
    const Successor next = successor(after, step, moves);
    if (moves + next.needed <= limit) successors.push_back(next);
  };
  const auto offer_builds = [&](Card card, int draws, bool redeals) {
    if (room & only(card)) {
      offer({{card, false}}, draws, redeals);
    } else if (deal_.kings & only(card)) {
      for (Card bottom : Each{space_makers}) offer({{card, false}, bottom}, draws, redeals);
    }
  };

  for (Card card : Each{playable & deal_.uncovered(state)}) offer({{card, true}}, 0, false);
  CardSet to_build = state.heads & ~deal_.bottoms;
  if (deal_.returns) {
    const CardSet tops = foundation_tops(state.foundations);
    to_build |= tops & ~forced_.among(tops, state.foundations);
  }
  for (Card card : Each{to_build}) offer_builds(card, 0, false);

  const CardSet forced = forced_.among(playable, state.foundations);
  for_each_shown_card(state, [&](int slot, int draws, bool redeals) {
    const Card card = position_.talon()[slot];
    if (playable & only(card)) offer({{card, true}}, draws, redeals);
    if (forced & only(card)) return deal_.cards_per_draw > 1;
    offer_builds(card, draws, redeals);
    return true;
  });
}

// The weights are for the work that the heuristic does not see. They only order the beam.
int KlondikeSpace::estimate(const State& state, int needed) {
  constexpr int kStackedCard = 64, kTalonCard = 40, kWasteCard = 34;
  return kEstimateUnits * needed + kStackedCard * count(stacks_with(state.stack_lengths).cards) +
         kTalonCard * count(state.talon) + kWasteCard * count(state.waste);
}

// The most moves that the first state needs beyond those of the other, to follow any of its lines
// (kDominance, in visited.hpp). The two differ only in their ties, cursors and redeals. Draws may
// bring the first to the other's cursor, and each tie that only the first has may cost it one
// shift.
int KlondikeSpace::moves_to_match(const Key& key, const Key& other) const {
  constexpr int kNever = 1000;
  const int shifts = count(ties_in(key) & ~ties_in(other));
  const int spare_redeals = redeals_in(key) - redeals_in(other);
  if (spare_redeals < 0) return kNever;
  const Slots talon = talon_in(key);
  const Slots waste = talon & before_cursor(key), other_waste = talon & before_cursor(other);
  if (waste == other_waste) return shifts;
  const int cards_per_draw = deal_.cards_per_draw;
  const auto draws_for = [&](Slots slots) {
    return (count(slots) + cards_per_draw - 1) / cards_per_draw;
  };
  const auto stops_after = [&](Slots slots) {
    return other_waste == talon || count(slots) % cards_per_draw == 0;
  };
  if (waste < other_waste && stops_after(other_waste ^ waste)) {
    return shifts + draws_for(other_waste ^ waste);
  }
  if (!(deal_.free_redeals || spare_redeals > 0) || !stops_after(other_waste)) return kNever;
  return shifts + draws_for(talon ^ waste) + redeal_moves_ + draws_for(other_waste);
}

bool KlondikeSpace::is_lost(const Key& key, klondike::Game& game, Budget& budget) {
  constexpr std::uint64_t kNodes = 500;
  return klondike::Search(game, budget).run(unpack(key), kNodes) == klondike::Verdict::kLost;
}

Line KlondikeSpace::line_of(const std::vector<Step>& steps) const {
  Plan plan;
  State state = first_state();
  make_forced_plays(state, &plan);
  for (Step step : steps) make(state, step, &plan);
  return expand_plan(position_, with_parents_chosen(plan));
}

}  // namespace winnable::shortest
