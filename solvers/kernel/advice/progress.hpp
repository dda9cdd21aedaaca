// What counts as progress, for hints. A move makes progress if it does something that is not undone
// again: a card leaves the talon or the reserve, is turned face up, leaves a card that is not its
// parent, or goes to a foundation for good.
#pragma once

#include "model/position.hpp"

namespace winnable::advice {

// Progress lowers this number, and only the return of a safe card from its foundation raises it.
int work_left(const Position& position);

// A draw or redeal where passes are limited. It leaves the work as it is, but cannot be undone
// either.
inline bool uses_up_stock(const Position& position, Move move) {
  return (move == kDraw || move == kRedeal) && position.redeals() != Position::kUnlimited;
}

}  // namespace winnable::advice
