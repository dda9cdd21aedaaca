// A position with real piles, and a player's real moves, under any rules. The packed searches start
// from a Position and hand their wins back as moves on it.
//
// position.cpp has the piles and their key, move_generator.cpp says which moves are legal,
// make_move.cpp plays them, pairs.cpp does both for cards that leave in pairs, unseen_cards.cpp
// turns up cards that are kUnseen, and invariants.cpp says what a position must be like.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "model/moves.hpp"
#include "model/rules.hpp"

namespace winnable {

using Cards = std::span<const Card>;

inline CardSet set_of(Cards cards) {
  CardSet set = 0;
  for (Card card : cards) set |= only(card);
  return set;
}

// A position as it comes from outside, unchecked.
struct Layout {
  std::vector<std::vector<Card>> columns;
  std::vector<int> face_down;
  std::vector<Card> reserve, cells, stock, waste;
  std::vector<std::optional<Card>> foundations;
  std::optional<int> redeals;  // how many are left, if there is a limit
};

// Throws std::invalid_argument unless the layout has the shape that a Position can be made from.
void check_shape(const Rules& rules, const Layout& layout);

class Position {
 public:
  static constexpr int kUnlimited = 0xFFFF;
  using Tops = std::array<Top, kMostFoundations>;

  // Throws std::invalid_argument unless the layout suits the rules, which must outlive it.
  Position(const Rules& rules, const Layout& layout);

  const Rules& rules() const { return *rules_; }
  int columns() const { return columns_; }
  Cards column(int index) const { return segment(index); }
  int face_down(int index) const { return face_down_[index]; }
  // In a game with a grid, its cards in the order of their places.
  Cards reserve() const { return segment(reserve_segment()); }
  // The waste from the bottom up, then the stock in the order that it is drawn.
  Cards talon() const { return segment(talon_segment()); }
  Cards waste() const { return talon().first(waste_size_); }
  Cards stock() const { return talon().subspan(waste_size_); }
  Cards cells() const { return segment(cells_segment()); }  // lowest first
  bool has_free_cell() const { return std::ssize(cells()) < rules_->cells; }
  int redeals() const { return redeals_; }
  const Tops& tops() const { return tops_; }
  // For standard foundations. Copy 0 is the suit's higher one.
  int height(int suit, int copy = 0) const {
    const Top top = tops_[suit * rules_->copies + copy];
    return (top + kSuits - 1) / kSuits;  // the rank of its card, or 0 for none
  }
  int cards_left() const { return starts_[segments()]; }
  bool is_locked(std::size_t foundation) const;
  int cards_locked() const;
  template <typename Visit>
  void for_each_locked_card(Visit visit) const {
    const std::vector<std::optional<Card>>& locked = rules_->fixed.locked;
    for (std::size_t number = 0; number < locked.size(); ++number) {
      if (is_locked(number)) visit(*locked[number]);
    }
  }
  // The cards of which some copy is in play. A card that is still locked does not count.
  CardSet cards_in_play() const { return set_of(Cards(cards_).first(cards_left())); }
  // The cards in play, without the talon if the goal lets that remain.
  int cards_to_clear() const {
    return cards_left() - (rules_->talon_may_remain ? static_cast<int>(talon().size()) : 0);
  }
  bool won() const;
  // How many more cards must leave play, at least, to meet the lesser goal of the rules.
  int cards_short_of_goal() const;

  // For standard foundations: the cards of which every copy is there.
  CardSet on_foundations() const;
  // For games of one pack.
  Pile pile_of(Card card) const;
  bool will_gather() const { return rules_->gather && redeals_ > 0; }
  bool gathers_freely() const { return rules_->gather && redeals_ == kUnlimited; }

  // The traits that the game has from here on.
  Traits traits() const { return rules_->by_stage[stage().index()].traits; }
  bool has(Traits needed) const { return (traits() & needed) == needed; }
  // How many columns, counted from the first, could change places without any rule noticing.
  int alike_columns() const { return rules_->by_stage[stage().index()].alike_columns; }

  // The cards that some foundation takes next.
  CardSet wanted() const;
  bool fits_foundation(Card card) const { return wanted() & only(card); }
  // The cards that might fit somewhere, wherever they are.
  CardSet placeable_cards() const;
  bool is_legal(Move move) const;
  void list_moves(MoveList& moves) const;
  // Adds the moves of one card that can be picked up, with `size` - 1 others on it.
  void list_targets(Pile from, Card card, int size, MoveList& moves) const;
  // The move must be legal.
  void play(Move move);

  Position after(Move move) const {
    Position next = *this;
    next.play(move);
    return next;
  }
  Move draw_or_redeal() const { return stock().empty() ? kRedeal : kDraw; }
  // Puts the waste back on the stock at no cost.
  void rewind() { waste_size_ = 0; }

  // The talon must be empty, and the rules those of `Rules::with_reserve_as_stock`.
  Position with_reserve_as_stock(const Rules& rules) const {
    Position position = *this;
    position.rules_ = &rules;
    position.starts_[talon_segment()] = starts_[reserve_segment()];
    position.redeals_ = kUnlimited;
    return position;
  }

  // The same position under rules that differ only in their goal.
  Position with_goal_of(const Rules& rules) const {
    Position position = *this;
    position.rules_ = &rules;
    return position;
  }

  // The cards in play, in an order that draws and redeals of a waste do not change.
  template <typename Visit>
  void for_each_card(Visit visit) const {
    for (int at = 0; at < cards_left(); ++at) visit(cards_[at]);
  }

  // Whether any card is kUnseen, or a shuffle will make it so. No search for a verdict takes such a
  // position.
  bool has_unseen_cards() const;
  // Whether a card that is kUnseen lies open. No move can be listed until it has been named.
  bool shows_unseen_card() const;
  void name_shown_cards(const std::function<Card()>& next_card);
  // The position with `names` in place of its unseen cards, in the order of `for_each_card`.
  Position with_unseen_named(Cards names) const;
  // The same position under rules that differ only in the cards of the grid.
  Position with_grid_of(const Rules& rules) const;

  // Whether every card lies in the same place in both. The numbers of redeals must be equal too,
  // but only if the passes differ by more than their number (Rules::passes_differ).
  bool same_cards(const Position& other) const;

  // What is wrong with the position, or null. A debug build asks after every move.
  const char* broken_invariant() const;

  // The position as words that tell it from all others of its game.
  using Key = std::array<std::uint64_t, 19>;
  std::size_t key_words() const;
  Key key(bool ignore_column_order) const;
  void load(std::span<const std::uint64_t> key);

 private:
  Cards segment(int index) const {
    return {cards_.data() + starts_[index], cards_.data() + starts_[index + 1]};
  }
  int reserve_segment() const { return columns_; }
  int talon_segment() const { return columns_ + 1; }
  int cells_segment() const { return columns_ + 2; }
  int segments() const { return columns_ + 3; }
  void erase(int segment, int offset, int size);
  // Takes off all cards of the column from this depth up, and turns up the one that is then on top.
  void cut_column(int index, int depth) {
    erase(index, depth, static_cast<int>(column(index).size()) - depth);
    if (depth > 0 && depth == face_down_[index]) --face_down_[index];
  }
  void append(int segment, Cards cards);
  void insert_sorted(int segment, Card card);
  void sort_foundations();

  bool first_pass_is_over() const { return redeals_ + 1 != rules_->passes; }
  Stage stage() const {
    return {.talon_is_empty = talon().empty(),
            .is_last_pass = redeals_ == 0,
            .first_pass_is_over = first_pass_is_over(),
            .direction_is_fixed = rules_->fixes_direction && std::ranges::count(tops_, kShut) > 0};
  }

  template <typename Visit>
  void for_each_open_pile(Visit visit) const;

  int longest_run(int index) const;
  CardSet exposed_reserve() const;
  bool shows(Pile pile, Card card, CardSet partner) const;
  bool may_remove_pair(Move move) const;
  void list_pairs(MoveList& moves) const;
  bool has_move_that_counts() const;
  int size_picked_up(Move move) const;
  bool holds(const form::Guard& guard, Pile target) const;
  bool all_hold(const form::Guards& guards, Pile target = kStock) const;
  bool transfer_allows(Move move, int size) const;
  bool column_takes(Move move, int size) const;
  bool foundation_takes(Move move, int size) const;
  bool ends_in_whole_suit(int index) const;
  bool cell_takes(Move move, int size) const;
  void list_targets(Pile from, Card card, int size, bool is_wanted, form::Numbers columns,
                    MoveList& moves) const;
  void list_lower_copies(Pile from, MoveList& moves) const;
  void list_card_moves(MoveList& moves) const;
  bool may_draw() const;
  bool may_redeal() const;

  void transfer(Move move);
  void remove_pair(Move move);
  void remove_finished_suits(int index);
  void remove_finished_suits();
  void put_on_foundation(Move move);
  std::optional<Card> take_refill(const form::Refill& refill);
  Card take_from_stock();
  void draw();
  void redeal();
  void gather(const form::Gather& gather);
  void close_up(const form::Gather& gather, Cards pack);

  const Rules* rules_;
  // All cards in play, in segments: the columns, the reserve, the talon, the cells.
  std::array<Card, 2 * kCards> cards_{};
  std::array<std::uint8_t, kMostColumns + 4> starts_{};
  std::array<std::uint8_t, kMostColumns> face_down_{};
  Tops tops_{};  // of foundations that are alike, the highest first
  std::uint8_t columns_ = 0;
  std::uint8_t waste_size_ = 0;
  std::uint16_t redeals_ = 0;
};

}  // namespace winnable
