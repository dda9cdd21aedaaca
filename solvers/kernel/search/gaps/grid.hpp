// A position of Gaps, Royal or Paganini, whose rules are in layouts/special/gaps.py. These are no
// building games, so they have no normal form and no traits.
//
// There are no aces here. A row behind an ace is a row whose start takes only that suit's lowest
// card. That card is called a two, and the next a three, also in a pack that starts at the six.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/cards.hpp"

namespace winnable::gaps {

// A place is `row * kMostColumns + column`, and a card `suit * kMostRanks + rank`, all from 0. So a
// card's successor has the next number, as has the place where that belongs.
constexpr int kRows = kSuits, kMostRanks = kRanks - 1, kMostColumns = kMostRanks + 1;
constexpr int kMostCards = kSuits * kMostRanks, kMostPlaces = kRows * kMostColumns;
using Place = std::uint8_t;
using PlaceSet = std::uint64_t;
using CardsByPlace = std::array<CardSet, kMostPlaces>;

constexpr std::uint64_t four_bits(int step) {
  return only(0) | only(step) | only(2 * step) | only(3 * step);
}
constexpr CardSet kTwos = four_bits(kMostRanks), kThrees = kTwos << 1;
constexpr PlaceSet kStarts = four_bits(kMostColumns), kSecondPlaces = kStarts << 1;

constexpr int column_of(Place place) { return place % kMostColumns; }
constexpr int home_column(Card card) { return card % kMostRanks; }

// A position as it comes from outside, unchecked.
struct Layout {
  std::vector<std::vector<std::optional<Card>>> rows;
  std::vector<int> suits;                   // of each row, or empty if any two may start any row
  std::vector<std::vector<Card>> shuffles;  // the order of the pack for each redeal that is left
  bool redeals_at_any_time;
};

struct Move {
  Place from, to;
  Card card;
  bool operator==(const Move&) const = default;
};
constexpr Move kRedeal{0, 0, 0};  // no card moves to where it is

// Reduction floating_twos, exact.
//
// Claim. The search need not know which of the twos in the first column lies in which row, until a
//   three moves behind one while that column is full.
//
// Needs. Any two may start any row, and no redeal is left.
//
// Argument. While a row's start is a gap, the twos of the first column can be moved into any order.
//   That is still so just before another two fills the last such gap. So say that these twos float,
//   and call their places and those gaps loose. The only move that depends on their order is that
//   of a three into the second column. So the choice of an order can be put off: the first such
//   move of each three decides in which row its two was put. A new gap at a row's start makes them
//   all float again. real_moves.hpp adds the moves of the twos to a win.
//
// Example. Two rows start `2C --` and `2H 9S`, and a third with a gap. The gap behind 2C takes 3C
//   or 3H, and no move of 2C or 2H is searched.
class Grid {
 public:
  // The place of each card, the twos that float, and the number of redeals that were made.
  using Key = std::array<std::uint64_t, 5>;

  // Throws std::invalid_argument for a layout that is no position. It must outlive the grid.
  Grid(const Layout& layout, bool twos_may_float);

  int ranks() const { return ranks_; }
  CardSet kings() const { return kTwos << (ranks_ - 1); }
  PlaceSet gaps() const { return gaps_; }
  PlaceSet loose_places() const { return loose_; }
  Place place_of(Card card) const { return places_[card]; }
  const Key& key() const { return key_; }
  // The key after a card's move, unless that changes which twos float.
  Key likely_key_after(Move move) const;

  bool has_fixed_suits() const { return !layout_->suits.empty(); }
  bool has_redeal() const { return redeals_made_ < layout_->shuffles.size(); }
  bool redeals_at_any_time() const { return layout_->redeals_at_any_time; }
  bool is_won() const;
  // How many cards lie in order from the row's start on.
  int run_length(int row) const;

  // The cards that may lie here. That is one or none, unless the place is loose.
  CardSet cards_at(Place place) const {
    return loose_ & only(place) ? floating_ : only(cards_[place]) & ~only(kNoCard);
  }
  CardsByPlace cards_by_place() const;
  CardSet successors(CardSet cards) const { return (cards & ~kings()) << 1; }
  // The next lower and the next higher card in the suit of each.
  CardSet neighbours(CardSet cards) const { return successors(cards) | (cards & ~kTwos) >> 1; }
  // The twos with which the row may start.
  CardSet twos_for(Place start) const {
    return has_fixed_suits() ? only(layout_->suits[start / kMostColumns] * kMostRanks) : kTwos;
  }
  // The cards that a gap here would take.
  CardSet cards_for(Place place) const {
    if (kStarts & only(place)) return twos_for(place) & ~floating_;
    return successors(cards_at(place - 1));
  }

  // Whether the move may be part of a line that comes back to this position.
  //
  // Take the lowest card of a suit that moves in such a line. If it were not a two, its predecessor
  // would stay where it is, so it could move only once and never come back. So it is a two, which
  // goes only to row starts and must therefore come from one. By induction, each card that moves
  // stays in its column. Then so does each gap, and one of them is at a row's start all the time.
  bool may_be_undone(Move move) const {
    return (gaps_ & kStarts) && move != kRedeal && column_of(move.from) == column_of(move.to);
  }

  // The move must be legal.
  void play(Move move);

 private:
  static constexpr Card kNoCard = 63;

  void put(Card card, Place place);
  void redeal();
  bool twos_float() const { return twos_may_float_ && !has_fixed_suits() && !has_redeal(); }
  void sort_floating_twos();

  const Layout* layout_;
  Key key_{};
  PlaceSet gaps_ = 0, loose_ = 0;
  CardSet floating_ = 0;
  std::array<Card, kMostPlaces> cards_{};
  std::array<Place, kMostCards> places_{};
  std::uint8_t ranks_, redeals_made_ = 0;
  bool twos_may_float_;
};

}  // namespace winnable::gaps
