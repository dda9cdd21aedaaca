// Reduction kLooseTalon, loss-only: can the table be cleared if every card of the talon shows?
//
// Claim. If the table cannot be cleared even then, the position is lost.
//
// Needs. What pair_game.hpp needs.
//
// Argument. Take a winning line, and leave out its draws, its redeals and its removals within the
//   talon. What remains clears the table, with cards of the talon that are all still there. In that
//   looser game the suits and the order of the talon do not count, so it has few positions. Each is
//   decided once, however many real positions ask for it.
//
// Example. With `row: 6C | row: 7S 2D | stock: JH 3C 3D TC TD`, the only seven lies on the only
//   six. So the position is lost, wherever the draws stop and whichever threes and tens are paired.
#pragma once

#include "search/reductions.hpp"
#include "search/removal/pair_game.hpp"
#include "support/forgetful_table.hpp"

namespace winnable::removal {

class LooseTalon {
 public:
  LooseTalon(const PairGame& game, Reductions reductions, Budget& budget)
      : game_(game), is_used_(reductions.use(kLooseTalon)), known_(budget, budget.threads()) {}

  // `budget` is that of the calling thread.
  bool refutes(const PairState& state, Budget& budget) {
    return is_used_ && !can_clear(state.by_ranks & ~(game_.talon() & game_.kings()), budget);
  }

 private:
  enum class Known : std::uint8_t { kNothing, kClears, kStuck };

  bool can_clear(ItemSet left, Budget& budget) {
    ItemSet free = game_.exposed(left);
    while (const ItemSet kings = free & game_.kings()) {
      left &= ~kings;
      free = game_.exposed(left);
    }
    if (game_.meets_goal(left & game_.table())) return true;
    const std::array key{left};
    if (const Known known = known_.find(key); known != Known::kNothing) {
      return known == Known::kClears;
    }
    const std::uint64_t nodes_before = budget.nodes();
    budget.spend_node();
    const bool clears = any_removal_clears(left, free, budget);
    known_.set(key, budget.nodes() - nodes_before, budget, clears ? Known::kClears : Known::kStuck);
    return clears;
  }

  bool any_removal_clears(ItemSet left, ItemSet free, Budget& budget) {
    auto clears_without = [&](int first, int second) {
      return can_clear(left & ~only(first) & ~only(second), budget);
    };
    if (game_.any_pair_on_table(left, free, clears_without)) return true;
    for (int item : Each{free}) {
      const ItemSet partners = left & game_.talon() & game_.partners(item);
      if (partners && clears_without(item, highest(partners))) return true;
    }
    return false;
  }

  const PairGame& game_;
  const bool is_used_;
  ForgetfulTable<Known, 1> known_;
};

}  // namespace winnable::removal
