// The sweep of sweep.hpp for games such as Golf, where it is enough to go through the shapes.
//
// Claim. As there. No card is kept or stranded, and the stock counts as drawn to its end.
// Needs. What search/removal/chains.hpp needs, and kOnePack.
// Argument. By chains.hpp a shape with a rank on the foundation need be met only with the fewest
//   draws. So the sweep makes the draws one by one. After each it goes on from all shapes so far,
//   and from there to every pair of a shape and a rank that is new.
#pragma once

#include "explain/sweep.hpp"

namespace winnable::explain {

bool can_sweep_chains(const Position& position);
Sweep sweep_chains(const Position& start, Budget& budget);

}  // namespace winnable::explain
