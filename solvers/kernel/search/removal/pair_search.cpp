// A depth-first search. Every step removes a card, so it never meets a position that is still open.
#include "search/removal/pair_search.hpp"

#include <algorithm>

#include "search/removal/loose_talon.hpp"

namespace winnable::removal {
namespace {

class PairSearch {
 public:
  PairSearch(const PairGame& game, Reductions reductions, Budget& budget)
      : game_(game), loose_talon_(game, reductions, budget), budget_(budget), lost_(budget) {}

  std::optional<Line> run() {
    if (!wins(game_.start())) return std::nullopt;
    std::ranges::reverse(steps_);
    return game_.line_of(steps_);
  }

 private:
  // Part of reduction kPairSearch, exact.
  //
  // Claim. What loses with more redeals left loses with fewer. With a draw of 1, what loses also
  //   loses with the cursor further on, so the key leaves the cursor out.
  // Argument. A redeal need not be used. Single draws and redeals lead from the earlier position to
  //   the later one, and the kings that are removed in passing never lie in the way.
  // Example. If `stock: 2D 7S` in the second pass is lost, so is `waste: 2D | stock: 7S` in the
  //   second, and any position with those cards in the third.
  std::uint64_t key_of(const PairState& state) const {
    const ItemSet left = state.left & ~game_.passing_kings();
    return game_.draws_singly() ? left : left | std::uint64_t(state.cursor) << kCards;
  }
  // It is above 0, and the lower, the later it is in the game.
  std::uint32_t time_left(const PairState& state) const {
    constexpr int kTimePerPass = kCards + 2;
    if (state.redeals == Position::kUnlimited) return 1;
    return kTimePerPass * (state.redeals + 1) - state.cursor;
  }

  // A win leaves its steps in steps_, the last first.
  bool wins(const PairState& state) {
    if (game_.is_won(state)) return true;
    if (loose_talon_.refutes(state)) return false;
    std::uint32_t& most_time_that_lost = lost_[key_of(state)];
    if (most_time_that_lost >= time_left(state)) return false;
    most_time_that_lost = time_left(state);  // if it does not lose, the search is over
    budget_.spend_node();
    return game_.any_step(state, [this](const PairStep& step) {
      if (!wins(step.after)) return false;
      steps_.push_back(step);
      return true;
    });
  }

  const PairGame& game_;
  LooseTalon loose_talon_;
  Budget& budget_;
  WordMap<std::uint32_t> lost_;
  std::vector<PairStep> steps_;
};

}  // namespace

Outcome solve_pairs(const Position& position, Reductions reductions, Budget& budget) {
  const PairGame game(position);
  return {.win = PairSearch(game, reductions, budget).run(), .method = "search"};
}

}  // namespace winnable::removal
