// A complete best-first search of an open game.
#pragma once

#include "../budget.hpp"
#include "../outcome.hpp"
#include "position.hpp"

namespace winnable::open {

Outcome solve(const Table& table, Reductions reductions, Budget& budget);

}  // namespace winnable::open
