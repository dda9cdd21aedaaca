// The moves worth trying on real piles.
#pragma once

#include "../reductions.hpp"
#include "../table.hpp"

namespace winnable::general {

// Whether the card, once it is home, need never come back.
bool is_safe(const Table& table, Card card);

// Lists the legal moves, less those that a reduction shows to be needless.
void list_choices(const Table& table, Reductions reductions, MoveList& moves);

}  // namespace winnable::general
