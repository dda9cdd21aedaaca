// Reduction kUsefulBuilds, exact: a card is built only if that can matter to the next card that
// goes to a foundation.
//
// Claim. Let T be the first card that a winning line plays to a foundation, and call T needed. If
//   builds alone might uncover a needed card, then the cards over it and its parents are needed
//   too. Some winning line that plays T first builds only needed cards before that, and never
//   builds the only card of a column. A line that redeals before it plays a card need not build at
//   all.
//
// Needs. kOnePack, kStandardFoundations, kGoalIsAllCards, kSingleCardsMove, kNothingFillsSpaces,
//   kNoCells, kNoReturns, kColumnsAreAlike, kNoAutomaticMoves, and kCardsMoveWhereTheyFit or a
//   redeal that shuffles. Building must be kBuildsOnSuitNeighbours or kBuildsOnSameRank, and all
//   cards in the columns.
//
// Argument. Put off the builds of the cards that are not needed, in their order, until T has been
//   played. None of them uncovers a needed card, and no needed card is built on one of them, so the
//   needed builds stay legal. It remains to show that the builds that were put off are still legal.
//
//   If building goes both ways, no other card is built on a needed one either, so the two kinds of
//   build share no place. If it goes one way, a card has one parent and one child, and a card that
//   is built stays there until it is played. So the parent of a build that was put off has made its
//   last move, is not T, covers no needed card, and is still uncovered once T has gone. Each card
//   is built at the same depth as before, so a limit on a column's length is kept.
//
//   To build the only card of a column frees only a space, which nothing fills. Where the card
//   lies, it takes the same children (kColumnsAreAlike), and has at least as much room for them. A
//   build just before a redeal gains nothing, since the shuffle forgets where the cards lay.
//
// Example. In La Belle Lucie's last pass, with
//   `t1: JH KH QH | t2: TS QS | t3: KS | t4: 9S JS KC | foundations: QC KD TH 8S`, KC is played.
//   QS fits on KS, but that brings no card nearer that a foundation wants, so it is not tried.
#pragma once

#include <array>

#include "model/position.hpp"
#include "search/reductions.hpp"

namespace winnable::prover {

class UsefulBuilds {
 public:
  static bool apply_to(const Position& position, Reductions reductions);
  explicit UsefulBuilds(const Rules& rules);

  // For each suit, the cards that may be built before its next card is played.
  std::array<CardSet, kSuits> by_suit(const Position& position) const;

 private:
  std::array<CardSet, kCards> parents_of_{};
};

}  // namespace winnable::prover
