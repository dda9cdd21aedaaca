// A depth-first search. Every step takes a card from the talon, the reserve or the tableau for
// good, so it never comes back to a state that it is still searching.
//
// As with kTalonClasses (prover/continuations.hpp), the table says for each state which talon cards
// lose if they are the next to be taken. So the size of the waste is no part of a key.
#include "search/canfield/search.hpp"

#include <algorithm>
#include <tuple>

#include "search/canfield/dead_end.hpp"
#include "search/expand_plan.hpp"
#include "support/forgetful_table.hpp"
#include "support/restarts.hpp"
#include "support/small_list.hpp"

namespace winnable::canfield {
namespace {

constexpr std::uint64_t kFirstRunNodes = 300, kSlowness = 8;
// The successor with the highest priority is tried first.
constexpr int kPriorityOfPlay = 8, kPriorityOfReserveCard = 12, kBitsOfNoise = 4;

// A set of classes of lines: those that take a slot next, or that take none.
using Continuations = Slots;
constexpr Continuations kNoSlot = Continuations{1} << Game::kMostSlots;

struct Successor {
  State state;
  Continuations continuations;
  PlannedMove move;
  int priority;
};
using Successors = SmallList<Successor, 2 * kCards>;

class Search {
 public:
  Search(const Game& game, Reductions reductions, Budget& budget)
      : game_(game), reductions_(reductions), lost_(budget, budget.threads()) {}

  // A win leaves its moves in `plan`, the last first.
  bool wins(const State& state, Continuations continuations, const Run& run, Plan& plan) {
    if (state.won()) return true;
    if (run.is_over()) return false;
    const Key key = Game::key(state);
    continuations &= ~lost_.find(key);
    if (!continuations) return false;
    if (reductions_.use(kDeadEnds) && is_dead_end(game_, state, continuations & state.talon)) {
      return false;
    }
    Budget& budget = run.budget();
    const std::uint64_t nodes_before = budget.nodes();
    budget.spend_node();

    Successors successors;
    list_successors(state, continuations, successors);
    for (Successor& next : successors) {
      const Key next_key = Game::key(next.state);
      lost_.prefetch_slot(next_key);
      next.priority += run.noise(next_key[0] + next_key[1], kBitsOfNoise);
    }
    // The order must not depend on the library, so no two successors may compare equal.
    std::ranges::sort(successors, std::greater(), [](const Successor& next) {
      return std::tuple(next.priority, next.move.card, next.move.to_foundation);
    });
    for (const Successor& next : successors) {
      if (!wins(next.state, next.continuations, run, plan)) continue;
      plan.push_back(next.move);
      return true;
    }
    if (run.is_over()) return false;
    lost_.update(key, budget.nodes() - nodes_before, budget,
                 [&](Continuations& lost) { lost |= continuations; });
    return false;
  }

 private:
  Successor successor(const State& state, PlannedMove move, Continuations continuations) const {
    const State after = game_.after(state, move);
    const int priority = (move.to_foundation ? kPriorityOfPlay : 0) +
                         kPriorityOfReserveCard * (state.reserve_size - after.reserve_size);
    return {after, continuations, move, priority};
  }

  void list_successors(const State& state, Continuations continuations, Successors& list) const {
    const auto play = [&](Card card, Continuations rest) {
      list.push_back(successor(state, {.card = card, .to_foundation = true}, rest));
    };
    const auto build = [&](Card card, Continuations rest) {
      list.push_back(successor(state, {.card = card, .to_foundation = false}, rest));
    };
    const CardSet room = game_.with_room(state);
    const CardSet playable = game_.playable(state, room);
    const CardSet safe =
        reductions_.use(kSafeMoves) ? safe_on_foundations(state.foundations, false) : 0;
    if (playable & safe) return play(lowest(playable & safe), continuations);

    for (Card card : Each{playable}) play(card, continuations);
    for (Card card : Each{room & (state.bottoms | game_.reserve_top(state))}) {
      build(card, continuations);
    }
    const CardSet wanted = next_on_foundations(state.foundations);
    const CardSet worth_building = room & ~(wanted & safe);
    for (int slot : Each{continuations & state.talon}) {
      const Card card = game_.card_in(slot);
      if (!((wanted | room) & only(card))) continue;
      const Slots talon = state.talon ^ (Slots{1} << slot);
      const Continuations rest = kNoSlot | game_.shown(talon, talon & first_slots(slot));
      if (wanted & only(card)) play(card, rest);
      if (worth_building & only(card)) build(card, rest);
    }
  }

  const Game& game_;
  const Reductions reductions_;
  ForgetfulTable<Continuations, 2> lost_;
};

}  // namespace

Outcome solve(const Position& position, Reductions reductions, Budget& budget) {
  const Game game(position);
  Search search(game, reductions, budget);
  const Continuations continuations = kNoSlot | game.shown(game.start().talon, game.first_waste());
  Restarts<PlannedMove> restarts(kFirstRunNodes, kSlowness, budget);
  const auto plan = restarts.search([&](const Run& run, Plan& moves) {
    return search.wins(game.start(), continuations, run, moves);
  });
  if (!plan) return {.win = std::nullopt, .method = "search"};
  return {.win = expand_plan(position, *plan), .method = "search"};
}

}  // namespace winnable::canfield
