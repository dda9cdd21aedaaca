// Real piles and a player's real moves, under any rules. The tuned searches start from a Table
// and hand their wins back as moves on it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rules.hpp"
#include "small_list.hpp"

namespace winnable {

constexpr int kMostColumns = 20;

// Columns are numbered from 0, and the other piles follow.
using Pile = std::uint8_t;
constexpr Pile kReserve = kMostColumns;
constexpr Pile kFoundation = kReserve + 1;
constexpr Pile kStock = kReserve + 2;
constexpr Pile kWaste = kReserve + 3;
constexpr Pile kCell = kReserve + 4;

struct Move {
  Pile from;
  Pile to;
  Card card;  // the most buried one that moves
  bool operator==(const Move&) const = default;
};
constexpr Move kDraw{kStock, kWaste, 0};
constexpr Move kRedeal{kWaste, kStock, 0};

using Line = std::vector<Move>;
using MoveList = SmallList<Move, 2 * kCards*(kMostColumns + 2)>;
using Cards = std::span<const Card>;

// A position as it comes from outside, unchecked.
struct Layout {
  std::vector<std::vector<Card>> columns;
  std::vector<int> face_down;
  std::vector<Card> reserve, cells, stock, waste, foundations;
  std::optional<int> redeals;  // how many are left, if there is a limit
};

class Table {
 public:
  static constexpr int kUnlimited = 0xFFFF;

  // Throws std::invalid_argument unless the layout holds exactly the pack. `rules` must outlive it.
  Table(const Rules& rules, const Layout& layout);

  const Rules& rules() const { return *rules_; }
  int columns() const { return columns_; }
  Cards column(int index) const { return segment(index); }
  int face_down(int index) const { return face_down_[index]; }
  Cards reserve() const { return segment(columns_); }
  // The waste from the bottom up, then the stock in the order that it is drawn.
  Cards talon() const { return segment(columns_ + 1); }
  Cards waste() const { return talon().first(waste_size_); }
  Cards stock() const { return talon().subspan(waste_size_); }
  Cards cells() const { return segment(columns_ + 2); }  // lowest first
  bool has_free_cell() const { return std::ssize(cells()) < rules_->cells; }
  int redeals() const { return redeals_; }
  // Copy 0 is the suit's higher foundation.
  int height(int suit, int copy = 0) const { return heights_[suit][copy]; }
  int cards_left() const { return starts_[columns_ + 3]; }
  bool won() const { return cards_left() == 0; }

  // For games of one pack.
  CardSet home() const;
  Pile pile_of(Card card) const;

  bool fits_home(Card card) const;
  bool fits_column(Card card, int index) const;
  // The cards that fit some column or foundation, wherever they are.
  CardSet with_a_place() const;
  bool is_legal(Move move) const;
  void list_moves(MoveList& moves) const;
  // Adds the moves of one card that can be picked up, with others on it or `alone`.
  void list_targets(Pile from, Card card, bool alone, MoveList& moves) const;
  // The move must be legal.
  void play(Move move);

  Table after(Move move) const {
    Table next = *this;
    next.play(move);
    return next;
  }
  Move next_turn() const { return stock().empty() ? kRedeal : kDraw; }

  // The cards in play, in an order that draws and redeals do not change.
  template <typename Visit>
  void for_each_card(Visit visit) const {
    for (int at = 0; at < cards_left(); ++at) visit(cards_[at]);
  }
  void rename(const std::array<Card, kCards>& names) {
    for (int at = 0; at < cards_left(); ++at) cards_[at] = names[cards_[at]];
  }

  // Whether all cards lie alike. How many passes are left does not count.
  bool same_cards(const Table& other) const;

  // The position as words that tell it from all others of its game.
  using Key = std::array<std::uint64_t, 18>;
  std::size_t key_words() const;
  Key key(bool ignore_column_order) const;
  void load(std::span<const std::uint64_t> key);

 private:
  Cards segment(int index) const {
    return {cards_.data() + starts_[index], cards_.data() + starts_[index + 1]};
  }
  int depth_of(Card card, int index) const;
  bool is_home_top(Card card) const;
  void erase(int segment, int offset, int size);
  void append(int segment, Cards cards);
  void put_in_cell(Card card);

  const Rules* rules_;
  // All cards in play, in segments: the columns, the reserve, the talon, the cells.
  std::array<Card, 2 * kCards> cards_{};
  std::array<std::uint8_t, kMostColumns + 4> starts_{};
  std::array<std::uint8_t, kMostColumns> face_down_{};
  std::array<std::array<std::uint8_t, 2>, kSuits> heights_{};
  std::uint8_t columns_ = 0;
  std::uint8_t waste_size_ = 0;
  std::uint16_t redeals_ = 0;
};

}  // namespace winnable
