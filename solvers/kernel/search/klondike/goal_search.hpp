// Asks whether a Klondike position can reach a Goal (state.hpp) that is less than a win. `explain`
// uses this to find the lowest cards that never get home, and the cards that never move. If the
// rules have a lesser goal, the Deal reads it from them, and the same argument applies.
//
// Claim. The answer is exact.
//
// Needs. What the search and the relaxation need.
//
// Argument. A goal that is met stays met if more cards are released or played. The arguments of
// this folder use no more of a win than that: each follows a line with one that releases and plays
// at least the same cards. Only useful_cards.hpp assumes that the line must release a further
// target, so it first checks that the goal cannot be met without one.
//
// Example. In the position of relaxation/relaxation.hpp, TH can get home and so can TD, but no line
// brings home both.
#pragma once

#include "search/klondike/state.hpp"
#include "support/budget.hpp"

namespace winnable::klondike {

// Whether some line reaches the goal. Both functions throw std::invalid_argument for a position
// that `applies_to` refuses.
bool can_reach(const Position& position, Goal goal, Budget& budget);

// Whether a short search proves that not even the relaxed game reaches the goal.
bool relaxation_excludes(const Position& position, Goal goal, Budget& budget);

}  // namespace winnable::klondike
