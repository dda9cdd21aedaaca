// Points that a side is sure of, found without a search. They hold in any trick game.
#pragma once

#include <algorithm>
#include <bit>

#include "tricks/points_rules.hpp"

namespace winnable::tricks {

// Counting stops at `need`, so that few cards become relevant.
template <int kSeats>
class QuickPoints {
 public:
  QuickPoints(const PointsRules<kSeats>& rules, const Position<kSeats>& position, int need)
      : rules_(rules), position_(position), need_(need) {}

  Bound won() const { return won_; }

  // A side's trump is lost only to a higher one of the other side, and that takes one trump from a
  // hand: at worst the dearest that it can beat.
  void count_trumps(Cards hand, Cards of_other_side) {
    int higher_trumps = 0;
    for (Cards left = position_.counting & rules_.trumps() & (hand | of_other_side); left;
         left &= left - 1) {
      const Card card = highest(left);
      if (of_other_side & only(card)) {
        ++higher_trumps;
      } else if (higher_trumps > 0) {
        --higher_trumps;
      } else {
        take(card);
      }
    }
  }

  // A leader without partners cashes its top trumps, and then its other top cards, for as long as
  // every seat that still has a trump must follow. Each other seat gives up its cheapest cards of
  // the suit, at best. A seat that the ace frees need not follow, and could trump anything.
  void cash_winners() {
    const Cards hand = position_.hands[position_.leader], trumps = rules_.trumps();
    if (rules_.freeing_card(position_) & ~hand) return;
    const int trump = trumps ? suit_of(highest(trumps)) : -1;
    const int drawn = trumps ? std::countr_one(holding(hand, trump)) : 0;
    if (drawn > 0) cash(trump, drawn, false);
    for (int suit = 0; suit < kSuits && won_.value < need_; ++suit) {
      int rounds = std::countr_one(holding(hand, suit));
      if (suit == trump || rounds == 0 || !holding(position_.counting, suit)) continue;
      for (int seat = rules_.next_to(position_.leader); trumps && seat != position_.leader;
           seat = rules_.next_to(seat)) {
        if (position_.length(seat, trump) > drawn) {
          rounds = std::min(rounds, position_.length(seat, suit));
        }
      }
      if (rounds == 0) continue;
      if (drawn > 0) won_.relevant |= in_suit(top_ranks(drawn), trump);
      cash(suit, rounds, true);
    }
  }

 private:
  void take(Card card) {
    if (won_.value >= need_) return;
    won_.value += rules_.points_of(position_, card);
    won_.relevant |= down_to(card);
  }

  // The leader's own trumps have been counted already.
  void cash(int suit, int rounds, bool counts_own) {
    const Cards counting = position_.counting & whole_suit(suit);
    Cards taken = counts_own ? in_suit(top_ranks(rounds), suit) : 0;
    for (int seat = rules_.next_to(position_.leader); seat != position_.leader;
         seat = rules_.next_to(seat)) {
      Cards given = position_.hands[seat] & counting;
      for (int kept = position_.length(seat, suit) - rounds; kept > 0; --kept) given &= given - 1;
      taken |= given;
    }
    for (taken &= counting; taken; taken &= taken - 1) take(highest(taken));
  }

  const PointsRules<kSeats>& rules_;
  const Position<kSeats>& position_;
  const int need_;
  Bound won_;
};

template <int kSeats>
Bound quick_points(const PointsRules<kSeats>& rules, const Position<kSeats>& position,
                   bool is_our_side, int need) {
  const unsigned seats = rules.seats_of(is_our_side);
  Cards held = 0;
  for (unsigned left = seats; left; left &= left - 1) held |= position.hands[highest(left)];
  QuickPoints<kSeats> points(rules, position, need);
  for (unsigned left = seats; left; left &= left - 1) {
    points.count_trumps(position.hands[highest(left)], ~held);
  }
  if (seats == 1U << position.leader && points.won().value < need) points.cash_winners();
  return points.won();
}

}  // namespace winnable::tricks
