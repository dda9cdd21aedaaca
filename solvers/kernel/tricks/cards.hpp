// Cards of a trick game, and sets of them.
//
// A card is `16 * suit + rank`, and rank 0 is the highest. A set has that bit for each card, so
// each suit is a lane of 16 bits, and the cards from the top down to some rank are a lane's low
// bits.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace winnable::tricks {

using Card = int;
using Cards = std::uint64_t;
// The cards of one suit, moved to the first lane.
using Holding = unsigned;

constexpr int kSuits = 4;
constexpr int kRanks = 13;
constexpr int kLaneBits = 16;
constexpr Holding kWholeLane = 0xFFFF;
// Multiplied by a holding, this gives the same ranks in every suit.
constexpr Cards kEachSuit = 0x0001'0001'0001'0001;

constexpr int suit_of(Card card) { return card >> 4; }
constexpr int rank_of(Card card) { return card & 15; }
constexpr Cards only(Card card) { return Cards{1} << card; }
constexpr Cards in_suit(Holding ranks, int suit) { return Cards{ranks} << (kLaneBits * suit); }
constexpr Cards whole_suit(int suit) { return in_suit(kWholeLane, suit); }
constexpr Holding holding(Cards cards, int suit) {
  return (cards >> (kLaneBits * suit)) & kWholeLane;
}

// For cards of one suit, of which there must be some.
constexpr Card highest(Cards cards) { return std::countr_zero(cards); }
constexpr Card lowest(Cards cards) { return 63 - std::countl_zero(cards); }

constexpr Holding top_ranks(int count) { return (1U << count) - 1; }

// The card, and all above it in its suit.
constexpr Cards down_to(Card card) { return (only(card) << 1) - only(card & ~15); }

// Without the instruction, which not every x86 has, std::popcount is a slow call.
inline constexpr auto kCounts = [] {
  std::array<std::uint8_t, 1 << kRanks> counts{};
  for (Holding ranks = 1; ranks < counts.size(); ++ranks) {
    counts[ranks] = static_cast<std::uint8_t>(counts[ranks / 2] + ranks % 2);
  }
  return counts;
}();
constexpr int count(Holding ranks) { return kCounts[ranks]; }

// Takes the card's rank out of its suit, so that each lower card moves up by one.
constexpr Cards close_gap(Cards cards, Card card) {
  const Cards lower = whole_suit(suit_of(card)) & ~down_to(card);
  return (cards & ~(lower | only(card))) | (cards & lower) >> 1;
}

// Undoes close_gap, for a set that runs down from the top of each suit without a break.
constexpr Cards reopen_gap(Cards tops, Card card) {
  const Cards from_card = tops & whole_suit(suit_of(card)) & ~(only(card) - 1);
  return tops | from_card << 1;
}

}  // namespace winnable::tricks
