// Whether any line takes some given cards out of play, in the games with a packed search that can
// aim at that. Those have too many positions for sweep.hpp.
#pragma once

#include "model/position.hpp"
#include "support/budget.hpp"

namespace winnable::explain {

bool has_goal_search(const Position& position);

// Whether some line ends with all of the cards out of play. The position must have a goal search.
bool can_clear(const Position& position, CardSet cards, Budget& budget);

}  // namespace winnable::explain
