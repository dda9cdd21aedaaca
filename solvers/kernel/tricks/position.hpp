// The search's position between two tricks, and the trick that is being played from it.
#pragma once

#include <array>

#include "tricks/cards.hpp"

namespace winnable::tricks {

// Its ranks are relative: a card's rank is the number of higher cards of its suit that are still in
// play. So positions that differ only in which cards have gone are one position.
template <int kSeats>
struct Position {
  std::array<Cards, kSeats> hands{};
  // The length of each suit in each hand: a word for four seats, and four bits for each in a lane.
  std::array<Cards, (kSeats + 3) / 4> lengths{};
  // The cards in play that are worth points, which are the top ones, and their true ranks.
  Cards counting = 0, true_counting = 0;
  // The cards that are more than their rank and their points: an ace that frees its holder, and
  // those of a marriage that we may still get.
  Cards special = 0;
  // A bit for each suit whose marriage we may still get.
  unsigned marriages = 0;
  int leader = 0;
  int tricks = 0;
  // All the points that we may still get.
  int stake = 0;

  int length(int seat, int suit) const { return lengths[seat / 4] >> place_of(seat, suit) & 15; }
  void add_to_length(int seat, int suit, int cards) {
    lengths[seat / 4] += static_cast<Cards>(cards) << place_of(seat, suit);
  }

 private:
  static int place_of(int seat, int suit) { return kLaneBits * suit + 4 * (seat % 4); }
};

// Of two cards in a trick, the stronger wins. A card that can win nothing has strength 0.
constexpr int strength_of(Card card, Cards led_suit, Cards trumps) {
  if (only(card) & trumps) return 2 * kLaneBits - rank_of(card);
  return only(card) & led_suit ? kLaneBits - rank_of(card) : 0;
}

// The strength of the best of some cards.
constexpr int best_strength(Cards cards, Cards led_suit, Cards trumps) {
  if (cards & trumps) return 2 * kLaneBits - rank_of(highest(cards & trumps));
  return cards & led_suit ? kLaneBits - rank_of(highest(cards & led_suit)) : 0;
}

// Its cards stay in the position's hands until it is over, since no seat plays to it twice.
struct Trick {
  Cards cards = 0;
  Cards led_suit = 0;  // the whole of it, or nothing before the lead
  int size = 0;
  int to_play = 0;
  int winner = 0;  // so far
  Card winning_card = 0;
  int winning_strength = 0;

  Trick with(Card card, int seats, Cards trumps) const {
    Trick next = *this;
    if (size == 0) next.led_suit = whole_suit(suit_of(card));
    const int strength = strength_of(card, next.led_suit, trumps);
    if (strength > winning_strength) {
      next.winner = to_play;
      next.winning_card = card;
      next.winning_strength = strength;
    }
    next.cards |= only(card);
    next.size = size + 1;
    next.to_play = to_play + 1 == seats ? 0 : to_play + 1;
    return next;
  }
};

// The answer to "can we get `need` more points?". A value of `need` or more is a lower bound on
// what we get, and a smaller one is an upper bound.
struct Bound {
  int value = 0;
  // A bound says that one side is sure of some number of points. These are the top cards of each
  // suit, as far down as the proof of that compared ranks or counted points. The side is just as
  // sure in any position that differs only by exchanging the other cards within their suits,
  // whatever those cards are worth.
  Cards relevant = 0;
};

// Cards that need not be tried, since the next higher or lower card of the hand is at least as
// good.
struct Dominated {
  Cards cards = 0;
  // The higher card of each such pair, and the ranks that the argument for it compares. If none of
  // the higher cards is relevant to a proof, the rule for small cards (search.hpp) covers the
  // pairs, and the compared ranks need not become relevant.
  Cards higher = 0, compared = 0;
};

}  // namespace winnable::tricks
