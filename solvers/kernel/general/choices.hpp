// The moves worth trying on real piles.
#pragma once

#include "../reductions.hpp"
#include "../table.hpp"

namespace winnable::general {

// Lists the legal moves, less those that a reduction shows to be needless.
void list_choices(const Table& table, Reductions reductions, MoveList& moves);

}  // namespace winnable::general
