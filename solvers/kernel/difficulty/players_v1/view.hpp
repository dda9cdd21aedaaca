// The simulated players' view of a game. It is the only part of this folder that knows the core.
//
// The players are frozen (see skill_levels.hpp), and so is what each function here returns for a
// given game and position: the facts of the rules, the number of each card, the order of piles and
// of moves. How the core stores and orders those is free to change, if view.cpp is changed to suit.
// The facts are therefore read from the normal form, and not from the traits, which may be
// sharpened.
#pragma once

#include <array>
#include <cstdint>

#include "model/position.hpp"

namespace winnable::players {

// What the players know of the rules.
struct Facts {
  explicit Facts(const Position& position);

  int copies = 1;
  int cards_of_each_rank = 4;
  int cells = 0;
  int cards_per_draw = 1;

  bool removes_whole_suits = false;
  bool suits_leave_from_anywhere = false;  // and not only from a column of their own
  bool removes_pairs = false;
  bool foundations_take_next_card = false;
  bool has_standard_foundations = false;
  bool has_numbered_foundations = false;
  bool has_like_suitless_foundations = false;

  bool builds_nothing = false;
  bool builds_in_suit = false;
  bool moves_runs = false;
  bool moves_between_columns = false;
  bool any_card_fills_spaces = false;
  int first_closed_column = 0;

  bool has_grid = false;  // its cards are the reserve
  bool reserve_is_a_pile = false;
  bool reserve_is_unordered = false;
  bool draws_to_waste = false;
  bool draws_to_columns = false;
  bool draws_to_foundation = false;
  bool draws_can_wait = true;
  bool gathers = false;
  bool gathers_in_order = false;
  int redeals_in_special_first_pass = -1;
};

// A card's own number, from 0 to 51. The players go by it, and never by the core's code.
constexpr auto kCardNumbers = [] {
  std::array<std::uint8_t, kCards> numbers{};
  for (int rank = 1; rank <= 13; ++rank) {
    for (int suit = 0; suit < 4; ++suit) {  // clubs, spades, diamonds, hearts
      const int place = rank % 2 == 1 ? suit : suit ^ 2;
      numbers[make_card(rank, suit)] = static_cast<std::uint8_t>(4 * (rank - 1) + place);
    }
  }
  return numbers;
}();

using SortedCards = SmallList<Card, 2 * kCards>;

// A position, for reading and for playing on. The facts must outlive it.
class View {
 public:
  View(const Facts& facts, const Position& position) : facts_(&facts), position_(position) {}

  const Facts& facts() const { return *facts_; }
  // For those who use the players, and not for the players.
  const Position& position() const { return position_; }

  int columns() const { return position_.columns(); }
  Cards column(int index) const { return position_.column(index); }
  int face_down(int index) const { return position_.face_down(index); }
  // The waste from the bottom up, then the stock in the order that it is drawn.
  Cards talon() const { return position_.talon(); }
  int stock_size() const { return static_cast<int>(position_.stock().size()); }
  int waste_size() const { return static_cast<int>(position_.waste().size()); }
  // From the bottom up, or by number if it is unordered.
  SortedCards reserve() const;
  // By number.
  SortedCards cells() const;
  int cards_left() const { return position_.cards_left(); }
  bool won() const { return position_.won(); }

  bool has_free_redeals() const { return position_.redeals() == Position::kUnlimited; }
  int redeals() const { return has_free_redeals() ? 0xFFFF : position_.redeals(); }
  bool will_gather() const { return facts_->gathers && redeals() > 0; }
  // So many columns, from the first, look alike to a player.
  int alike_columns() const;

  // For standard foundations. Copy 0 is the suit's higher one.
  int height(int suit, int copy) const { return position_.height(suit, copy); }
  // For numbered foundations: 0 if it is empty or not there, or else its top card's number plus 1.
  int top_of(int foundation) const;
  // The cards that some foundation takes next.
  CardSet wanted() const { return position_.wanted(); }
  bool builds(Card card, Card parent) const { return position_.rules().builds(card, parent); }
  bool carries(Card lower, Card upper) const { return position_.rules().carries(lower, upper); }

  // In this order: from the columns, each from its top down; from the waste, the reserve, the cells
  // and the foundations, each by the cards' numbers; the draw or the redeal. One card goes to the
  // foundations, to the columns and to a cell, in that order, and its partners come by number.
  void list_moves(MoveList& moves) const;
  // The moves of the waste's top card, in the same order. `placeable` spares work for cards that
  // cannot move.
  void list_waste_moves(CardSet placeable, MoveList& moves) const;
  CardSet placeable_cards() const { return position_.placeable_cards(); }

  Move draw_or_redeal() const { return stock_size() > 0 ? kDraw : kRedeal; }
  bool is_legal(Move move) const { return position_.is_legal(move); }
  void play(Move move) { position_.play(move); }
  View after(Move move) const {
    View next = *this;
    next.play(move);
    return next;
  }

 private:
  void sort(MoveList& moves) const;

  const Facts* facts_;
  Position position_;
};

}  // namespace winnable::players
