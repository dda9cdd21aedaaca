// Counts a deal's traps: moves that look good to a player, but after which no win is found.
#pragma once

#include <cstdint>

#include "model/position.hpp"
#include "support/budget.hpp"

namespace winnable {

// At some positions along the winning line, tries the moves that look best to a simulated player.
// Returns the thousandths of them after which the solver finds no win within `nodes` nodes.
int count_traps(const Position& start, const Line& win, std::uint64_t nodes, Budget& budget);

}  // namespace winnable
