// Whether a game is stuck, and if not, the shortest way on.
//
// A line makes progress if it shows an unseen card, plays a card from the stock, the waste or the
// reserve, gets more cards home than there are now, or wins. A game is stuck if no line does.
//
// The search is breadth-first, tries every legal move, and compares whole positions. It takes two
// positions for one only if they differ in the order of columns that no rule tells apart. So its
// answer is exact under any rules, and needs no trait. counted_runs.hpp spares it the longest runs.
#pragma once

#include "fair/view.hpp"
#include "support/budget.hpp"

namespace winnable::fair {

bool is_stuck(const View& view, Budget& budget);

// Some line that makes progress, if the planner finds one. Where there are many moves, it finds far
// progress much sooner than the exact search does.
Line plan_for_progress(const View& view, Budget& budget);

// A line that makes progress, or an empty one if the game is stuck. Its first move cannot start a
// circle: the line from the next position has the same goal or an equal one, and is shorter.
//
// The goal is the nearest progress that cannot be undone. Where cards may return from the
// foundations, a card that goes home is no such progress. If nothing else is left there, the goal
// is the nearest of the positions that have most cards home.
Line way_to_progress(const View& view, Budget& budget);

}  // namespace winnable::fair
