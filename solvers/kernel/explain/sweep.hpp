// Goes through all that play can lead to from a lost position, and notes what never happens.
//
// Claim. Whatever line is played,
//   (1) the cards that it leaves in play include all of one of the sets of `leftovers`;
//   (2) it moves none of the bottom `kept[n]` cards of column n, nor `kept_in_waste`;
//   (3) it takes none of the `stranded` cards from the reserve or the talon.
//
// Needs. Nothing for (1). For (2) and (3), kCardsMoveWhereTheyFit, without which no card is
//   kept or stranded. With several packs none is stranded, and a set of leftovers holds each card
//   of which any copy is in play.
//
// Argument. The sweep uses only those reductions whose argument can shadow any line, and not just a
//   winning one. With kSafeMoves, each pile of the shadow is the line's pile without some cards
//   that have gone to the foundations. With kFreeStock the shadow only draws later. With kWholeRuns
//   it leaves out moves from one parent to another, and the first of those that a card makes is
//   legal in the shadow too. So the shadow leaves no card in play that the line does not. Each card
//   that the line moves has a legal move, or has gone, in some position of the sweep. All legal
//   moves are noted, whether they are tried or not.
//
//   As long as the bottom card of a column has not moved, it tells which column that is, so with
//   one pack the order of the columns may be forgotten (kColumnSymmetry). With several packs it is
//   kept.
#pragma once

#include <vector>

#include "model/position.hpp"
#include "support/budget.hpp"

namespace winnable::explain {

struct Sweep {
  std::vector<CardSet> leftovers;  // none is a part of another
  std::vector<int> kept;
  int kept_in_waste = 0;  // none while a redeal is left
  CardSet stranded = 0;
  int fewest_cards_to_clear = 0;  // that any line leaves
};

Sweep sweep(const Position& start, Budget& budget);

}  // namespace winnable::explain
