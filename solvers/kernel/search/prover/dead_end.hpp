// Reduction kDeadEnds, loss-only: can each card ever move, and ever go to a foundation?
//
// The test works out what might happen if nothing were ever used up. A card might be uncovered once
// the one on it might leave. It might leave if it might be picked up, alone or with its run, and
// the rules' relations give it a place: a parent that might lie uncovered in a column, a space that
// might be made, a cell, or a foundation that might have come to it.
//
// Claim. If even then some card can never be uncovered, or never be taken by a foundation, the
//   position is lost. Where suits leave whole, it is lost if some card lies on a card other than
//   the next higher of its suit, and can never get off it.
//
// Needs. kGoalIsAllCards and kCardsMoveWhereTheyFit.
//
// Argument. By induction along any line, the test has found each card that the line uncovers, each
//   parent and space that it uses, and each card that a foundation comes to want. For a card first
//   leaves the one under it only when it is picked up and has a place, and that place was there a
//   move earlier. Copies of a card count as one, which only allows more.
//
//   A card of the talon can be picked up if some draws might show it (slots_that_may_show.hpp), and
//   counts as a parent if it is dealt to the columns.
//
//   If the top card of a reserve pile never has a place, it can leave the pile only as a refill,
//   and then it keeps its column for ever. The test assumes two things of refills: a card can make
//   every move from its column that it could have made from the pile, and the player gets no space
//   until the pile is gone. Under rules where either might be false, or where refills come from
//   another pile, the test gives up once a column might be emptied.
//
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
  std::vector<int> kept;    // for each column, how many of its bottom cards never move
};

// Returns nullopt if the position is no dead end, or lacks the traits.
std::optional<DeadEnd> describe_dead_end(const Position& position);

}  // namespace winnable::prover
