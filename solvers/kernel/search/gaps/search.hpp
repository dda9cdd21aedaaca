// Decides Gaps, Royal and Paganini by a depth-first search in many short runs.
//
// Where a gap leads is close to chance, so no heuristic sees far, and it pays to try many lines
// that differ early. All runs keep their losses in one table, and so add up to a proof.
//
// Twos that change rows can lead back to a position. So the positions that are joined by moves
// which may be undone form a *group*, and are lost together once the search leaves the first of
// them. No other move leads back, so no loss rests on a position that is still being searched. The
// reductions keep that sound, since each always leaves the first move of some shortest win to be
// tried.
#pragma once

#include "search/gaps/grid.hpp"
#include "support/budget.hpp"

namespace winnable::gaps {

using Line = std::vector<Move>;

// Which reductions may be used. The first is argued in grid.hpp, and the others in reach.hpp.
struct Shortcuts {
  bool floating_twos, sleeping_cards, gaps_reach, persistent_gaps;
};

// A winning line, or nullopt if there is none. Throws Stop if the budget ends first, and
// std::invalid_argument for a layout that is no position.
std::optional<Line> solve(const Layout& layout, Shortcuts shortcuts, Budget& budget);

}  // namespace winnable::gaps
