// The smallest sets of cards that lines have left in play.
#pragma once

#include <algorithm>
#include <vector>

#include "model/cards.hpp"

namespace winnable::explain {

// Keeps the list such that none of its sets is a part of another.
inline void add_leftovers(std::vector<CardSet>& known, CardSet cards) {
  if (std::ranges::any_of(known, [&](CardSet fewer) { return !(fewer & ~cards); })) return;
  std::erase_if(known, [&](CardSet more) { return !(cards & ~more); });
  known.push_back(cards);
}

}  // namespace winnable::explain
