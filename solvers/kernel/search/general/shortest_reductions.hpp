// What the search for a shortest line may leave out. Each function has its argument beside it.
#pragma once

#include "search/general/pruned_moves.hpp"

namespace winnable::general {

// No winning line has fewer moves.
int moves_needed(const Position& position);

// Some shortest winning line starts with one of these.
CompoundMoves moves_to_try(const Position& position, Reductions reductions);

}  // namespace winnable::general
