// Tricks that a side is sure of in a game like Whist, found without a search. They need all that
// Whist::applies_to asks for. Each count stops at `need`, so that few ranks become relevant.
#pragma once

#include <algorithm>
#include <bit>

#include "tricks/position.hpp"

namespace winnable::tricks {

constexpr int left_of(int seat) { return (seat + 1) & 3; }
constexpr int partner_of(int seat) { return seat ^ 2; }
constexpr int right_of(int seat) { return (seat + 3) & 3; }

// Tricks that the side of `seat` wins with trumps, whoever leads.
//
// A hand plays its trumps to different tricks, and its side loses such a trick only to a higher
// trump of the opponents, which is then gone. So among the top n trumps, for any n, the side wins
// as many tricks as one of its hands holds more than both opponents together.
inline Bound trump_tricks(const Position<4>& position, int trump, int seat, int need) {
  const int partner = partner_of(seat), left = left_of(seat), right = right_of(seat);
  const int longest = std::max(position.length(seat, trump), position.length(partner, trump));
  if (longest < need) return {};
  const int by_length = longest - position.length(left, trump) - position.length(right, trump);
  if (by_length >= need) return {by_length};

  const Holding theirs = holding(position.hands[left] | position.hands[right], trump);
  for (int holder : {seat, partner}) {
    int held = 0;
    for (Holding own = holding(position.hands[holder], trump); own; own &= own - 1) {
      const Holding top = top_ranks(highest(own) + 1);
      if (++held - count(theirs & top) >= need) return {need, in_suit(top, trump)};
    }
  }
  return {};
}

// The leader's side cashes winners: first the leader's, and then the partner's, if the leader has
// an entry. That is a card of a suit whose top card the partner holds, or one that the partner can
// ruff while each opponent who has a trump must follow.
//
// A hand with the top cards of a suit wins a trick with each, and with all its others too once no
// other hand has any. Trumps are cashed first. An opponent who still has a trump must follow to
// every other winner that is counted, and so never ruffs or discards. The two hands cash different
// suits, so the partner throws a winner only when nothing else is left, and then the side takes
// every trick. A hand with nothing but trumps would have to ruff its partner's winner and take the
// lead, so the count is held to what such a hand has besides.
class Cashing {
 public:
  Cashing(const Position<4>& position, int trump, int need)
      : position_(position), trump_(trump), need_(need), plain_rounds_left_(position.tricks) {
    if (trump == kSuits) return;
    for (int seat = 0; seat < 4; ++seat) trumps_left_[seat] = position.length(seat, trump);
  }

  Bound count() {
    const int leader = position_.leader, partner = partner_of(leader);
    if (cash_hand(leader)) return won_;
    for (int suit = 0; suit < kSuits; ++suit) {
      if (!is_entry(suit)) continue;
      won_.relevant |= in_suit(1, suit);
      cash_hand(partner, suit);
      return won_;
    }
    for (int suit = 0; suit < kSuits; ++suit) {
      if (!is_ruffed_by_partner(suit)) continue;
      ++won_.value;
      ++plain_rounds_;
      cash_plain_suits(partner, 0);
      return won_;
    }
    return won_;
  }

 private:
  bool holds_top(int seat, int suit) const { return holding(position_.hands[seat], suit) & 1; }

  bool is_entry(int suit) const {
    const int leader = position_.leader, partner = partner_of(leader);
    if (!holds_top(partner, suit) || position_.length(leader, suit) == 0) return false;
    return suit == trump_ || (rounds_before_ruff(suit) > 0 && plain_rounds_left_ > 0);
  }

  bool is_ruffed_by_partner(int suit) const {
    const int leader = position_.leader, partner = partner_of(leader);
    return trumps_left_[partner] > 0 && position_.length(partner, suit) <= cashed_[suit] &&
           suit != trump_ && position_.length(leader, suit) > cashed_[suit] &&
           rounds_before_ruff(suit) > cashed_[suit];
  }

  int rounds_before_ruff(int suit) const {
    int rounds = kRanks;
    for (int seat : {left_of(position_.leader), right_of(position_.leader)}) {
      if (trumps_left_[seat] > 0) rounds = std::min(rounds, position_.length(seat, suit));
    }
    return rounds;
  }

  // Returns whether that is enough. The suit of the entry comes first among the plain suits.
  bool cash_hand(int seat, int first_suit = 0) {
    if (trump_ != kSuits && holds_top(seat, trump_)) {
      const int rounds = cash_suit(seat, trump_, kRanks);
      for (int& trumps : trumps_left_) trumps -= rounds;
    }
    return cash_plain_suits(seat, first_suit);
  }

  bool cash_plain_suits(int seat, int first_suit) {
    const int partner = partner_of(seat);
    if (trumps_left_[partner] > 0) {
      const int plain_cards = position_.tricks - position_.length(partner, trump_);
      plain_rounds_left_ = std::min(plain_rounds_left_, plain_cards - plain_rounds_);
    }
    for (int step = 0; step < kSuits && won_.value < need_; ++step) {
      const int suit = (first_suit + step) % kSuits;
      if (suit == trump_ || !holds_top(seat, suit)) continue;
      const int most = std::min(rounds_before_ruff(suit), plain_rounds_left_);
      const int rounds = cash_suit(seat, suit, std::max(most, 0));
      plain_rounds_ += rounds;
      plain_rounds_left_ -= rounds;
    }
    return won_.value >= need_;
  }

  int cash_suit(int seat, int suit, int most) {
    const int tops = std::countr_one(holding(position_.hands[seat], suit));
    const int longest_other =
        std::max({position_.length(left_of(seat), suit), position_.length(partner_of(seat), suit),
                  position_.length(right_of(seat), suit)});
    const int winners = tops >= longest_other ? position_.length(seat, suit) : tops;
    const int rounds = std::min({winners, most, need_ - won_.value});
    cashed_[suit] = rounds;
    won_.value += rounds;
    won_.relevant |= in_suit(top_ranks(std::min(rounds, longest_other)), suit);
    return rounds;
  }

  const Position<4>& position_;
  const int trump_;  // kSuits if there is none
  const int need_;
  std::array<int, 4> trumps_left_{};
  std::array<int, kSuits> cashed_{};
  int plain_rounds_ = 0;
  int plain_rounds_left_;
  Bound won_;
};

inline int trump_suit(Cards trumps) { return suit_of(std::countr_zero(trumps)); }

// For the side that leads.
inline Bound quick_tricks(const Position<4>& position, Cards trumps, int need) {
  const int trump = trump_suit(trumps);
  if (trumps) {
    const Bound won = trump_tricks(position, trump, position.leader, need);
    if (won.value >= need) return won;
  }
  return Cashing(position, trump, need).count();
}

// The best trump of the side that does not lead wins a trick if every higher one lies on its right,
// and it has a small trump to play under each. Its holder plays after those until the side has won.
inline Bound guarded_trump(const Position<4>& position, Card best) {
  const int left = left_of(position.leader);
  const int holder = position.hands[left] & only(best) ? left : partner_of(left);
  const Cards higher = down_to(best) ^ only(best);
  const bool is_guarded = position.length(holder, suit_of(best)) > rank_of(best);
  return {is_guarded && (position.hands[right_of(holder)] & higher) == higher, down_to(best)};
}

// For the side that does not lead. Besides its trump tricks, it wins the next trick if it has the
// top card of every suit that the leader holds, and the leader's side has no trump.
inline Bound later_tricks(const Position<4>& position, Cards trumps, int need) {
  const int leader = position.leader, left = left_of(leader);
  const Cards theirs = position.hands[left] | position.hands[right_of(leader)];
  if (theirs & trumps) {
    const int trump = trump_suit(trumps);
    const Bound won = trump_tricks(position, trump, left, need);
    if (won.value >= need || need > 1) return won;
    return guarded_trump(position, highest(theirs & trumps));
  }
  if (need > 1 || (position.hands[leader] | position.hands[partner_of(leader)]) & trumps) return {};
  Cards tops = 0;
  for (int suit = 0; suit < kSuits; ++suit) {
    if (position.length(leader, suit) > 0) tops |= in_suit(1, suit);
  }
  return {(tops & theirs) == tops, tops};
}

}  // namespace winnable::tricks
