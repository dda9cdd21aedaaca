// Reduction kRankCounts, loss-only: a test for dead ends in the depth-first search of chains.hpp.
//
// Claim. A position is lost unless each card on the table can be given a predecessor of its own: a
//   card of a rank that it fits on, from the table, the stock or the top of the foundation. With an
//   empty stock it is also lost if some rank on the table cannot be reached from the foundation's
//   by way of ranks that are on the table.
//
// Needs. What that search needs, with or without cells. It is not used with a lesser goal.
//
// Argument. A win plays every card of the table on the card that went to the foundation just before
//   it, and no card has two played on it. So each has a predecessor of its own. With an empty
//   stock, all cards of a winning line come from the table, so their ranks form a way to every rank
//   that is there.
//
// Example. In Golf with three columns:
//
//     t1: 9S 5C | t2: 7D | t3: 6H | foundations: 4S
//
//   No eight and no ten is left, so 9S has no predecessor. The loss takes one node, though 5C, 6H
//   and 7D could be played.
#pragma once

#include "search/removal/places.hpp"

namespace winnable::removal {

// How many cards of each rank there are, in four bits each.
using RankCounts = std::uint64_t;
constexpr int kBitsPerCount = 4;
constexpr RankCounts one_of_rank(int rank) { return RankCounts{1} << (kBitsPerCount * rank); }
constexpr int count_of_rank(RankCounts counts, int rank) {
  return counts >> (kBitsPerCount * rank) & ((1 << kBitsPerCount) - 1);
}

class DeadEndTest {
 public:
  explicit DeadEndTest(const Rules& rules);

  // `others` are the cards of the stock and the top of the foundation.
  bool lacks_predecessors(RankCounts table, RankCounts others) const;
  bool lacks_a_way(RankCounts table, int top_rank) const;

 private:
  using RankSet = unsigned;
  // A rank, and the two that it fits on. kNoRank stands in for one that it lacks.
  struct Demand {
    int rank, first, second;
  };
  static constexpr int kNoRank = kRanks;

  std::array<RankSet, kRanks> followers_{};
  // The demands are in an order in which one's `first` is often the `second` of the one before it.
  // Only then does the test see that two ranks want the same predecessors.
  SmallList<Demand, kRanks> demands_;
};

}  // namespace winnable::removal
