// A complete best-first search on the packed states of state.hpp.
#pragma once

#include "search/outcome.hpp"
#include "search/reductions.hpp"
#include "support/budget.hpp"

namespace winnable::yukon {

Outcome solve(const Position& position, Reductions reductions, Budget& budget);

}  // namespace winnable::yukon
