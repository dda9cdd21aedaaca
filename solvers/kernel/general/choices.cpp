#include "choices.hpp"

#include <algorithm>

namespace winnable::general {

// Reduction kSafeMoves, as in home.hpp but for any building rule and for two packs. A card is safe
// if whatever could be built on it can go home instead. In suit that is always so. With two packs
// each copy needs a foundation of its own, so only the lower foundation of a suit counts.
bool is_safe(const Table& table, Card card) {
  const Rules& rules = table.rules();
  auto height = [&](int suit) { return table.height(suit, rules.copies - 1); };
  const int rank = rank_of(card), suit = suit_of(card);
  if (height(suit) < rank - 1) return false;
  if (rules.in_suit) return rules.copies == 1 || !rules.either_way;
  if (rules.either_way) return false;
  const int other_colour = std::min(height(suit ^ 2), height(suit ^ 3));
  return (other_colour >= rank - 2 && height(suit ^ 1) >= rank - 3) ||
         (!rules.returns && other_colour >= rank - 1);
}

namespace {

bool is_forced(const Table& table, Move move) {
  // Taking a card from the waste changes which cards later draws of several will show.
  if (move.from == kWaste && table.rules().draw > 1) return false;
  return move.to == kFoundation && is_safe(table, move.card);
}

// Reduction kColumnSymmetry: one space is as good as another, and a whole column gains nothing by
// moving to one.
bool only_renames_columns(const Table& table, Move move) {
  if (move.to >= table.columns() || !table.column(move.to).empty()) return false;
  for (int index = 0; index < move.to; ++index) {
    if (table.column(index).empty()) return true;
  }
  if (move.from >= table.columns()) return false;
  const Cards column = table.column(move.from);
  return column[0] == move.card && std::ranges::count(column, move.card) == 1;
}

}  // namespace

void list_choices(const Table& table, Reductions reductions, MoveList& moves) {
  MoveList legal;
  table.list_moves(legal);
  moves.clear();
  for (Move move : legal) {
    if (reductions.use(kSafeMoves)) {
      if (is_forced(table, move)) {
        moves.clear();
        moves.push_back(move);
        return;
      }
      if (move.from == kFoundation && is_safe(table, move.card)) continue;
    }
    if (reductions.use(kColumnSymmetry) && only_renames_columns(table, move)) continue;
    moves.push_back(move);
  }
}

}  // namespace winnable::general
