// The least deadwood of a hand of Gin rummy.
#pragma once

#include <cstdint>
#include <vector>

namespace winnable::rummy {

// A bit for each card, at `16 * suit + rank`. The ace is rank 1.
using Hand = std::uint64_t;

// With so many cards discarded. A hand that melds whole is taken to have one to spare, which holds
// for one discard from 11 cards, since then some meld is longer than three.
int least_deadwood(Hand hand, int discards);

// For each of the cards: the least deadwood after it is drawn, and one card is discarded.
std::vector<int> deadwood_after_draws(Hand hand, const std::vector<int>& cards);

}  // namespace winnable::rummy
