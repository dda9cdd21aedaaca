// The moves that only lead to a position that another move leads to, but for the names of piles.
#pragma once

#include "model/position.hpp"

namespace winnable::general {

// Reduction kColumnSymmetry, exact.
//
// Claim. Two positions that differ only in the order of their alike columns are both won or both
//   lost. So the transposition table's key sorts those columns (position_store.hpp), a card goes
//   only to the first of several spaces, and a whole column does not move to a space.
// Needs. kColumnsMaySwap, without which no columns count as alike. The last part also needs
//   kSpacesStayEmpty, since a refill of the column that is left would gain a card.
// Argument. No rule tells alike columns apart. So a line from one position, with those columns
//   renamed, is a line from the other.
// Example. In FreeCell, with `t1: 9S 5D` and with t2 and t3 empty, 5D goes to t2 and is not tried
//   on t3. From there it is not tried on t3 either.
inline bool only_renames_columns(const Position& position, Move move) {
  if (move.to >= position.columns() || !position.column(move.to).empty()) return false;
  const int alike = position.alike_columns();
  if (move.to >= alike) return false;
  for (int index = 0; index < move.to; ++index) {
    if (position.column(index).empty()) return true;
  }
  if (move.from >= alike || !position.has(kSpacesStayEmpty)) return false;
  return depth_of(move, position.column(move.from)) == 0;
}

// Reduction kFoundationSymmetry, exact.
//
// Claim. Of two numbered foundations in a row that are alike and show the same, a card is tried
//   only on the first.
// Needs. kFoundationsMaySwap.
// Argument. They take the same cards from the same piles, so the two results differ only in the
//   foundations' numbers.
// Example. With two packs and listed foundations, f1 and f2 may both go up in clubs. While both
//   show the ace, 2C is tried on f1 alone.
inline bool only_renames_foundations(const Position& position, Move move) {
  const int number = move.to - kFirstNumbered;
  if (number <= 0) return false;
  const bool is_like_previous = position.rules().like_previous & only(number);
  return is_like_previous && position.tops()[number] == position.tops()[number - 1];
}

}  // namespace winnable::general
