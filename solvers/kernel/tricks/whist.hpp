// The `Game` of search.hpp for games like Whist: two partnerships, no duty but to follow suit, and
// a point for each trick. This is the double dummy of bridge.
#pragma once

#include <optional>

#include "tricks/bounds_table.hpp"
#include "tricks/quick_tricks.hpp"
#include "tricks/rules.hpp"
#include "tricks/whist_order.hpp"

namespace winnable::tricks {

class Whist {
 public:
  static constexpr int kSeats = 4;
  static constexpr std::size_t kKeyWords = 1;

  static bool applies_to(const Rules& rules) {
    const bool has_partners = rules.our_seats == 0b0101 || rules.our_seats == 0b1010;
    const bool counts_only_tricks = rules.trick_points == 1 &&
                                    rules.rank_points == decltype(rules.rank_points){} &&
                                    rules.marriage_points == decltype(rules.marriage_points){};
    return rules.seats == kSeats && has_partners && counts_only_tricks && !rules.must_trump &&
           !rules.ace_frees;
  }

  explicit Whist(const Rules& rules) : trumps_(rules.trumps), our_seats_(rules.our_seats) {}

  static constexpr int seats() { return kSeats; }
  Cards trumps() const { return trumps_; }
  bool is_ours(int seat) const { return our_seats_ >> seat & 1; }
  static void set_stake(Position<kSeats>& position, Cards) { position.stake = position.tricks; }

  // No card is worth points or is special, so only ranks matter.
  static constexpr bool kCardsCount = false;
  static Worth worth(const Position<kSeats>&, Cards) { return 0; }
  static Dominated dominated(const Position<kSeats>&, const Trick&, Cards) { return {}; }
  static void count_won_cards(const Position<kSeats>&, const Trick&, int, Bound&) {}

  static Cards legal(const Position<kSeats>& position, const Trick& trick, int seat) {
    const Cards hand = position.hands[seat];
    return hand & trick.led_suit ? hand & trick.led_suit : hand;
  }

  // Takes the trick out of the stake, and returns our points from it.
  int settle(const Trick& trick, Position<kSeats>& position) const {
    --position.stake;
    return is_ours(trick.winner);
  }

  // The leader takes the place of one length, which follows from the others.
  static std::array<std::uint64_t, kKeyWords> key(const Position<kSeats>& position, const auto&) {
    return {(position.lengths[0] & ~Cards{15}) | position.leader};
  }

  std::optional<Bound> cut_off(const Position<kSeats>& position, int need) const {
    const int their_need = position.tricks - need + 1;
    const bool we_lead = is_ours(position.leader);
    const auto ours = [](Bound won) { return won; };
    const auto theirs = [&](Bound won) { return Bound{position.tricks - won.value, won.relevant}; };

    const int leaders_need = we_lead ? need : their_need;
    const Bound quick = quick_tricks(position, trumps_, leaders_need);
    if (quick.value >= leaders_need) return we_lead ? ours(quick) : theirs(quick);
    const int others_need = we_lead ? their_need : need;
    const Bound later = later_tricks(position, trumps_, others_need);
    if (later.value >= others_need) return we_lead ? theirs(later) : ours(later);
    return std::nullopt;
  }

  void order(const Position<kSeats>& position, const Trick& trick, Cards cards,
             MoveList& moves) const {
    order_for_whist(position, trick, trumps_, cards, moves);
  }

 private:
  Cards trumps_;
  unsigned our_seats_;
};

}  // namespace winnable::tricks
