// Three searches take turns on one position, on growing budgets. Ever wider beams find most hard
// wins. The prover needs the least memory for a loss. The third, called the first search, is chosen
// to suit the rules: it is usually best-first, which is quickest on easy deals. The beam's weights
// say what share of the nodes each gets.
//
// None of this stops when memory is full. The first search is dropped, the beams stay narrower
// and differ by their noise, and the prover forgets.
//
// Each further thread has beams and a prover of its own, and all provers share what they prove.
#pragma once

#include <functional>
#include <optional>

#include "search/beam/weights.hpp"
#include "search/outcome.hpp"
#include "search/reductions.hpp"
#include "support/budget.hpp"

namespace winnable {

// A search that goes on for about the given number of nodes, and returns nullopt if it is not
// finished.
using ResumableSearch = std::function<std::optional<Outcome>(std::uint64_t)>;

// Starts the first search for the thread of this index. It may return null for all but thread 0.
using FirstSearch = std::function<ResumableSearch(int, Budget&)>;

Outcome solve_in_turns(const Position& position, const beam::Weights& weights,
                       Reductions reductions, const FirstSearch& start_first, Budget& budget);

}  // namespace winnable
