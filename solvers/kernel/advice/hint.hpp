// Hints that cannot lead round a cycle, though each is worked out from the position alone. The
// first move of any winning line would not do: the line from the next position may take it back.
//
// A hint comes from the first of three sources that has one:
//
// - near_progress.hpp.
// - break_cycles.hpp with sorted columns, if all its searches are short.
// - break_cycles.hpp with the columns as they lie. In a hard position their order may decide
//   whether a win is found in time, and so a hint finds each win that `solve` finds.
//
// Each hint lowers a tuple that is compared from the left: the work left (progress.hpp), the passes
// and draws that are left if there is a limit, the source of the hint, and that source's own
// measure. So a player who follows the hints wins.
//
// The nearest progress may be a detour: a card goes to its foundation, and the next hint brings it
// down to a column that it could have gone to at once. Two steps take such detours out.
//
// 1. The whole line of near_progress.hpp is simplified (simplify_line.hpp), as the solver's lines
//    are. If that changes the first move, the new one is taken only if it lowers the tuple too.
// 2. If the next hint would move the same card on to a place that it can reach now, it goes there
//    at once. That gives the position after two hints, whose tuple is lower still. This step never
//    changes which card moves, so the look ahead can leave it out.
#pragma once

#include <optional>

#include "model/position.hpp"
#include "support/budget.hpp"

namespace winnable::advice {

// Sets `line` to a whole winning line that starts with such a hint, or to nullopt if the position
// is lost. If the budget throws, a line that has been set still wins, but may start a cycle.
void steady_line(const Position& position, Budget& budget, std::optional<Line>& line);

}  // namespace winnable::advice
