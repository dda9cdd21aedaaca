// Reduction kOnlyParents, exact, where runs are built down in suit and so a card has one parent.
//
// Claim. If a position can be won, it can still be won after a card has been built on its parent,
//   from a column, a reserve or a talon that is as open as a reserve. So no other move is tried.
// Needs. kOrdinaryTraits, kOnePack, kBuildsInSuit, kBuildsDown, kBuiltRunsMove, kNoCells and
//   kNoLowCardFillsSpaces.
// Argument. The card is no king, so it fills no space, and a winning line leaves it where it is
//   until it goes onto that parent or to its foundation. Shadow the line from the position in which
//   the card is on the parent already. Until the card moves, the line builds nothing else on the
//   parent, which has only one child. Nor does it play the parent to the foundation, which takes
//   the card first. If the line moves the parent, then in the shadow the parent takes the card
//   along. Whatever the line builds on the card, the shadow can build there too, and what the card
//   lay on is only uncovered sooner. So the shadow wins. It is no longer than the line, and starts
//   with one more card on its parent, so such moves cannot be forced for ever.
// Example. In Trigon with three ranks, and with
//   `t1: AH 3H | t2: AC 3C 2H | t3: AS 3S | stock: 2S 2C | foundations: 3D`, the three twos are
//   built in one order and in no other. The only choice that is left in that game is which king
//   fills a space.
#pragma once

#include "model/position.hpp"

namespace winnable::general {

// A card of the waste counts only if taking it cannot change which other cards can be taken.
inline bool builds_on_only_parent(const Position& position, Move move, bool talon_is_open) {
  if (move.is_return() || (move.from == kWaste && !talon_is_open)) return false;
  return move.to < position.columns() && !position.column(move.to).empty();
}

}  // namespace winnable::general
