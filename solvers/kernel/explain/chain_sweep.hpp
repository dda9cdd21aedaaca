// The sweep of sweep.hpp for games such as Golf, where it is enough to go through the shapes.
//
// Claim. That of sweep.hpp. No card is kept or stranded, and the stock counts as drawn to its end.
// Needs. What search/removal/chains.hpp needs, and kOnePack.
// Argument. By chains.hpp, each shape with each rank on the foundation need be met only once, with
//   the fewest draws. So the sweep makes the draws one by one. After each draw it puts the drawn
//   card on the foundation of every shape that it has met, and plays on from there to every shape
//   and rank that is new.
#pragma once

#include "explain/sweep.hpp"

namespace winnable::explain {

bool can_sweep_chains(const Position& position);
Sweep sweep_chains(const Position& start, Budget& budget);

}  // namespace winnable::explain
