// The least deadwood of a hand of Gin rummy.
#pragma once

#include <cstdint>
#include <vector>

namespace winnable::rummy {

// A bit for each card, at `16 * suit + rank`. The ace is rank 1.
using Hand = std::uint64_t;

// The least deadwood once up to `discards` cards have been discarded. If the whole hand melds, no
// card is discarded, and the result is 0. That is right for one discard from 11 cards, since some
// meld is then longer than three and can spare a card.
int least_deadwood(Hand hand, int discards);

// For each of the cards: the least deadwood after it is drawn, and one card is discarded.
std::vector<int> deadwood_after_draws(Hand hand, const std::vector<int>& cards);

}  // namespace winnable::rummy
