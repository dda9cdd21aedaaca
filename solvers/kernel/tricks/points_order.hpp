// The order in which cards are tried where they are worth points.
#pragma once

#include <algorithm>

#include "tricks/moves.hpp"
#include "tricks/points_rules.hpp"
#include "tricks/score.hpp"

namespace winnable::tricks {

// The weights are for: our seat against several, one of those several, and one of two seats.
template <int kCase, int kSeats>
class PointsOrder {
 public:
  PointsOrder(const PointsRules<kSeats>& rules, const Position<kSeats>& position, int seat)
      : rules_(rules), position_(position), seat_(seat), own_(position.hands[seat]) {
    for (int other = rules.next_to(seat); other != seat; other = rules.next_to(other)) {
      (is_partner(other) ? partners_ : opponents_) |= position.hands[other];
    }
    if (position.marriages) married_ = position.special;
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
      const int length = position_.length(seat_, suit);
      Score<kCase, 3> score;
      score.add(rank_of(card), {-2, -4, -7});
      score.add(!below, {-9, -13, -3});
      score.add(!below && is_lost, {22, 17, -8});
      score.add(points * is_lost, {-14, -19, -12});
      score.add(points * partner_wins, {0, 18, 0});
      score.add(points * (wins && !partner_wins), {16, 11, 3});
      score.add(points * (!is_lost && is_master), {0, -6, -5});
      score.add(points * (!is_lost && whole == trumps), {1, -15, -3});
      score.add(wins && !partner_wins, {73, 85, 63});
      score.add(on_table * (wins && !partner_wins), {11, 15, 12});
      score.add(wins && partner_wins, {0, 3, 0});
      score.add(leads && is_lost, {76, 12, 0});
      score.add(leads && partner_wins && !partner_leads, {0, 14, 0});
      score.add(is_master && rivals, {-13, -38, -48});
      score.add(is_master && below && !(rivals & down_to(highest(below))), {8, 0, -7});
      score.add(count(holding(rivals & ~down_to(card), suit)), {0, -2, 1});
      score.add(is_ruff, {-54, 2, -23});
      score.add(is_discard, {-2, 35, -10});
      score.add(is_discard * length, {5, -2, 0});
      score.add(is_discard && length == 1 && own_ & trumps, {-4, 8, 17});
      score.add(is_discard && !rivals, {-8, -24, 4});
      score.add(is_discard && !rivals && opponents_ & trumps, {-5, 3, 13});
      score.add(is_discard && is_master, {-19, 4, -26});
      score.add(is_discard && partners_ & down_to(card), {0, 11, 0});
      score.add(married_ & only(card) && !is_lost, {0, 0, 51});
      score.add(married_ & only(card) && is_lost, {0, 0, -48});
      score.add(married_ & trick.cards && wins, {0, 0, 23});
      moves.add(card, score.total);
    }
  }

 private:
  bool is_partner(int other) const { return rules_.is_ours(other) == rules_.is_ours(seat_); }
  int points_of(Card card) const { return rules_.points_of(position_, card); }

  void add_leads(int suit, Cards cards, MoveList& moves) const {
    const Cards whole = whole_suit(suit), trumps = rules_.trumps();
    const Trick led{.led_suit = whole, .size = 1};
    Reach reach;
    // What the others add to the trick: opponents as little as they can, and partners as much.
    int forced_points = 0, gifts = 0, opponents_choices = 0;
    for (int other = rules_.next_to(seat_); other != seat_; other = rules_.next_to(other)) {
      const Cards legal = rules_.legal(position_, led, other);
      const bool is_bound = !(legal & ~whole) || !(legal & ~trumps);
      int& best = is_partner(other) ? reach.partners : reach.opponents;
      best = std::max(best, best_strength(legal, whole, trumps));
      if (is_partner(other)) {
        gifts += is_bound ? points_of(highest(legal)) : 0;
      } else {
        forced_points += is_bound ? points_of(lowest(legal)) : 0;
        opponents_choices += is_bound ? count(holding(legal, suit_of(highest(legal)))) : 6;
      }
    }
    const bool is_trumps = whole == trumps;
    const bool they_ruff = !is_trumps && reach.opponents > kLaneBits;
    const bool partner_ruffs = !is_trumps && reach.partners > kLaneBits;
    const bool partner_wins = reach.partners > reach.opponents;
    const int length = position_.length(seat_, suit);

    Score<kCase, 3> of_suit;
    of_suit.add(is_trumps, {-38, -20, -12});
    of_suit.add(is_trumps && !(opponents_ & trumps), {-5, -21, -35});
    of_suit.add(is_trumps && partner_wins, {0, -47, 0});
    of_suit.add(length, {-12, -6, 2});
    of_suit.add(is_trumps * length, {-8, -3, -3});
    of_suit.add(!is_trumps && length == 1 && own_ & trumps, {34, 21, 19});
    of_suit.add(opponents_choices, {-9, -10, -21});
    of_suit.add(!(opponents_ & whole), {-66, -17, 42});
    of_suit.add(they_ruff, {33, -52, -57});
    of_suit.add(they_ruff && partner_wins, {0, -4, 0});
    of_suit.add(partner_ruffs, {0, 37, 0});
    of_suit.add(partner_wins, {0, 51, 0});
    of_suit.add((opponents_ & whole & kEachSuit) != 0, {-32, -23, -14});

    for (; cards; cards &= cards - 1) {
      const Card card = highest(cards);
      const int points = points_of(card);
      const bool wins = strength_of(card, whole, trumps) > reach.opponents;
      const bool is_lost = !wins && !partner_wins;
      const bool is_lowest = !(own_ & whole & ~down_to(card));
      auto score = of_suit;
      score.add(rank_of(card), {-3, -2, -10});
      score.add(is_lowest, {-8, -5, 1});
      score.add(is_lowest && is_lost, {7, -18, -24});
      score.add(wins, {69, 48, 30});
      score.add(wins && is_trumps, {-78, -31, 15});
      score.add(wins && partner_wins, {0, -14, 0});
      score.add(points * wins, {2, 8, -1});
      score.add(points * (partner_wins && !wins), {0, 11, 0});
      score.add(points * is_lost, {10, 15, 0});
      score.add(forced_points * !is_lost, {16, 16, 7});
      score.add(forced_points * is_lost, {0, -7, 1});
      score.add(gifts * !is_lost, {0, 3, 0});
      score.add(married_ & only(card) && !is_lost, {0, 0, 66});
      score.add(married_ & only(card) && is_lost, {0, 0, -15});
      moves.add(card, score.total);
    }
  }

  const PointsRules<kSeats>& rules_;
  const Position<kSeats>& position_;
  const int seat_;
  const Cards own_;
  Cards partners_ = 0, opponents_ = 0, married_ = 0;
};

template <int kSeats>
void order_for_points(const PointsRules<kSeats>& rules, const Position<kSeats>& position,
                      const Trick& trick, Cards cards, MoveList& moves) {
  const auto add_all = [&](const auto& order) {
    if (trick.size == 0) return order.add_leads(cards, moves);
    order.add_replies(trick, cards, moves);
  };
  if constexpr (kSeats == 2) {
    add_all(PointsOrder<2, kSeats>(rules, position, trick.to_play));
  } else if (rules.is_ours(trick.to_play)) {
    add_all(PointsOrder<0, kSeats>(rules, position, trick.to_play));
  } else {
    add_all(PointsOrder<1, kSeats>(rules, position, trick.to_play));
  }
}

}  // namespace winnable::tricks
