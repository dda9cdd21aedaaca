// Reduction kShapeSweep, exact: decides a game of chains.hpp in one pass over all its shapes.
//
// Claim. For each shape and rank, the sweep finds the fewest draws after which the table has that
//   shape and the foundation takes that rank. So it finds a shortest win, or proves that there is
//   none.
//
// Needs. What chains.hpp needs, a stock that may remain, and few enough shapes.
//
// Argument. A line comes to a shape by taking a card off a larger one, and then perhaps draws. By
//   chains.hpp it may as well take that card with the fewest draws. The larger shapes come first in
//   the sweep, so that number is known by then.
//
// Example. In TriPeaks, with `row: 9D | row: 5C -- | stock: KH 8C 2D | waste: 4S`, the shape
//   without 5C is reached with no draw, and takes a nine after two. So the shortest win has four
//   moves.
#pragma once

#include "search/outcome.hpp"
#include "search/removal/places.hpp"
#include "support/budget.hpp"

namespace winnable::removal {

// Returns nullopt, and spends nothing, if the shapes are too many.
std::optional<Outcome> sweep_shapes(const Position& position, const Places& places, Budget& budget);

}  // namespace winnable::removal
