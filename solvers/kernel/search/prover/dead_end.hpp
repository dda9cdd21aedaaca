// Reduction kDeadEnds, loss-only: can each card ever move, and ever go to a foundation?
//
// The test works out what might happen if nothing were ever used up. A card might be uncovered once
// the one on it might leave. It might leave if it might be picked up, alone or with its run, and
// the rules' relations give it a place: a parent that might lie uncovered in a column, a space that
// might be made, a cell, or a foundation that might have come to it.
//
// Claim. If some card can then never be uncovered, or never be taken by a foundation, the position
//   is lost. Where suits leave whole, it is lost if some card can never leave one that is not the
//   next higher of its suit.
// Needs. kGoalIsAllCards and kCardsMoveWhereTheyFit.
// Argument. By induction along any line, each card that is uncovered, each parent, each space and
//   each foundation's next card is among those that the test allows for. For a card first leaves
//   the one under it only when it is picked up and has a place, and that place was there a move
//   earlier. A card of the talon counts as at hand if some draws might show it
//   (slots_that_may_show.hpp), and as a parent if it is dealt to the columns. A card of a reserve
//   pile that never has a place can pass only as a refill, and then keeps its column for ever.
//   There it can make every move that it could from the pile, and no space is left for the player
//   until the pile is gone. Under rules where either might fail, or where refills come from another
//   pile, the test gives up once a column might be emptied. Copies of a card count as one, which
//   only allows more.
// Example. In Shamrock with three ranks, and with
//   `t1: AH 2C 3D | t2: AS 2D 3S | t3: AC 2H 3H | t4: AD 2S 3C`, no fan has room for a three, and
//   each three waits for cards that lie under one. The position is lost without a search.
#pragma once

#include <optional>
#include <vector>

#include "model/position.hpp"

namespace winnable::prover {

bool is_dead_end(const Position& position);

// What the test finds never to happen.
struct DeadEnd {
  CardSet never_leave = 0;  // some copy of each stays in play
  std::vector<int> kept;    // for each column, so many cards from the bottom never move
};

// Returns nullopt if the position is no dead end, or lacks the traits.
std::optional<DeadEnd> describe_dead_end(const Position& position);

}  // namespace winnable::prover
