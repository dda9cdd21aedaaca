// The `Game` of search.hpp for any trick game. It is made for those in which cards are worth
// points.
#pragma once

#include <optional>

#include "tricks/bounds_table.hpp"
#include "tricks/moves.hpp"
#include "tricks/points_order.hpp"
#include "tricks/points_rules.hpp"
#include "tricks/quick_points.hpp"

namespace winnable::tricks {

// For each set of counting cards in a suit, by their true ranks: its lane of a Worth.
inline constexpr auto kWorths = [] {
  std::array<Holding, 1 << kCountingRanks> worths{};
  for (Holding ranks = 0; ranks < worths.size(); ++ranks) {
    int first_bit = 0, bits = kCountingRanks;
    for (Holding left = ranks; left; left &= left - 1) {
      worths[ranks] |= top_ranks(kCountingRanks - highest(left)) << first_bit;
      first_bit += bits--;
    }
  }
  return worths;
}();

template <int kMost>
class Points : public PointsRules<kMost> {
 public:
  static constexpr int kSeats = kMost;
  static constexpr bool kCardsCount = true;
  static constexpr std::size_t kLengthWords = (kSeats + 3) / 4;
  static constexpr std::size_t kKeyWords = kLengthWords + (kSeats <= 4 ? 1 : 2);

  using PointsRules<kSeats>::PointsRules;

  // A key starts with the lengths and the leader, as in Whist. Each lane of the next word has the
  // special cards, two bits of their owners, and whether the suit's marriage is open.
  std::array<std::uint64_t, kKeyWords> key(const Position<kSeats>& position,
                                           const auto& owners) const {
    std::array<std::uint64_t, kKeyWords> key{};
    std::ranges::copy(position.lengths, key.begin());
    key[0] = (key[0] & ~Cards{15}) | position.leader;
    const Cards special = position.special;
    key[kLengthWords] = special;
    for (unsigned open = position.marriages; open; open &= open - 1) {
      key[kLengthWords] |= in_suit(1U << (kLaneBits - 1), highest(open));
    }
    for (std::size_t bit = 0; bit < owners.size(); ++bit) {
      key[kLengthWords + bit / 2] |= (owners[bit] & special) << (kCountingRanks * (1 + bit % 2));
    }
    return key;
  }

  // The worth of `tops`, which are some top cards of each suit.
  static Worth worth(const Position<kSeats>& position, Cards tops) {
    // The bits of a lane that belong to its top cards, by how many those are.
    constexpr std::array<Holding, kCountingRanks + 1> kBits{0, 0x1F, 0x1FF, 0xFFF, 0x3FFF, 0x7FFF};
    Worth worth = 0;
    for (int suit = 0; suit < kSuits; ++suit) {
      const Holding bits = kBits[count(holding(tops, suit) & top_ranks(kCountingRanks))];
      worth |= in_suit(kWorths[holding(position.true_counting, suit)] & bits, suit);
    }
    return worth;
  }

  // Called when the side that the bound favours has won the trick. A card whose points it can spare
  // is taken out of the bound, so that the card need not become relevant.
  void count_won_cards(const Position<kSeats>& position, const Trick& trick, int need,
                       Bound& bound) const {
    const bool is_ours = bound.value >= need;
    const Cards counted = trick.cards & position.counting;
    for (Cards left = counted & ~bound.relevant; left; left &= ~bound.relevant) {
      const Card card = lowest(left);
      const int points = this->points_of(position, card);
      const int without = is_ours ? bound.value - points : bound.value + points;
      if ((without >= need) == is_ours) {
        bound.value = without;
        left ^= only(card);
      } else {
        bound.relevant |= down_to(card);
      }
    }
  }

  std::optional<Bound> cut_off(const Position<kSeats>& position, int need) const {
    const Bound ours = quick_points(*this, position, true, need);
    if (ours.value >= need) return ours;
    const int their_need = position.stake - need + 1;
    const Bound theirs = quick_points(*this, position, false, their_need);
    if (theirs.value >= their_need) return Bound{position.stake - theirs.value, theirs.relevant};
    return std::nullopt;
  }

  void order(const Position<kSeats>& position, const Trick& trick, Cards cards,
             MoveList& moves) const {
    order_for_points(*this, position, trick, cards, moves);
  }

  // Claim. Take two cards of one hand that are neighbours in rank. If the seat's side is sure to
  // win the trick, only the one with more points need be tried. If it is sure to lose the trick,
  // only the one with fewer.
  //
  // Needs. Neither card is special, and no rank is worth less than a lower one.
  //
  // Argument. The two cards win the same tricks, so whatever follows one can follow the other, with
  // the two exchanged. Only the difference of their points moves between this trick and a later
  // one, and it cannot do better than in a trick that is won, or worse than in one that is lost.
  Dominated dominated(const Position<kSeats>& position, const Trick& trick, Cards ordinary) const {
    const Cards counting = position.counting;
    Cards pairs = ordinary & ordinary >> 1 & counting;
    Dominated found;
    if (!pairs) return found;
    const bool side_leads = this->is_ours(trick.winner) == this->is_ours(trick.to_play);
    Reach reach;
    if (trick.size > 0) reach = this->reach_in(position, trick, trick.led_suit);
    for (; pairs; pairs &= pairs - 1) {
      const Card higher = highest(pairs);
      // A plain lower card stands for the whole sequence that it starts.
      Cards lower = only(higher + 1);
      while (const Cards more = (lower & ~counting) << 1 & ordinary & ~lower) lower |= more;
      const Cards led_suit = trick.size > 0 ? trick.led_suit : whole_suit(suit_of(higher));
      if (trick.size == 0) reach = this->reach_in(position, trick, led_suit);
      const int strength = strength_of(higher, led_suit, this->trumps());
      const bool takes_over = strength > trick.winning_strength;
      const int best = std::max(strength, trick.winning_strength);
      if (takes_over || side_leads) {
        if (best < reach.opponents) continue;
        found.cards |= lower;
      } else {
        if (best < reach.partners) continue;
        found.cards |= only(higher);
      }
      found.higher |= only(higher);
      found.compared |= down_to(lowest(lower));
      if (!takes_over) found.compared |= down_to(trick.winning_card);
    }
    return found;
  }
};

}  // namespace winnable::tricks
