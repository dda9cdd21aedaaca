// Reduction kOneRefill, exact: for games such as Carpet, which have only a waste and a reserve that
// is refilled from it.
//
// Claim. If the waste's top card fits a foundation, no other move is tried. Of the reserve's cards
//   that fit, only one is tried.
//
// Needs. kWasteRefillsReserve, kOnePack, kStandardFoundations, kNoReturns, kNoCells,
//   kGoalIsAllCards, kMovesAreUnconditional and kCardsMoveWhereTheyFit.
//
// Argument. Compare the real game with a lazy one, whose player chooses when an emptied place of
//   the reserve is filled. The lazy player can follow any real line, by filling each place at once.
//   The real player can follow any lazy line too. Where the lazy player plays a card from the
//   reserve, the real one leaves it there, and owes that move. Where the lazy player then fills a
//   place or plays from the waste, the real one makes a move that is owed, if there is any,
//   choosing the lowest card of its suit. The refill takes the same card from the talon into the
//   reserve. Once the talon is empty, the real player makes all moves that are still owed. So both
//   games are won from the same positions.
//
//   In the lazy game it never hurts to play a card to its foundation, since nothing is built and
//   the stock is drawn singly. So the waste's card may go at once, and so may all cards of the
//   reserve that fit. Whichever of those the real player plays first, the same card comes in. The
//   two results are the same lazy position once the other card has been played too, so both are won
//   or both are lost.
//
// Example. With three ranks, and with
//   `reserve: AC AD 3C | waste: 2C 3D | stock: 2D | foundations: 3H 3S`, either ace brings 3D into
//   the reserve. Only AC is tried.
#pragma once

#include "model/position.hpp"

namespace winnable::general {

inline bool plays_from_waste(Move move) { return move.from == kWaste && move.to == kFoundation; }

inline bool repeats_a_refill(Move move, const MoveList& tried) {
  return move.from == kReserve && std::ranges::count(tried, kReserve, &Move::from) > 0;
}

}  // namespace winnable::general
