#include "search/removal/rank_counts.hpp"

namespace winnable::removal {

DeadEndTest::DeadEndTest(const Rules& rules) {
  std::array<RankSet, kRanks> predecessors{};
  for (Card card : Each{rules.pack()}) {
    for (Card next : Each{rules.foundations[0].takes[card + 1]}) {
      followers_[rank_index(card)] |= only(rank_index(next));
      predecessors[rank_index(next)] |= only(rank_index(card));
    }
  }
  // Where a card goes on either neighbouring rank, each rank shares a predecessor with the rank two
  // above it. So this goes up in steps of two. A rank with more predecessors is left out, which
  // only makes the test weaker.
  for (int start : {0, 1}) {
    for (int rank = start; rank < rules.ranks; rank += 2) {
      RankSet ranks = predecessors[rank];
      if (count(ranks) > 2) continue;
      const int last = demands_.empty() ? kNoRank : demands_[demands_.size() - 1].second;
      const int first = ranks & only(last) ? last : kNoRank;
      ranks &= ~only(first);
      if (count(ranks) == 2) {
        // The second is the one that the next rank shares.
        const int second = ranks & only(rank + 1) ? rank + 1 : lowest(ranks);
        demands_.push_back({rank, lowest(ranks & ~only(second)), second});
      } else {
        demands_.push_back({rank, first, ranks ? lowest(ranks) : kNoRank});
      }
    }
  }
}

// Each rank uses up its first predecessor before it takes from the second, which the next rank
// wants too. Any other predecessor that two ranks share is counted in full for both.
bool DeadEndTest::lacks_predecessors(RankCounts table, RankCounts others) const {
  const RankCounts supply = table + others;
  int last = kNoRank, taken_from_last = 0;
  for (const auto& [rank, first, second] : demands_) {
    const int from_first = count_of_rank(supply, first) - (first == last ? taken_from_last : 0);
    taken_from_last = std::max(count_of_rank(table, rank) - from_first, 0);
    if (taken_from_last > count_of_rank(supply, second)) return true;
    last = second;
  }
  return false;
}

bool DeadEndTest::lacks_a_way(RankCounts table, int top_rank) const {
  RankSet on_table = 0;
  for (int rank = 0; rank < kRanks; ++rank) {
    if (count_of_rank(table, rank) > 0) on_table |= only(rank);
  }
  RankSet reached = followers_[top_rank];
  RankSet newly_reached = reached & on_table;
  while (newly_reached) {
    const RankSet before = reached;
    for (int rank : Each{newly_reached}) reached |= followers_[rank];
    newly_reached = reached & on_table & ~before;
  }
  return (on_table & ~reached) != 0;
}

}  // namespace winnable::removal
