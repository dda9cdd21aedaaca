// Spells the greedy search's moves out as a player's moves of single cards.
#pragma once

#include <span>

#include "search/face_up/greedy/state.hpp"

namespace winnable::face_up::greedy {

// The moves are made from the start of the game. The safe moves between them are added.
Line spell_out(const Game& game, std::span<const Move> moves);

}  // namespace winnable::face_up::greedy
