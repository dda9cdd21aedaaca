// The order in which cards are tried where they are worth points.
#pragma once

#include <algorithm>

#include "tricks/moves.hpp"
#include "tricks/points_rules.hpp"
#include "tricks/score.hpp"

namespace winnable::tricks {

// Each feature has a weight for each of these cases. A seat is free while it holds the freeing ace.
enum Case {
  kLone,  // our seat, against several
  kLoneAndFree,
  kSeveral,  // one of those several
  kSeveralAgainstFree,
  kOfTwo,  // either of two seats
  kOfTwoAndFree,
  kOfTwoAgainstFree,
  kCases
};

template <Case kCase, int kSeats>
class PointsOrder {
 public:
  PointsOrder(const PointsRules<kSeats>& rules, const Position<kSeats>& position, int seat)
      : rules_(rules), position_(position), seat_(seat), own_(position.hands[seat]) {
    for (int other = rules.next_to(seat); other != seat; other = rules.next_to(other)) {
      (is_partner(other) ? partners_ : opponents_) |= position.hands[other];
    }
    if (position.marriages) couples_ = position.special;
  }

  void add_leads(Cards cards, MoveList& moves) const {
    for (int suit = 0; suit < kSuits; ++suit) {
      if (holding(cards, suit)) add_leads(suit, cards & whole_suit(suit), moves);
    }
  }

  void add_replies(const Trick& trick, Cards cards, MoveList& moves) const {
    const Reach reach = rules_.reach_in(position_, trick, trick.led_suit);
    const Cards trumps = rules_.trumps();
    const bool partner_leads = is_partner(trick.winner);
    const int partners = std::max(reach.partners, partner_leads ? trick.winning_strength : 0);
    const int opponents = std::max(reach.opponents, partner_leads ? 0 : trick.winning_strength);
    const bool partner_wins = partners > opponents;
    int on_table = 0;
    for (Cards left = trick.cards; left; left &= left - 1) on_table += points_of(highest(left));

    for (; cards; cards &= cards - 1) {
      const Card card = highest(cards);
      const int suit = suit_of(card), points = points_of(card);
      const Cards whole = whole_suit(suit), below = own_ & whole & ~down_to(card);
      const int strength = strength_of(card, trick.led_suit, trumps);
      const bool leads = strength > trick.winning_strength;
      const bool wins = leads && strength > opponents;
      const bool is_lost = !wins && !partner_wins;
      const bool is_discard = strength == 0;
      const bool is_ruff = !is_discard && whole != trick.led_suit;
      const Cards rivals = opponents_ & whole & ~trick.cards;
      const bool is_master = !(rivals & down_to(card));
      const bool is_ace = only(card) & rules_.freeing_card(position_);
      // An opponent who has yet to play can take the trick, and none has taken it so far.
      const bool is_open = is_lost && (leads || partner_leads);
      const bool below_wins = below && strength_of(highest(below), trick.led_suit, trumps) >
                                           std::max(opponents, trick.winning_strength);
      const int length = position_.length(seat_, suit);
      Score<kCase, kCases> score;
      score.add(rank_of(card), {-1, -2, -6, -2, -10, -3, -3});
      score.add(!below, {-18, -4, -34, -17, -14, -13, -4});
      score.add(!below && is_lost, {18, -17, 40, 38, 9, -11, 11});
      score.add(points * is_lost, {-18, -10, -24, -15, -11, -10, -20});
      score.add(points * partner_wins, {0, 0, 10, 15, 0, 0, 0});
      score.add(points * (wins && !partner_wins), {14, 4, 12, 11, 4, 4, 15});
      score.add(points * (!is_lost && is_master), {8, -7, -9, 5, -5, -9, 8});
      score.add(points * (!is_lost && whole == trumps), {8, -4, -11, 10, -1, -2, 10});
      score.add(wins && !partner_wins, {54, 43, 64, 36, 65, 42, 21});
      score.add(on_table * (wins && !partner_wins), {10, 13, 13, 8, 6, 19, 16});
      score.add(wins && partner_wins, {0, 0, -9, 21, 0, 0, 0});
      score.add(leads && is_lost, {32, -46, -2, 48, 0, 0, 0});
      score.add(leads && partner_wins && !partner_leads, {0, 0, 1, 14, 0, 0, 0});
      score.add(is_master && rivals, {-25, -31, -28, -18, -57, -40, -19});
      score.add(is_master && below && !(rivals & down_to(highest(below))),
                {6, 16, 15, 3, 11, 2, -4});
      score.add(count(holding(rivals & ~down_to(card), suit)), {-3, -1, -8, -2, -4, 5, 6});
      score.add(is_ruff && is_master, {0, 0, 0, 0, -42, -6, 0});
      score.add(is_ruff * length, {0, 0, 0, 0, 0, -2, 0});
      score.add(is_discard && length == 1, {0, 0, 0, 0, -10, 22, -5});
      score.add(is_discard && points == 0 && own_ & whole & position_.counting,
                {0, 0, 0, 0, 36, -7, 24});
      score.add(is_discard * count(holding(rivals, suit)), {0, 0, 0, 0, 6, 9, 6});
      score.add(is_ace, {0, -45, -17, 0, 0, -25, 0});
      score.add(on_table * is_ace, {0, 2, 0, 0, 0, 0, 0});
      score.add(on_table * is_ruff, {0, 5, 4, 0, 0, 12, 0});
      score.add(points * is_open, {27, -2, -8, 43, 0, 0, 0});
      score.add(points * (is_lost && is_ruff), {0, -1, 0, 4, 0, 0, 0});
      score.add(points * (is_discard && !is_lost), {0, 0, 7, 13, 0, 0, 0});
      score.add(wins && !partner_wins && !below_wins, {-6, 21, 42, 3, 8, 13, -27});
      score.add(is_ruff && !leads, {-15, -31, -24, -8, 0, 0, 0});
      score.add(is_ruff, {0, -17, -7, 0, 0, -20, 0});
      score.add(is_discard, {0, 7, -4, 0, 0, -6, 0});
      score.add(is_discard * length, {22, -2, -6, -10, 20, -8, -5});
      score.add(is_discard && length == 1 && own_ & trumps, {-4, 12, 69, 8, 17, 22, 17});
      score.add(is_discard && !rivals, {19, -11, -23, 5, 0, -21, 12});
      score.add(is_discard && !rivals && opponents_ & trumps, {19, -3, 30, 5, 22, -20, 12});
      score.add(is_discard && is_master, {-4, -16, -54, -18, -18, -30, -18});
      score.add(is_discard && partners_ & down_to(card), {0, 0, 10, 16, 0, 0, 0});
      score.add(couples_ & only(card) && !is_lost, {0, 0, 0, 0, 63, 51, 51});
      score.add(couples_ & only(card) && is_lost, {0, 0, 0, 0, -51, -48, -48});
      score.add(couples_ & trick.cards && wins, {0, 0, 0, 0, 16, 23, 23});
      moves.add(card, score.total);
    }
  }

 private:
  // A seat that may play any card tries about this many.
  static constexpr int kChoicesOfAnyCard = 6;

  bool is_partner(int other) const { return rules_.is_ours(other) == rules_.is_ours(seat_); }
  int points_of(Card card) const { return rules_.points_of(position_, card); }

  void add_leads(int suit, Cards cards, MoveList& moves) const {
    const Cards whole = whole_suit(suit), trumps = rules_.trumps();
    const Trick led{.led_suit = whole, .size = 1};
    Reach reach;
    // What the others add to the trick: opponents as little as they can, and partners as much.
    int forced_points = 0, gifts = 0, partners_forced = 0, opponents_choices = 0;
    for (int other = rules_.next_to(seat_); other != seat_; other = rules_.next_to(other)) {
      const Cards legal = rules_.legal(position_, led, other);
      const bool is_bound = !(legal & ~whole) || !(legal & ~trumps);
      int& best = is_partner(other) ? reach.partners : reach.opponents;
      best = std::max(best, best_strength(legal, whole, trumps));
      if (is_partner(other)) {
        partners_forced += is_bound ? points_of(lowest(legal)) : 0;
        gifts += is_bound ? points_of(highest(legal)) : 0;
      } else {
        forced_points += is_bound ? points_of(lowest(legal)) : 0;
        opponents_choices +=
            is_bound ? count(holding(legal, suit_of(highest(legal)))) : kChoicesOfAnyCard;
      }
    }
    const bool is_trumps = whole == trumps;
    const bool they_ruff = !is_trumps && reach.opponents > kLaneBits;
    const bool partner_ruffs = !is_trumps && reach.partners > kLaneBits;
    const bool partner_wins = reach.partners > reach.opponents;
    const int length = position_.length(seat_, suit);

    const Cards without_ace = opponents_ & ~rules_.freeing_card(position_);

    Score<kCase, kCases> of_suit;
    of_suit.add(is_trumps, {-25, -24, -7, -4, -3, -22, 28});
    of_suit.add(is_trumps && !(opponents_ & trumps), {-24, -8, -14, -21, -26, -20, -35});
    of_suit.add(is_trumps && partner_wins, {0, 0, -20, -47, 0, 0, 0});
    of_suit.add(length, {-14, 4, 3, 1, 14, 11, 5});
    of_suit.add(is_trumps * length, {-7, -4, -2, 4, -1, 0, -12});
    of_suit.add(!is_trumps && length == 1 && own_ & trumps, {19, -3, 27, 29, -7, 13, 8});
    of_suit.add(opponents_choices, {-6, -15, -11, 0, -17, -12, 0});
    of_suit.add(!(opponents_ & whole), {-72, -19, -24, 36, -22, -37, 41});
    of_suit.add(they_ruff, {-17, 27, -20, 4, -6, -8, -28});
    of_suit.add(they_ruff && partner_wins, {0, 0, -17, -4, 0, 0, 0});
    of_suit.add(count(holding(opponents_, suit)), {3, -2, -4, -16, -22, -6, -20});
    of_suit.add(count(holding(position_.counting, suit)), {-1, 4, 8, 12, -7, -2, 5});
    of_suit.add(gifts, {0, 0, 2, 15, 0, 0, 0});
    of_suit.add(partners_forced, {0, 0, -3, 0, 0, 0, 0});
    of_suit.add(is_trumps && !(without_ace & trumps), {0, 0, 0, 0, -26, -20, -82});
    of_suit.add(!is_trumps && !(without_ace & trumps), {0, 0, 0, 0, 26, 20, 82});
    of_suit.add(partner_ruffs, {0, 0, 31, 30, 0, 0, 0});
    of_suit.add(partner_wins, {0, 0, 33, 51, 0, 0, 0});
    of_suit.add((opponents_ & whole & kEachSuit) != 0, {-20, -3, -19, -24, -2, -27, 26});

    for (; cards; cards &= cards - 1) {
      const Card card = highest(cards);
      const int points = points_of(card);
      const bool wins = strength_of(card, whole, trumps) > reach.opponents;
      const bool is_lost = !wins && !partner_wins;
      const bool is_lowest = !(own_ & whole & ~down_to(card));
      auto score = of_suit;
      score.add(rank_of(card), {-3, -7, -4, -3, -4, -6, -9});
      score.add(is_lowest, {2, -7, 4, -4, 31, 7, -10});
      score.add(is_lowest && is_lost, {0, 11, -16, -4, -4, -6, -10});
      score.add(wins, {51, 45, 22, 48, 28, 29, 30});
      score.add((only(card) & rules_.freeing_card(position_)) != 0, {0, -66, -82, 0, 0, -55, 0});
      score.add(!(opponents_ & down_to(card)), {29, 26, 18, 4, 29, 33, -7});
      score.add(!((opponents_ | partners_) & down_to(card)) && is_lost,
                {19, -47, 1, -6, -6, -8, -7});
      score.add(is_lost && !(without_ace & down_to(card)), {0, 0, 0, 0, -6, -8, 2});
      score.add(points * (is_lost && !(without_ace & down_to(card))), {0, 0, 0, 0, -3, -10, 4});
      score.add(points * is_trumps, {0, 0, 0, 0, 0, -7, 13});
      score.add(wins && is_trumps, {34, -7, -16, -31, 31, -19, 15});
      score.add(wins && partner_wins, {0, 0, -20, -14, 0, 0, 0});
      score.add(points * wins, {8, 0, 9, 8, 0, 3, -1});
      score.add(points * (partner_wins && !wins), {0, 0, 12, 11, 0, 0, 0});
      score.add(points * is_lost, {6, -5, -18, 12, -4, -21, 9});
      score.add(forced_points * !is_lost, {12, 3, 11, 16, 7, 22, 7});
      score.add(forced_points * is_lost, {13, -6, 3, -7, 0, -4, 1});
      score.add(gifts * !is_lost, {0, 0, 6, 3, 0, 0, 0});
      score.add(couples_ & only(card) && !is_lost, {0, 0, 0, 0, 65, 66, 66});
      score.add(couples_ & only(card) && is_lost, {0, 0, 0, 0, 10, -15, -15});
      moves.add(card, score.total);
    }
  }

  const PointsRules<kSeats>& rules_;
  const Position<kSeats>& position_;
  const int seat_;
  const Cards own_;
  Cards partners_ = 0, opponents_ = 0, couples_ = 0;
};

template <int kSeats>
void order_for_points(const PointsRules<kSeats>& rules, const Position<kSeats>& position,
                      const Trick& trick, Cards cards, MoveList& moves) {
  const auto add_all = [&](const auto& order) {
    if (trick.size == 0) return order.add_leads(cards, moves);
    order.add_replies(trick, cards, moves);
  };
  const int seat = trick.to_play;
  const Cards ace = rules.freeing_card(position);
  const bool is_free = ace & position.hands[seat];
  if constexpr (kSeats == 2) {
    if (is_free) return add_all(PointsOrder<kOfTwoAndFree, kSeats>(rules, position, seat));
    if (ace) return add_all(PointsOrder<kOfTwoAgainstFree, kSeats>(rules, position, seat));
    add_all(PointsOrder<kOfTwo, kSeats>(rules, position, seat));
  } else if (rules.is_ours(seat)) {
    if (is_free) return add_all(PointsOrder<kLoneAndFree, kSeats>(rules, position, seat));
    add_all(PointsOrder<kLone, kSeats>(rules, position, seat));
  } else if (ace & position.hands[highest(rules.seats_of(true))]) {
    add_all(PointsOrder<kSeveralAgainstFree, kSeats>(rules, position, seat));
  } else {
    add_all(PointsOrder<kSeveral, kSeats>(rules, position, seat));
  }
}

}  // namespace winnable::tricks
