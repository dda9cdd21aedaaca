// A depth-first search. Every step removes a card, so it never comes back to a position that it is
// still searching.
#include "search/removal/pair_search.hpp"

#include <algorithm>

#include "search/removal/loose_talon.hpp"
#include "support/restarts.hpp"

namespace winnable::removal {
namespace {

class PairSearch {
 public:
  PairSearch(const PairGame& game, Reductions reductions, Budget& budget)
      : game_(game), loose_talon_(game, reductions, budget), lost_(budget, budget.threads()) {}

  std::optional<std::vector<PairStep>> solve(Budget& budget) {
    Restarts<PairStep> restarts(kFirstRunNodes, kSlowness, budget);
    return restarts.search([&](const Run& run, std::vector<PairStep>& steps) {
      return wins(game_.start(), run, steps);
    });
  }

 private:
  static constexpr std::uint64_t kFirstRunNodes = 300, kSlowness = 8;

  // Part of reduction kPairSearch, exact.
  //
  // Claim. What loses with more redeals left loses with fewer. With a draw of 1, what loses also
  //   loses with the cursor further on, so the key leaves the cursor out.
  // Needs. What pair_game.hpp needs.
  // Argument. A redeal need not be used. Single draws and redeals lead from the earlier position to
  //   the later one, and the kings that are removed in passing never lie in the way.
  // Example. If `stock: 2D 7S` in the second pass is lost, so is `waste: 2D | stock: 7S` in the
  //   second, and any position with those cards in the third.
  std::uint64_t key_of(const PairState& state) const {
    const ItemSet left = state.left & ~game_.passing_kings();
    return game_.draws_singly() ? left : left | std::uint64_t(state.cursor) << kCards;
  }
  // A number that falls as the cursor moves on and redeals are spent, and is always above 0.
  std::uint32_t time_left(const PairState& state) const {
    constexpr int kTimePerPass = kCards + 2;
    if (state.redeals == Position::kUnlimited) return 1;
    return kTimePerPass * (state.redeals + 1) - state.cursor;
  }

  // A win leaves its steps in `steps`, the last first.
  bool wins(const PairState& state, const Run& run, std::vector<PairStep>& steps) {
    if (game_.is_won(state)) return true;
    Budget& budget = run.budget();
    if (run.is_over() || loose_talon_.refutes(state, budget)) return false;
    const std::array key{key_of(state)};
    if (lost_.find(key) >= time_left(state)) return false;
    const std::uint64_t nodes_before = budget.nodes();
    budget.spend_node();

    const bool has_won = run.wins_in_two_rounds([&](auto is_due) {
      return game_.any_step(state, [&](const PairStep& step) {
        if (!is_due(step.after.left) || !wins(step.after, run, steps)) return false;
        steps.push_back(step);
        return true;
      });
    });
    if (has_won) return true;
    if (run.is_over()) return false;
    lost_.update(key, budget.nodes() - nodes_before, budget,
                 [&](std::uint32_t& time) { time = std::max(time, time_left(state)); });
    return false;
  }

  const PairGame& game_;
  LooseTalon loose_talon_;
  ForgetfulTable<std::uint32_t, 1> lost_;  // the most time left with which each key has lost
};

}  // namespace

Outcome solve_pairs(const Position& position, Reductions reductions, Budget& budget) {
  const PairGame game(position);
  const auto steps = PairSearch(game, reductions, budget).solve(budget);
  return {.win = steps ? std::optional(game.line_of(*steps)) : std::nullopt, .method = "search"};
}

bool can_clear_pairs(const Position& position, CardSet cards, Budget& budget) {
  PairGame game(position);
  game.aim_at(cards);
  return PairSearch(game, {}, budget).solve(budget).has_value();
}

}  // namespace winnable::removal
