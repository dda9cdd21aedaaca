// Reduction kLooseTalon, loss-only: can the table be cleared if every card of the talon shows?
//
// Claim. If not, the position is lost.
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
#include "support/word_map.hpp"

namespace winnable::removal {

class LooseTalon {
 public:
  LooseTalon(const PairGame& game, Reductions reductions, Budget& budget)
      : game_(game), is_used_(reductions.use(kLooseTalon)), budget_(budget), known_(budget) {}

  bool refutes(const PairState& state) {
    return is_used_ && !can_clear(state.by_ranks & ~(game_.talon() & game_.kings()));
  }

 private:
  enum class Known : std::uint8_t { kNothing, kClears, kStuck };

  bool can_clear(ItemSet left) {
    ItemSet free = game_.exposed(left);
    while (const ItemSet kings = free & game_.kings()) {
      left &= ~kings;
      free = game_.exposed(left);
    }
    if (!free) return true;
    if (const Known known = known_[left]; known != Known::kNothing) return known == Known::kClears;
    budget_.spend_node();
    const bool clears = any_removal_clears(left, free);
    known_[left] = clears ? Known::kClears : Known::kStuck;
    return clears;
  }

  bool any_removal_clears(ItemSet left, ItemSet free) {
    auto clears_without = [&](int first, int second) {
      return can_clear(left & ~only(first) & ~only(second));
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
  Budget& budget_;
  WordMap<Known> known_;
};

}  // namespace winnable::removal
