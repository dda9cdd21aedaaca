// Decides a position of a game whose cards all lie face up.
//
// Where there are cells, a short greedy search looks for a win first (greedy/search.hpp).
//
// The complete search is best first (best_first.hpp), on a series of games that are easier than the
// real one (refinement.hpp). It uses several threads if it may (threads.hpp). When the memory is
// full it goes on depth first (depth_first.hpp), and if even that is too much it looks only for a
// win.
#pragma once

#include "search/face_up/state.hpp"
#include "search/outcome.hpp"
#include "support/budget.hpp"
#include "support/named_weights.hpp"

namespace winnable::face_up {

// The weights with which `solve` would search the position.
WeightList heuristic_weights(const Position& position, Reductions reductions);

Outcome solve(const Position& position, Reductions reductions, Budget& budget,
              WeightChanges weight_changes);

}  // namespace winnable::face_up
