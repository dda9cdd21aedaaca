// Reduction kSafeByRank, exact, where cards are built on their own rank.
//
// Claim. If a position can be won, it can still be won after a card has gone to its foundation from
//   a card of its own rank, or from the top of a full column.
// Needs. kBuildsOnSameRank, kSingleCardsMove, kNothingFillsSpaces, kOnePack, kStandardFoundations,
//   kNoReturns, kColumnsAreAlike, kGoalIsAllCards and kRemovalIsMonotone.
// Argument. Shadow a winning line from the position in which the card has gone. The shadow skips
//   the card's own moves. The only other move that it could miss is a build on that card. While the
//   card lies on top of a full column, the line builds nothing on it. Wherever else it lies or is
//   put, it lies on a card of its own rank, which takes the same cards. The shadow builds on that
//   lower card instead, and has more room in the column than the line has.
// Example. In Shamrock with two ranks, and with `t1: 2S 2D AH | t2: 2H AC | t3: AS AD | t4: 2C`, AH
//   is played and nothing else is tried, and so is AD. AC is not forced, since its fan has room for
//   another ace.
#pragma once

#include "model/position.hpp"

namespace winnable::general {

inline bool is_safe_by_rank(const Position& position, Move move) {
  if (move.to != kFoundation || move.from >= position.columns()) return false;
  const Cards column = position.column(move.from);
  const bool lies_on_own_rank =
      column.size() > 1 && rank_of(column[column.size() - 2]) == rank_of(move.card);
  return lies_on_own_rank || std::ssize(column) >= position.rules().capacity;
}

}  // namespace winnable::general
