// A quick proof that a game like Spider is stuck. There, runs that move between parents of one rank
// can lead to many millions of positions, none of which makes progress.
//
// Claim. If `counts_show_no_progress`, no line turns up a card or finishes a suit.
//
// Needs. kSuitsLeaveWhole, kCardsMoveWhereTheyFit, kRunsAreBuilt, kNoCells and kNoReturns, building
// down in any suit, and a position with no talon and no reserve.
//
// Argument. A column's face-up cards fall into pieces, in which each card is built on the one
// before. The first card of a piece is its base. A card is uncovered once the bases of all pieces
// over its own have moved, and parked while it lies in a space that it was moved to. A position's
// counts are how many bases of each column have moved, and how many cards of each rank are parked.
// They tell how many spaces it has. They also tell how many free parents each rank has: its
// uncovered parents, less its uncovered cards that are neither parked nor an unmoved base.
//
// The search goes through counts, and keeps for each a set of loose cards. By induction along a
// line, it reaches the counts of every position, with every card that has moved so far in that set:
//   1. A card lies on a parent only if it did so at the start, or if it is loose and the parent's
//      first child, if there was one, is loose too.
//   2. A card can be lifted only if it is a free parent, or carries a child that can be lifted.
//   3. It moves only if it can be lifted, and there is a space or a free parent for its rank.
// The search allows every move that these allow, and makes its card loose.
//
// A card is turned up only when the base on it moves or a suit leaves. A suit needs each of its
// cards but the highest to lie on the next, which the first rule must allow.
//
// Example. With a free 8♥, the 7♠ 6♠ on the 8♣ and the 7♥ on the 8♦ can change places in six ways,
// and all of them have the same counts.
#pragma once

#include "model/position.hpp"
#include "support/budget.hpp"

namespace winnable::fair {

bool counts_show_no_progress(const Position& position, Budget& budget);

}  // namespace winnable::fair
