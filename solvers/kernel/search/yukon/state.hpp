// Reduction kYukonSearch, exact: the packed state of Yukon, Russian Solitaire and Scorpion, in
// which any face-up card moves with all that lie on it.
//
// Claim. Two bits for each card, and the places where the stock's cards fall, are enough to tell
//   whether a position is won.
//
// Needs. kYukonTraits: one pack, any pile moves, cards build down, only kings fill spaces, and
//   nothing else happens but moves to the foundations and one deal. A card has at most two parents,
//   and the position has no reserve and at most three cards in the stock (can_pack).
//
// Argument. A move changes what one card lies on, since those that it carries stay on the same
//   cards. So each card lies as it was dealt, on its first parent, on its second, or on a
//   foundation. For a king, the table takes the place of the first parent. A card is face down
//   while the card that was dealt on it has not moved. That tells what each column holds, but not
//   which column it is.
//
//   No rule looks at a column's number except the deal (kOnlyMovesAndDeals). Before the deal, the
//   key therefore says which king has been put in each column that will get a card. After the deal,
//   it says what those cards fell on, for as long as they lie there.
//
// Example. In Russian Solitaire, `t1: <2C> 7H KD | t2: 8H` becomes `t1: 2C | t2: 8H 7H KD` when one
//   bit is set, that of 7H.
#pragma once

#include <array>

#include "model/position.hpp"

namespace winnable::yukon {

constexpr int kMostStock = 3;

// In place of the card that another lies on.
constexpr Card kOnTable = kCards;

using Key = std::array<std::uint64_t, 2>;

struct State {
  // A card in neither set lies as it was dealt, and one in both is on its foundation.
  CardSet on_first, on_second;
  bool is_dealt;
  // For each card of the stock. Before the deal: the king that was put in its column, if any. After
  // the deal: what it fell on, while it lies there. Otherwise kOnTable.
  std::array<Card, kMostStock> marks;

  CardSet moved() const { return on_first | on_second; }
  CardSet gone() const { return on_first & on_second; }

  std::uint64_t packed_marks() const;
  Key key() const;
  static State from_key(std::span<const std::uint64_t, 2> key);
};

// A move of a card onto a parent, into a space or to a foundation, or else the deal.
struct Step {
  enum Kind : std::uint8_t { kOntoParent, kIntoSpace, kToFoundation, kDeal };
  Kind kind;
  Card card;
  Card target;  // the parent, or a column that the stock will reach, or kOnTable for any other
};

// What never changes in the search from one position.
class Deal {
 public:
  static bool can_pack(const Position& position);
  explicit Deal(const Position& start);

  const Rules& rules() const { return start_.rules(); }
  const State& first_state() const { return first_state_; }
  int columns() const { return start_.columns(); }
  Cards stock() const { return start_.stock(); }
  // The card at the bottom of a column as it was dealt, or kOnTable.
  Card bottom(int index) const {
    return start_.column(index).empty() ? kOnTable : start_.column(index)[0];
  }
  CardSet parents(Card card) const { return parents_[card]; }
  CardSet kings() const { return of_rank(rules().ranks); }

  // What the card lies on while it is as dealt.
  Card dealt_on(const State& state, Card card) const {
    return stock_set_ & only(card) ? state.marks[dealt_on_[card]] : dealt_on_[card];
  }
  // The cards of the columns.
  CardSet in_columns(const State& state) const {
    return rules().pack() & ~state.gone() & ~(state.is_dealt ? 0 : stock_set_);
  }
  CardSet face_down(const State& state) const {
    CardSet cards = 0;
    for (Card card : Each{on_face_down_ & ~state.moved()}) cards |= only(dealt_on_[card]);
    return cards;
  }
  // The cards that were dealt on a face-down card.
  CardSet on_face_down() const { return on_face_down_; }

  // The state in which the card lies on that parent, or on the table if it is a king.
  State with_card_on(State state, Card card, Card parent) const;
  State with_cards_gone(State state, CardSet cards) const;

  // The move that a step stands for, in the real position.
  Move move_of(const Position& position, Step step) const;

 private:
  State without_marks_of(State state, CardSet cards) const;

  const Position& start_;
  State first_state_{};
  std::array<Card, kCards> dealt_on_{};  // for a card of the stock, its place there
  std::array<CardSet, kCards> parents_{};
  CardSet stock_set_, on_face_down_ = 0;
};

}  // namespace winnable::yukon
