// Reduction kRemovalSearch, exact: the searches of games such as TriPeaks, Golf and Black Hole, in
// which cards go one after another onto a single foundation.
//
// Claim. Call the set of places that are left a shape. Whether a position is won depends only on
//   its shape, the rank on top of the foundation, and the number of draws so far. Fewer draws are
//   never worse, and a win with the fewest draws is a shortest one.
//
// Needs. kOnlyRemovals, kOneSuitlessFoundation, kNoBuilding, kNothingFillsSpaces and kNoCells. The
//   stock must be drawn to the foundation, if there is one, and the places must fit (can_pack).
//
// Argument. No column or cell takes a card, so a move takes a card off the shape or draws. What the
//   foundation takes depends only on its top rank. A position with fewer draws can shadow any line
//   of one with more: it makes the same moves until that line draws, and then draws up to the same
//   card, which nothing forbids. A win takes every card off the table, so its length follows from
//   its draws.
//
// Example. In Golf with four columns:
//
//     t1: 5C | t2: 5D | t3: 6H | t4: 4H 7S | foundations: 4S
//
//   Playing 5C, 6H and 5D leads to the same position as playing 5D, 6H and 5C.
//
// The search is depth first. But where wins differ in length and the shapes are few, as in
// TriPeaks, chain_sweep.hpp goes through them all.
#pragma once

#include "search/outcome.hpp"
#include "search/reductions.hpp"
#include "support/budget.hpp"

namespace winnable::removal {

bool can_pack_chains(const Position& position);
Outcome solve_chains(const Position& position, Reductions reductions, Budget& budget);

}  // namespace winnable::removal
