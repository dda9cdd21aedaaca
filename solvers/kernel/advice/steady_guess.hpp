// The hint for a position that the solver cannot decide. It promises no win, but it does not take
// back the last such hint.
//
// A breadth-first search looks for the position with the least work left (progress.hpp), and the
// guess leads to the nearest of those. After the guess, that position is one move nearer, and the
// search meets no more positions on the way to it than before. So the search finds it again, or a
// better one. If it finds no progress, the guess is a draw that cannot be undone.
#pragma once

#include "model/position.hpp"
#include "support/budget.hpp"

namespace winnable::advice {

// Returns an empty line if there is no progress and no such draw.
Line steady_guess(const Position& start, Budget& budget);

}  // namespace winnable::advice
