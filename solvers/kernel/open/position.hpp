// Reduction kOpenSearch, exact: positions of open games, packed. These are games of one pack, all
// face up, with no stock, where cards move one at a time. A card in play lies where it was dealt,
// on the floor, or on one of its two seats, so two bits a card and the foundations say everything,
// and the order of the columns drops out.
#pragma once

#include <array>

#include "../home.hpp"
#include "../reductions.hpp"
#include "../table.hpp"

namespace winnable::open {

enum Place { kFirstSeat = 1, kSecondSeat = 2, kFloor = 3, kHome = 4 };

using Key = std::array<std::uint64_t, 2>;

struct Position {
  CardSet home;
  CardSet first, second;  // the two bits of each card's Place; neither, where it was dealt
  CardSet tops;           // the uncovered card of each column; follows from the others

  CardSet floor() const { return first & second; }
  CardSet moved() const { return home | first | second; }

  Key key() const {
    const std::uint64_t heights = pack_heights(home);
    return {first | (heights & 0xFF) << kCards, second | (heights >> 8) << kCards};
  }
};

class Deal {
 public:
  static bool suits(const Table& table);
  Deal(const Table& table, Reductions reductions);

  Deal without_returns() const {
    Deal stricter = *this;
    stricter.rules_.returns = false;
    return stricter;
  }

  const Position& start() const { return start_; }
  const Rules& rules() const { return rules_; }
  bool use_at_once() const { return use_at_once_; }
  CardSet pack() const { return pack_; }
  CardSet reserve(const Position& p) const { return reserve_ & ~p.moved(); }
  int spaces(const Position& p) const { return columns_ - count(p.floor()); }
  CardSet space_fillers() const { return rules_.kings_only ? of_rank(rules_.ranks) : pack_; }
  CardSet dealt_on(Card card) const { return dealt_on_[card]; }

  Position unpack(std::span<const std::uint64_t, 2> key) const;

  // The seats of some cards, and the cards that would lie on some seats.
  CardSet seats(Place which, CardSet cards) const {
    if (!rules_.in_suit) return lane_up(which == kFirstSeat ? cards : twins(cards));
    if (which == kFirstSeat) return successors(cards);
    return rules_.either_way ? predecessors(cards) : 0;
  }
  CardSet loads(Place which, CardSet seats) const {
    if (!rules_.in_suit) return lane_down(which == kFirstSeat ? seats : twins(seats));
    if (which == kFirstSeat) return predecessors(seats);
    return rules_.either_way ? successors(seats) : 0;
  }

  // Reduction kSafeMoves. In suit every card is safe: whatever could be built on a card that is
  // home is home too, or next to go there.
  CardSet safe(CardSet home) const {
    if (!safe_moves_) return 0;
    return rules_.in_suit ? pack_ : safe_at_home(home, rules_.returns);
  }

  // The cards that must go home next.
  CardSet forced(const Position& p) const {
    return next_home(p.home) & (p.tops | reserve(p)) & safe(p.home);
  }

  void move(Position& p, Card card, Place to) const {
    const CardSet it = only(card);
    if (p.home & it) {
      p.home ^= it;
    } else if (!(p.moved() & it)) {
      p.tops |= dealt_on_[card];
    } else if (!(p.floor() & it)) {
      p.tops |= seats(p.first & it ? kFirstSeat : kSecondSeat, it);
    }
    p.first = to & kFirstSeat ? p.first | it : p.first & ~it;
    p.second = to & kSecondSeat ? p.second | it : p.second & ~it;
    p.tops |= it;
    if (to == kHome) {
      p.home |= it;
      p.tops ^= it;
    } else if (to != kFloor) {
      p.tops &= ~seats(to, it);
    }
  }

 private:
  Rules rules_;
  bool safe_moves_, use_at_once_;
  int columns_;
  CardSet pack_;
  CardSet reserve_ = 0;
  std::array<CardSet, kCards> dealt_on_{};
  // For each rank and each subset of its cards, what they were dealt on.
  std::array<std::array<CardSet, 16>, kRanks> covered_by_{};
  Position start_{};
};

}  // namespace winnable::open
