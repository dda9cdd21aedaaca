// Reduction kLazyColumns, exact: while the stock lasts, a card of the columns moves only if that
// can matter to the card on top of the waste.
//
// Claim. Suppose that moves from the columns alone cannot make a space. If they cannot give the
//   waste's top card a place either, then only the draw need be tried. Otherwise, call the suit of
//   that card needed. Also call a suit needed if one of its cards lies above a card of a needed
//   suit that those moves can uncover. Then only the draw and the cards of needed suits need be
//   tried.
//
// Needs. kOrdinaryTraits, kBuildsInSuit, kBuildsDown, kSingleCardsMove, kNoCells and kNoReturns.
//   The position must have a stock to draw from, a limit on passes, and no reserve.
//
// Argument. A winning line must draw sooner or later. Look at the moves from the columns that it
//   starts with. If a draw follows them, that draw can be made first (kDrawsCommute). Otherwise the
//   waste's top card moves next. There is no space, so a card goes only onto a card of its own
//   suit, in a column or on a foundation. The move of a card whose suit is not needed therefore
//   neither uncovers a needed card nor gives one a place, and no needed move takes its place away.
//   So it can be put off until the waste's card has moved, and the line then starts with a card of
//   a needed suit.
//
//   The code overestimates what the moves can uncover, which only makes more suits needed: a card
//   counts as gone from its column once a parent has been uncovered, or its foundation could have
//   come to it, and no place is used up.
//
// Example. In Forty Thieves, with `t1: KC 5H | t2: KS 6H | t3: KD 9S | t4: KH TS | waste: 8S`, 9S
//   may go on TS before 8S goes on it. But 5H does not go on 6H until a heart is on the waste.
#pragma once

#include "model/position.hpp"

namespace winnable::general {

// The cards whose moves must be tried. If there are none, only the draw is.
CardSet cards_that_matter(const Position& position);

}  // namespace winnable::general
