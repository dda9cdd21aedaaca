// A position of Accordion, whose rules are in layouts/special/accordion.py: the top card of each
// pile, from the left. It is no building game, so it has no normal form and no traits.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "model/cards.hpp"
#include "support/require.hpp"

namespace winnable::accordion {

// A position as it comes from outside, unchecked.
struct Layout {
  std::vector<Card> tops;  // each is `rank * kSuits + suit`, both from 0
  std::vector<int> jumps;  // how many places a pile may move, with those to the left below 0
};
constexpr int kMostJumps = 6;

// Places are numbered from 0.
struct Move {
  std::uint8_t from, to;
};
using Line = std::vector<Move>;

class Row {
 public:
  // A byte for each pile.
  using Key = std::array<std::uint64_t, kCards / 8 + 1>;

  // Throws std::invalid_argument for a layout that is no position.
  explicit Row(const Layout& layout) : size_(static_cast<int>(layout.tops.size())) {
    CardSet cards = 0;
    for (Card card : layout.tops) {
      if (card < kCards) cards |= only(card);
    }
    require(size_ >= 1 && count(cards) == std::ssize(layout.tops),
            "a row must hold one or more different cards");
    require(layout.jumps.size() <= kMostJumps, "there are too many jumps");
    for (int jump : layout.jumps) {
      require(jump != 0 && jump > -kCards && jump < kCards, "a jump has a wrong length");
    }
    tops_.fill(kNoCard);
    std::ranges::copy(layout.tops, tops_.begin());
    cards_ = cards;
  }

  int size() const { return size_; }
  bool is_won() const { return size_ == 1; }
  int rank_at(int place) const { return tops_[place] / kSuits; }
  Key key() const { return std::bit_cast<Key>(tops_); }

  bool matches(int first, int second) const {
    const int difference = tops_[first] ^ tops_[second];
    const bool have_same_rank = difference < kSuits, have_same_suit = difference % kSuits == 0;
    return have_same_rank | have_same_suit;  // without a branch
  }

  template <typename Visit>
  void for_each_move(const std::vector<int>& jumps, Visit visit) const {
    for (int jump : jumps) {
      for (int from = std::max(0, -jump); from < std::min(size_, size_ - jump); ++from) {
        if (!matches(from, from + jump)) continue;
        visit(Move{static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(from + jump)});
      }
    }
  }

  // The move must be legal.
  Row after(Move move) const {
    Row next = *this;
    next.cards_ ^= only(tops_[move.to]);
    next.tops_[move.to] = tops_[move.from];
    std::memmove(&next.tops_[move.from], &next.tops_[move.from + 1], size_ - move.from);
    --next.size_;
    return next;
  }

  // Reduction split_suits, loss-only.
  //
  // Claim. A row is lost if the suits of its top cards fall into two sets that have no rank in
  //   common.
  //
  // Needs. Nothing.
  //
  // Argument. A move covers a top card and uncovers none. So no pile of one set ever matches a pile
  //   of the other, and a move within a set leaves a card of that set on top. Each set keeps a pile
  //   to the end, and a win has only one.
  //
  // Example. 2C 9C 9D 5H KH is lost wherever its cards lie.
  bool is_split() const {
    constexpr CardSet kFirstSuit = 0x1111111111111;
    std::array<CardSet, kSuits> ranks;
    for (int suit = 0; suit < kSuits; ++suit) ranks[suit] = (cards_ >> suit) & kFirstSuit;
    CardSet joined = ranks[tops_[0] % kSuits];
    for (int round = 1; round < kSuits; ++round) {
      for (CardSet of_suit : ranks) joined |= (of_suit & joined) ? of_suit : 0;
    }
    return joined != (ranks[0] | ranks[1] | ranks[2] | ranks[3]);
  }

 private:
  static constexpr Card kNoCard = 0xFF;

  std::array<Card, sizeof(Key)> tops_;
  CardSet cards_;
  int size_;
};

}  // namespace winnable::accordion
