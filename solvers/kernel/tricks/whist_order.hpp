// The order in which cards are tried in a game like Whist.
#pragma once

#include "tricks/moves.hpp"
#include "tricks/position.hpp"
#include "tricks/quick_tricks.hpp"
#include "tricks/score.hpp"

namespace winnable::tricks {

// One suit as a seat sees it. A hand without the suit has a best rank below all others.
struct SuitView {
  struct Hand {
    Holding ranks;
    int length;
    int best;
    bool has_trumps;

    bool can_ruff() const { return length == 0 && has_trumps; }
  };

  SuitView(const Position<4>& position, int seat, int suit, Cards trumps) {
    const auto hand_of = [&](int holder) {
      const Holding ranks = holding(position.hands[holder], suit);
      return Hand{ranks, position.length(holder, suit), highest(ranks | 1 << kRanks),
                  (position.hands[holder] & trumps) != 0};
    };
    own = hand_of(seat);
    left = hand_of(left_of(seat));
    partner = hand_of(partner_of(seat));
    right = hand_of(right_of(seat));
  }

  Hand own, left, partner, right;
};

// The weights are for: a position without trumps, a plain suit beside trumps, and trumps.
template <int kCase>
void order_leads(const SuitView& view, int suit, Holding ranks, MoveList& moves) {
  const auto& [own, left, partner, right] = view;
  const int their_best = std::min(left.best, right.best);
  const int their_length = std::max(left.length, right.length);
  const bool they_ruff = left.can_ruff() || right.can_ruff();
  const bool partner_wins = partner.best < their_best && !they_ruff;
  const bool partner_ruffs = partner.can_ruff() && !right.can_ruff();
  const Holding ours = own.ranks | partner.ranks;

  Score<kCase, 3> of_suit;
  of_suit.add(1, {0, 8, -8});
  of_suit.add(own.length, {6, -6, -4});
  of_suit.add(partner.length, {11, 4, 2});
  of_suit.add(left.length, {-19, -4, 0});
  of_suit.add(right.length, {-16, -1, -4});
  of_suit.add(left.length == 0, {-81, -55, -76});
  of_suit.add(right.length == 0, {-79, -55, -74});
  of_suit.add(partner.length == 0, {33, 49, 33});
  of_suit.add(their_length == 0, {-20, -17, -49});
  of_suit.add(left.can_ruff(), {0, -42, 0});
  of_suit.add(right.can_ruff(), {0, -46, 0});
  of_suit.add(partner_ruffs, {0, 63, 0});
  of_suit.add(partner_ruffs && own.best == 0, {0, -23, 0});
  of_suit.add(partner.can_ruff() && right.can_ruff(), {0, 4, 0});
  of_suit.add(own.length == 1 && own.has_trumps && partner.length > 1, {0, 1, 3});
  of_suit.add(partner.length == 1 && partner.has_trumps && own.length > 1, {0, 3, 9});
  of_suit.add(left.length == 1 && left.has_trumps, {0, -16, 15});
  of_suit.add(right.length == 1 && right.has_trumps, {0, -29, 16});
  of_suit.add(partner_wins, {27, 23, 20});
  of_suit.add(right.best == 0, {5, 3, 0});
  of_suit.add(right.best == 0 && right.length == 1, {-12, 7, 2});
  of_suit.add(left.best == 0 && left.length == 1, {-19, -29, -11});
  of_suit.add(left.best == 0 && partner.best == 1 && partner.length > 1, {35, 29, 20});
  of_suit.add(right.best == 0 && (ours & 0b110) == 0b010, {-49, -56, -55});
  of_suit.add(left.best == 0 && own.best == 1 && !(ours & 0b100), {-37, -45, -23});
  of_suit.add(partner.best == 0 && left.best == 1, {4, 15, 17});
  of_suit.add(right.best == 1 && right.length > 1 && (ours & 0b101) == 0b101, {-62, -24, -31});
  of_suit.add(own.best == 0 && their_best == 1, {-39, -4, -12});
  of_suit.add((ours & 0b11) == 0b11, {45, 24, 3});
  of_suit.add((ours & 0b111) == 0b110, {31, 27, -19});
  of_suit.add((ours & 0b11) == 0, {-44, -36, -18});
  of_suit.add(partner.best < right.best, {12, 10, 2});
  of_suit.add(std::max(own.length, partner.length) > their_length, {11, 25, 21});

  for (; ranks; ranks &= ranks - 1) {
    const int rank = highest(ranks);
    const bool is_lowest = own.ranks >> rank == 1;
    const bool wins = rank < their_best && !they_ruff;
    const bool is_sequence = own.ranks << 1 >> rank & 1;
    auto score = of_suit;
    score.add(rank, {-4, -5, -3});
    score.add(is_lowest, {-6, -5, -4});
    score.add(is_lowest && (partner_wins || partner_ruffs), {-20, 35, 8});
    score.add(wins, {24, 46, 40});
    score.add(wins && partner_wins && own.length > partner.length, {-74, -76, -30});
    score.add(wins && partner_wins && partner.length == 1, {-41, -32, -56});
    score.add(!wins && is_sequence && !is_lowest, {25, 17, 4});
    score.add(!wins && rank < right.best && rank < partner.best, {6, 9, 7});
    score.add(!wins && rank < right.best && partner.best < left.best, {36, 16, 37});
    moves.add(kLaneBits * suit + rank, score.total);
  }
}

// What the seats that have yet to play can do to a trick.
struct Outlook {
  Outlook(const Position<4>& position, const Trick& trick, Cards trumps) {
    const auto reach_of = [&](int seat) {
      const Cards hand = position.hands[seat];
      const Cards legal = hand & trick.led_suit ? hand & trick.led_suit : hand;
      return best_strength(legal, trick.led_suit, trumps);
    };
    const int seat = trick.to_play;
    const bool partner_leads = trick.winner == partner_of(seat);
    opponents = std::max(partner_leads ? 0 : trick.winning_strength,
                         trick.size < 3 ? reach_of(left_of(seat)) : 0);
    if (trick.size == 1) {
      partner = reach_of(partner_of(seat));
    } else if (partner_leads) {
      partner = trick.winning_strength;
    }
  }

  // The greatest strength that each has played or can play.
  int opponents = 0, partner = 0;
};

// The weights are for the second, the third and the fourth hand.
template <int kCase>
void order_contenders(const Position<4>& position, const Trick& trick, Cards trumps, Cards cards,
                      MoveList& moves) {
  const Outlook outlook(position, trick, trumps);
  const bool partner_wins = outlook.partner > outlook.opponents;
  const bool is_ruff = !(cards & trick.led_suit);
  const Cards hand = position.hands[trick.to_play];
  const int suit = suit_of(highest(cards));
  const bool is_longer =
      position.length(trick.to_play, suit) > position.length(partner_of(trick.to_play), suit);
  const Holding next_hand = holding(position.hands[left_of(trick.to_play)], suit);
  const Card smallest = lowest(cards);
  int weaker = 0;  // the strength of the next lower card
  for (; cards; cards ^= only(lowest(cards))) {
    const Card card = lowest(cards);
    const int strength = strength_of(card, trick.led_suit, trumps);
    const bool leads = strength > trick.winning_strength;
    const bool wins = strength > outlook.opponents && leads;
    const bool just_leads = leads && weaker <= trick.winning_strength;
    const bool just_wins = wins && weaker <= std::max(outlook.opponents, trick.winning_strength);
    const bool is_open = !wins && !partner_wins;
    Score<kCase, 3> score;
    score.add(rank_of(card), {2, 2, 2});
    score.add(card == smallest, {18, 7, 41});
    score.add(card == smallest && partner_wins, {-9, 43, 27});
    score.add(wins && !partner_wins, {78, 70, 74});
    score.add(just_wins && !partner_wins, {63, 56, 50});
    score.add(just_wins && partner_wins, {57, -21, -18});
    score.add(just_wins && partner_wins && is_longer, {12, -5, -12});
    score.add(just_leads && is_open, {61, 24, 0});
    score.add(just_leads && partner_wins && !wins, {25, 0, 0});
    score.add(leads && is_open && count(next_hand & top_ranks(rank_of(card))) == 1, {6, 49, 0});
    score.add(leads && is_open && (hand << 1 & only(card)), {1, 3, 0});
    score.add(is_ruff, {-29, 16, -8});
    score.add(is_ruff && partner_wins, {-55, -54, -46});
    score.add(is_ruff && !leads, {-60, -44, -46});
    score.add(is_ruff && leads && is_open, {-39, 19, 0});
    moves.add(card, score.total);
    weaker = strength;
  }
}

// The weights are for a position without trumps, a hand without any, and a hand that has some.
template <int kCase>
void order_discards(const SuitView& view, int suit, Holding ranks, MoveList& moves) {
  const auto& [own, left, partner, right] = view;
  const int their_length = std::max(left.length, right.length);
  const int their_best = std::min(left.best, right.best);

  Score<kCase, 3> of_suit;
  of_suit.add(1, {0, 0, 10});
  of_suit.add(own.length, {8, 9, 1});
  of_suit.add(own.length == 1, {-24, -20, 24});
  of_suit.add(partner.length == 0, {25, -9, -4});
  of_suit.add(partner.length >= own.length, {4, 2, 6});
  of_suit.add(their_length == 0, {14, 26, 25});
  of_suit.add(own.length > their_length, {-24, 4, -3});
  of_suit.add(own.length == their_length && partner.length < their_length, {-16, 5, -2});
  of_suit.add(own.length == own.best + 1 && own.best > 0 && their_length > own.best,
              {-64, -65, -9});
  of_suit.add(own.length <= own.best, {-9, -2, 19});
  of_suit.add(own.best == 0, {-23, -9, -2});
  of_suit.add(partner.best == 0, {-13, -18, -5});
  of_suit.add(partner.best == 0 && own.length == 1, {-28, -6, -45});
  of_suit.add(partner.best < own.best, {2, -18, -5});

  for (; ranks; ranks &= ranks - 1) {
    const int rank = highest(ranks);
    auto score = of_suit;
    score.add(rank, {6, 5, 2});
    score.add(own.ranks >> rank == 1, {28, 30, 30});
    score.add(rank < their_best, {-21, -16, -16});
    score.add(rank < their_best && rank < partner.best, {-22, -20, -21});
    moves.add(kLaneBits * suit + rank, score.total);
  }
}

inline void order_for_whist(const Position<4>& position, const Trick& trick, Cards trumps,
                            Cards cards, MoveList& moves) {
  const bool is_lead = trick.size == 0;
  if (const Cards contenders = is_lead ? 0 : cards & (trick.led_suit | trumps)) {
    if (trick.size == 1) order_contenders<0>(position, trick, trumps, contenders, moves);
    if (trick.size == 2) order_contenders<1>(position, trick, trumps, contenders, moves);
    if (trick.size == 3) order_contenders<2>(position, trick, trumps, contenders, moves);
    cards ^= contenders;
  }
  const bool has_trumps = position.lengths[0] & trumps;
  while (cards) {
    const int suit = suit_of(highest(cards));
    const Holding ranks = holding(cards, suit);
    cards &= ~whole_suit(suit);
    const SuitView view(position, trick.to_play, suit, trumps);
    if (is_lead && !has_trumps) {
      order_leads<0>(view, suit, ranks, moves);
    } else if (is_lead && whole_suit(suit) != trumps) {
      order_leads<1>(view, suit, ranks, moves);
    } else if (is_lead) {
      order_leads<2>(view, suit, ranks, moves);
    } else if (!has_trumps) {
      order_discards<0>(view, suit, ranks, moves);
    } else if (!view.own.has_trumps) {
      order_discards<1>(view, suit, ranks, moves);
    } else {
      order_discards<2>(view, suit, ranks, moves);
    }
  }
}

}  // namespace winnable::tricks
