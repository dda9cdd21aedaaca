// The cards that a node tries, and the scores that put them in order.
#pragma once

#include <algorithm>
#include <array>

#include "tricks/cards.hpp"

namespace winnable::tricks {

class MoveList {
 public:
  bool empty() const { return size_ == 0; }
  void add(Card card, int score) { keys_[size_++] = score * kCardCodes + card; }

  // Most nodes need only their first card, so nothing is sorted ahead.
  Card take_best() {
    int best = 0;
    for (int index = 1; index < size_; ++index) {
      if (keys_[index] > keys_[best]) best = index;
    }
    const Card card = keys_[best] & (kCardCodes - 1);
    keys_[best] = keys_[--size_];
    return card;
  }

 private:
  static constexpr int kCardCodes = kSuits * kLaneBits;

  std::array<int, kRanks> keys_;
  int size_ = 0;
};

}  // namespace winnable::tricks
