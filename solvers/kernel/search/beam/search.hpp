// Reduction kBeam, win-only: a beam search, for any rules.
//
// It plays many positions side by side, and after each move keeps only the `width` that cost least
// (links.hpp). Costs cannot be compared across a draw, so the beam plays on without one until it
// stops improving. Every position on the way is then offered a draw, and the best results are the
// next beam. A position that is dropped may be the only one that wins, so it never proves a loss.
#pragma once

#include <optional>

#include "search/beam/weights.hpp"
#include "search/reductions.hpp"
#include "support/budget.hpp"

namespace winnable::beam {

// Returns a winning line, or nullopt if it finds none. The position may be winnable even so. Each
// width gives other noise, and each seed other costs as well.
std::optional<Line> search(const Position& start, std::size_t width, std::uint64_t seed,
                           const Weights& weights, Reductions reductions, Budget& budget);

}  // namespace winnable::beam
