// A quick proof that a game like Spider is stuck. There, runs that move between parents of one rank
// can lead to many millions of positions, none of which makes progress.
//
// Claim: If `counts_show_no_progress`, no line turns up a card or finishes a suit.
//
// Needs: kSuitsLeaveWhole, kCardsMoveWhereTheyFit, kRunsAreBuilt, kNoCells and kNoReturns, building
// down in any suit, and a position with no talon and no reserve.
//
// Argument: A column's face-up cards fall into pieces, in which each card is built on the one
// before. The first card of a piece is its base. For each rank, count the parents that are on top
// of a column, less the cards of that rank that have been moved to a space and lie there: call that
// its room. A move of a card that was built, or in a space, leaves every room as it is. Only the
// first move of a base changes any: it takes one from its rank, and frees the top of the piece
// beneath, or else its column. So the rooms follow from which bases have moved. Each rank with less
// than no room fills so many spaces at least, and the other free columns are spare. A search over
// the bases that have moved therefore covers every line, if it allows every move that may be legal.
//
// Call a rank mobile if, in some state of that search, it has room or a column is spare. A card of
// any other rank never moves off its parent. So a card can lie on a parent that carries it only if
// it does so already, or its rank is mobile and its piece uncovered. The search is repeated with
// the mobile ranks found so far until it finds no more, which covers a line by induction.
//
// A base is pinned if its piece has a card that is neither carried nor mobile. Otherwise its move
// takes a spare column unless its rank has room. It carries some run, whose last card is an ace or
// else a parent on top of a column, which takes a spare column too unless the next rank has room.
//
// A card is turned up only when the base on it moves or a suit leaves. A suit needs each of its
// cards but the highest to lie on the next already, or else to be mobile, with both uncovered.
//
// Example: With a free 8♥, the 7♠ 6♠ on the 8♣ and the 7♥ on the 8♦ can change places in six ways,
// and the search has one state for all of them.
#pragma once

#include "model/position.hpp"
#include "support/budget.hpp"

namespace winnable::fair {

bool counts_show_no_progress(const Position& position, Budget& budget);

}  // namespace winnable::fair
