// Asks of a Klondike position something less than a win: a Goal (state.hpp). `explain` finds with
// it the lowest cards that never get home, and the cards that never move. A lesser goal in the
// rules becomes the deal's goal by itself, and rests on the same argument.
//
// Claim: The answer is exact.
//
// Needs: What the search and the relaxation need.
//
// Argument: A goal that is met stays met if more cards are released or played. The arguments of
// this folder use no more of a win than that: each follows a line with one that releases and plays
// at least the same cards. Only useful_cards.hpp counts on the line's going on, so it asks the
// goal.
//
// Example: In the position of relaxation/relaxation.hpp, TH can get home and so can TD, but no line
// brings home both.
#pragma once

#include "search/klondike/state.hpp"
#include "support/budget.hpp"

namespace winnable::klondike {

// Whether some line reaches the goal. Both functions throw std::invalid_argument for a position
// that `applies_to` refuses.
bool can_reach(const Position& position, Goal goal, Budget& budget);

// Whether even the relaxed game is soon found not to reach the goal.
bool relaxation_excludes(const Position& position, Goal goal, Budget& budget);

}  // namespace winnable::klondike
