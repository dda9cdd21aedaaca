// What may be played in any trick game, and what a trick is worth.
#pragma once

#include <algorithm>

#include "tricks/position.hpp"
#include "tricks/rules.hpp"

namespace winnable::tricks {

// The greatest strength that the seats after the one to play can reach, on each side of it.
struct Reach {
  int partners = 0, opponents = 0;
};

template <int kSeats>
class PointsRules {
 public:
  explicit PointsRules(const Rules& rules) : rules_(rules) {
    for (Holding ranks = 0; ranks < true_ranks_.size(); ++ranks) {
      int relative = 0;
      for (Holding left = ranks; left; left &= left - 1) {
        true_ranks_[ranks][relative] = static_cast<std::uint8_t>(highest(left));
        points_[ranks][relative++] = static_cast<std::uint8_t>(rules.rank_points[highest(left)]);
      }
    }
  }

  int seats() const { return kSeats == 2 ? 2 : rules_.seats; }
  Cards trumps() const { return rules_.trumps; }
  bool is_ours(int seat) const { return rules_.is_ours(seat); }

  // A bit for each seat of a side.
  unsigned seats_of(bool is_our_side) const {
    return is_our_side ? rules_.our_seats : top_ranks(rules_.seats) & ~rules_.our_seats;
  }

  int points_of(const Position<kSeats>& position, Card card) const {
    return points_[holding(position.true_counting, suit_of(card))][rank_of(card)];
  }

  // `in_play` has the true ranks.
  void set_stake(Position<kSeats>& position, Cards in_play) const {
    position.true_counting = in_play & top_ranks(kCountingRanks) * kEachSuit;
    position.stake = position.tricks * rules_.trick_points;
    for (Cards left = position.true_counting; left; left &= left - 1) {
      position.stake += rules_.rank_points[rank_of(highest(left))];
    }
    for (int suit = 0; suit < kSuits; ++suit) {
      const Holding ranks = holding(position.true_counting, suit);
      position.counting |= in_suit(top_ranks(count(ranks)), suit);
      if (rules_.marriage_points[suit] == 0) continue;
      position.stake += rules_.marriage_points[suit];
      position.marriages |= 1U << suit;
      for (Holding couple = ranks & rules_.marriage_ranks; couple; couple &= couple - 1) {
        position.special |= in_suit(1U << count(ranks & top_ranks(highest(couple))), suit);
      }
    }
    position.special |= freeing_card(position);
  }

  Cards legal(const Position<kSeats>& position, const Trick& trick, int seat) const {
    const Cards hand = position.hands[seat];
    if (trick.size == 0 || hand & freeing_card(position)) return hand;
    if (hand & trick.led_suit) return hand & trick.led_suit;
    return rules_.must_trump && hand & rules_.trumps ? hand & rules_.trumps : hand;
  }

  // Takes the trick out of the stake, and returns our points from it.
  int settle(const Trick& trick, Position<kSeats>& position) const {
    int points = rules_.trick_points;
    Cards gone = 0;
    for (Cards left = trick.cards & position.counting; left; left &= left - 1) {
      const int suit = suit_of(highest(left));
      const int rank = true_ranks_[holding(position.true_counting, suit)][rank_of(highest(left))];
      points += rules_.rank_points[rank];
      gone |= in_suit(1U << rank, suit);
    }
    position.true_counting ^= gone;
    const bool is_won = is_ours(trick.winner);
    for (unsigned open = position.marriages; open; open &= open - 1) {
      const int suit = highest(open);
      const Cards couple = in_suit(rules_.marriage_ranks, suit);
      const bool is_decided = is_won ? !(couple & position.true_counting) : (couple & gone) != 0;
      if (!is_decided) continue;
      points += rules_.marriage_points[suit];
      position.marriages ^= 1U << suit;
      position.special &= ~whole_suit(suit) | freeing_card(position);
    }
    position.stake -= points;
    return is_won ? points : 0;
  }

  // Before the lead, `led_suit` is the suit that might be led.
  Reach reach_in(const Position<kSeats>& position, const Trick& trick, Cards led_suit) const {
    Reach reach;
    for (int seat = next_to(trick.to_play); seat != position.leader; seat = next_to(seat)) {
      int& best = is_ours(seat) == is_ours(trick.to_play) ? reach.partners : reach.opponents;
      const Cards cards = legal(position, Trick{.led_suit = led_suit, .size = 1}, seat);
      best = std::max(best, best_strength(cards, led_suit, rules_.trumps));
    }
    return reach;
  }

  int next_to(int seat) const { return seat + 1 == seats() ? 0 : seat + 1; }

  // The ace of trumps, if it frees its holder and is in play. Its relative rank is its true one.
  Cards freeing_card(const Position<kSeats>& position) const {
    return rules_.ace_frees ? position.true_counting & rules_.trumps & kEachSuit : 0;
  }

 private:
  const Rules rules_;
  // For the counting cards of a suit that are in play, and then for each relative rank.
  using ByRelativeRank = std::array<std::array<std::uint8_t, kLaneBits>, 1 << kCountingRanks>;
  ByRelativeRank true_ranks_{}, points_{};
};

}  // namespace winnable::tricks
