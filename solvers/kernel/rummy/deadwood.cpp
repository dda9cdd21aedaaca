#include "rummy/deadwood.hpp"

#include <algorithm>
#include <bit>

#include "support/require.hpp"

namespace winnable::rummy {
namespace {

constexpr int kLaneBits = 16;
constexpr Hand kEachSuit = 0x0001'0001'0001'0001;
constexpr Hand kPack = 0x3FFE * kEachSuit;
constexpr int kMostCards = 11;

int points_of(int card) { return std::min(card % kLaneBits, 10); }

// The first card is deadwood, the discard, the start of a run, or in a set.
int search(Hand hand, int discards) {
  if (hand == 0) return 0;
  const int card = std::countr_zero(hand);
  const Hand first = Hand{1} << card;
  int least = points_of(card) + search(hand ^ first, discards);
  if (discards > 0) least = std::min(least, search(hand ^ first, discards - 1));
  constexpr Hand kShortestRun = 0b111;
  for (Hand run = kShortestRun * first; (hand & run) == run; run |= run << 1) {
    least = std::min(least, search(hand ^ run, discards));
  }
  const Hand same_rank = hand & (kEachSuit << (card % kLaneBits));
  Hand others = same_rank ^ first;
  const bool has_no_set = (others & (others - 1)) == 0;  // at most one other card has its rank
  if (has_no_set) return least;
  least = std::min(least, search(hand ^ same_rank, discards));
  if (std::popcount(same_rank) < 4) return least;
  for (; others; others &= others - 1) {
    const Hand spared = others & -others;
    least = std::min(least, search(hand ^ same_rank ^ spared, discards));
  }
  return least;
}

}  // namespace

int least_deadwood(Hand hand, int discards) {
  require((hand & kPack) == hand && std::popcount(hand) <= kMostCards, "no hand of Gin rummy");
  return search(hand, discards);
}

std::vector<int> deadwood_after_draws(Hand hand, const std::vector<int>& cards) {
  std::vector<int> deadwoods;
  for (int card : cards) {
    require(card >= 0 && card < 4 * kLaneBits, "no such card");
    deadwoods.push_back(least_deadwood(hand | Hand{1} << card, 1));
  }
  return deadwoods;
}

}  // namespace winnable::rummy
