// The search for Canfield, and games like it (game.hpp).
#pragma once

#include "search/canfield/game.hpp"
#include "search/outcome.hpp"
#include "search/reductions.hpp"
#include "support/budget.hpp"

namespace winnable::canfield {

Outcome solve(const Position& position, Reductions reductions, Budget& budget);

}  // namespace winnable::canfield
