// Reduction kLazyColumns, exact: while the stock lasts, a card of the columns moves only if that
// can matter to the card on top of the waste.
//
// Claim. Suppose that moves from the columns alone cannot make a space. If they cannot give the
//   waste's top card a place either, the position is won only if it is won after a draw. If they
//   can, call that card's suit needed, and so the suit of any card that lies above a card of a
//   needed suit which those moves can reach. Then only the draw and cards of needed suits are
//   tried.
//
// Needs. kOrdinaryTraits, kBuildsInSuit, kBuildsDown, kSingleCardsMove, kNoCells and kNoReturns.
//   The position must have a stock to draw from, a limit on passes, and no reserve.
//
// Argument. A winning line draws some time. Look at the moves from the columns that it starts with.
//   If a draw follows them, it can be made first (kDrawsCommute). Otherwise the waste's card moves
//   next. With no space, a card goes only onto a card of its own suit, in a column or a foundation.
//   So a move of another suit neither uncovers a needed card nor gives one a place, and no needed
//   move takes its place away. It can be put off until the waste's card has moved.
//
//   What the moves can reach is overestimated: a card counts as gone from its column once a parent
//   has been uncovered, or its foundation could have come to it, and no place is used up.
//
// Example. In Forty Thieves, with `t1: KC 5H | t2: KS 6H | t3: KD 9S | t4: KH TS | waste: 8S`, 9S
//   may go on TS before 8S goes on it. But 5H does not go on 6H until a heart is on the waste.
#pragma once

#include "model/position.hpp"

namespace winnable::general {

// The cards whose moves must be tried. If there are none, only the draw is.
CardSet cards_that_matter(const Position& position);

}  // namespace winnable::general
