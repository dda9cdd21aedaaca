// What counts as progress, for hints. A move makes progress if it does something that is not undone
// again: a card leaves the talon or the reserve, is turned face up, leaves a card that is not its
// parent, or goes to a foundation for good.
#pragma once

#include "model/position.hpp"

namespace winnable::advice {

// Progress lowers this number, and only the return of a safe card from its foundation raises it.
int work_left(const Position& position);

// A draw or redeal where passes are limited. It leaves the work as it is, but is for good as well.
inline bool uses_up_stock(const Position& position, Move move) {
  return (move == kDraw || move == kRedeal) && position.redeals() != Position::kUnlimited;
}

// The same position with its columns in an order that does not depend on the one given. The
// solver's answer for that is the same however the position was reached.
Position with_sorted_columns(const Position& position);

// `from` and `to` must differ only in the order of their columns. Takes a line that is played from
// the first, and returns the same line as it is played from the second.
Line renumber_columns(Line line, const Position& from, const Position& to);

// The same, for a line that is played from `with_sorted_columns(position)`.
inline Line from_sorted_columns(const Line& line, const Position& position) {
  return renumber_columns(line, with_sorted_columns(position), position);
}

}  // namespace winnable::advice
