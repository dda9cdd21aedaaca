// Hints that cannot go in circles, though each is asked for with nothing but the position.
//
// Some things no move undoes: a card leaves the talon, turns up, leaves a place where it was not
// built, or goes home for good. Call a move that does one of them progress. A hint is the first
// move of a shortest way to progress after which the solver, given a fixed number of nodes, finds a
// win. That test depends only on the position reached, so after the hint the same goal passes it
// again and is one move nearer. If no goal passes, the numbers grow, and a later hint never needs
// larger ones before progress is made. So each hint lowers (work left, numbers needed, distance).
#pragma once

#include "budget.hpp"
#include "table.hpp"

namespace winnable {

// A whole winning line that starts with the hint. The position must be winnable, and not yet won.
Line steady_line(const Table& table, Budget& budget);

}  // namespace winnable
