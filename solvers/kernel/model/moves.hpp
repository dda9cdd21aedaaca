// Piles and moves, as a player names them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/cards.hpp"
#include "support/small_list.hpp"

namespace winnable {

constexpr int kMostColumns = 20;
constexpr int kMostCells = 10;
constexpr int kMostFoundations = 16;
constexpr int kMostDraw = 7;

// Columns are numbered from 0, and the other piles follow. Numbered foundations come last. A game
// with a grid has no reserve, so the grid's cards are kept as the reserve, and move from kReserve.
using Pile = std::uint8_t;
constexpr Pile kReserve = kMostColumns;
constexpr Pile kStock = kReserve + 1;
constexpr Pile kWaste = kReserve + 2;
constexpr Pile kCell = kReserve + 3;
constexpr Pile kFoundation = kReserve + 4;
constexpr Pile kFirstNumbered = kFoundation + 1;
constexpr int kPiles = kFirstNumbered + kMostFoundations;

struct Move {
  Pile from;
  Pile to;
  Card card;  // the most buried one that moves
  // In a pair, the second card plus 1. In a move to a column, how many like cards lie on the card.
  std::uint8_t detail;

  // It leaves the fields unset, or else each MoveList would start by clearing all of its room.
  Move() = default;
  constexpr Move(Pile from, Pile to, Card card, std::uint8_t detail = 0)
      : from(from), to(to), card(card), detail(detail) {}

  bool operator==(const Move&) const = default;
  bool goes_to_foundation() const { return to >= kFoundation; }
  bool is_return() const { return from >= kFoundation; }
  bool is_draw_or_redeal() const { return to == kWaste || to == kStock; }
  bool is_pair() const { return detail != 0 && to >= kMostColumns; }
  Card partner() const { return detail - 1; }
  int like_cards_carried() const { return to < kMostColumns ? detail : 0; }
};

// Of two partners, a listed move names the higher first, and of equal ranks the later suit.
constexpr bool is_named_first(Card card, Card partner) {
  if (rank_of(card) == rank_of(partner)) return suit_of(card) > suit_of(partner);
  return rank_of(card) > rank_of(partner);
}

constexpr Move pair_move(Pile from, Card card, Card partner) {
  return {from, kFoundation, card, static_cast<std::uint8_t>(partner + 1)};
}

// Where in its column the card of a legal move lies, from 0 at the bottom.
inline int depth_of(Move move, std::span<const Card> column) {
  int like_cards_to_pass = move.like_cards_carried();
  for (int depth = static_cast<int>(column.size()) - 1;; --depth) {
    if (column[depth] != move.card) continue;
    if (like_cards_to_pass == 0) return depth;
    --like_cards_to_pass;
  }
}

constexpr Move kDraw{kStock, kWaste, 0};
constexpr Move kRedeal{kWaste, kStock, 0};

using Line = std::vector<Move>;
using MoveList = SmallList<Move, 2 * kCards*(kMostColumns + kMostFoundations + 2)>;

}  // namespace winnable
