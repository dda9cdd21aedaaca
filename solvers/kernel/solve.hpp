// Decides a position with the search that suits the shape of its rules.
#pragma once

#include "budget.hpp"
#include "outcome.hpp"
#include "reductions.hpp"

namespace winnable {

// A win comes tidied. Throws Stop if the budget ends first.
Outcome solve(const Table& table, Reductions reductions, Budget& budget);

}  // namespace winnable
