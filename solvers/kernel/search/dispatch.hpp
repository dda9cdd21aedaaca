// Decides a position with the search that suits the shape of its rules.
#pragma once

#include "search/outcome.hpp"
#include "search/reductions.hpp"
#include "support/budget.hpp"
#include "support/named_weights.hpp"

namespace winnable {

// A winning line comes simplified (simplify_line.hpp). Throws Stop if the budget ends first, and
// std::invalid_argument for a change to a weight that the position's search does not have.
Outcome solve(const Position& position, Reductions reductions, Budget& budget,
              const WeightChanges& weight_changes = {});

// The weights with which `solve` would search the position. The Klondike and removal searches have
// none that can be changed, and the Yukon search has only those of its beam.
WeightList heuristic_weights(const Position& position, Reductions reductions);

// Solves the position on one thread and counts its nodes from 0, so that the result does not depend
// on what the caller has searched before. Returns nullopt if `nodes` were too few.
std::optional<Outcome> solve_afresh(const Position& position, std::uint64_t nodes, Budget& budget);

}  // namespace winnable
