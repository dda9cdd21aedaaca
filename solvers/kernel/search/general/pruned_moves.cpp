#include "search/general/pruned_moves.hpp"

#include <algorithm>
#include <bitset>

#include "search/general/lazy_columns.hpp"
#include "search/general/locked_cards.hpp"
#include "search/general/one_refill.hpp"
#include "search/general/only_parents.hpp"
#include "search/general/safe_by_rank.hpp"
#include "search/general/safe_moves.hpp"
#include "search/general/safe_tops.hpp"
#include "search/general/symmetry.hpp"

namespace winnable::general {
namespace {

// Reduction kFreeStock, exact.
//
// Claim. While redeals are unlimited, a draw is made only on the way to a card that is then played.
//   Also, a position counts as the one with all of its talon in the stock if draws lead from that
//   one to its waste. That is so if the waste holds a whole number of draws, or if the stock is
//   empty.
// Needs. kDrawsCommute.
// Argument. A draw changes only which card of the talon shows, so in a winning line it can be put
//   off past every move but one from the waste. All draws then stand just before such a move. The
//   two positions of the second part are won alike, since draws and redeals lead from each to the
//   other at no cost.
// Example. With a draw of 3, `stock: 5C 9D AH 7S` gives two moves at most: one draw and the AH, or
//   two draws and the 7S. After a move from a waste of four cards, the three that are left go back
//   to the stock, since one draw shows the same again.
bool has_free_stock(const Position& position, Reductions reductions) {
  return position.redeals() == Position::kUnlimited && reductions.use<kFreeStock>(position);
}

bool may_refill_a_column(const Position& position) {
  if (position.has(kReserveRefillsColumns)) return !position.reserve().empty();
  return position.rules().column_refill != nullptr;
}

// Reduction kWholeRuns, exact (Blake and Gent, Theorem 4).
//
// Claim. A card that is built on its parent moves to another column only if the parent goes to its
//   foundation at once. A move to a space is exempt while a refill may come: a space that is filled
//   and emptied again is then refilled, so it cannot stand in for a parent.
// Needs. kParentsAreAlike, kRunsAreBuilt, kBuiltRunsMove, kUsualSpaces, kRunsMaySwapParents and
//   kColumnsAreAlike, with kOnePack, kNoCells, kStandardFoundations and kGoalIsMonotone.
// Argument. Such a move covers one parent, or fills a space, and uncovers another parent. Leave it
//   out of a winning line. Whatever the line then builds on the uncovered parent can go to the
//   place that the move would have taken: the two parents take the same cards (kParentsAreAlike),
//   and a space that takes this card takes any card (kUsualSpaces, since a built card is no king).
//   Either parent still moves with all that lies on it (kBuiltRunsMove), and no rule notices what
//   that is (kRunsMaySwapParents). The one move that needs the parent itself uncovered is that to
//   its foundation (kNoCells), so the move that was left out is made just before that.
// Example. With `t1: 9S 8H 7C` and `t2: 9C`, 8H does not go to 9C unless 8S is on its foundation.
//   An 8D that could then have gone to 9S goes to 9C.
//
// Returns the parent that the move uncovers, if it is such a move.
std::optional<Card> parent_uncovered_by(const Position& position, Move move) {
  if (move.from >= position.columns() || move.to >= position.columns()) return std::nullopt;
  if (position.column(move.to).empty() && may_refill_a_column(position)) return std::nullopt;
  const Cards face_up = position.column(move.from).subspan(position.face_down(move.from));
  const auto place = std::ranges::find(face_up, move.card);
  if (place == face_up.begin()) return std::nullopt;
  const Card below = *std::prev(place);
  if (!position.rules().builds(move.card, below)) return std::nullopt;
  return below;
}

bool removes_safe_top(const Position& position, Move move) {
  return move.to == kFoundation &&
         is_safe_top(position.rules(), position.on_foundations(), move.card);
}

// With free redeals, a line could draw for ever and put off the moves that it needs.
bool has_lazy_columns(const Position& position, Reductions reductions) {
  return position.redeals() != Position::kUnlimited && !position.stock().empty() &&
         reductions.use<kLazyColumns>(position);
}

// The draws that are the only move worth trying are made at once, so that no position between them
// is stored. `single_moves` are the position's pruned moves, of which none is safe.
void add_lazy_moves(Position position, Reductions reductions, MoveList& single_moves,
                    CompoundMoves& moves) {
  std::uint16_t draws = 0;
  CardSet cards = cards_that_matter(position);
  for (; !cards && position.stock().size() > std::size_t(position.rules().cards_per_draw());
       ++draws) {
    position.play(kDraw);
    cards = cards_that_matter(position);
  }
  const bool has_safe_move = draws > 0 && list_pruned_moves(position, reductions, single_moves);
  for (Move move : single_moves) {
    if (has_safe_move || move == kDraw || cards & only(move.card)) moves.push_back({move, draws});
  }
}

// Leaves only the first of the moves that passes the test, and returns whether there is one.
template <typename Test>
bool force(CompoundMoves& moves, Test test) {
  const auto forced = std::ranges::find_if(moves, test, &CompoundMove::move);
  if (forced == moves.end()) return false;
  moves = {CompoundMove(*forced)};
  return true;
}

}  // namespace

bool list_pruned_moves(const Position& position, Reductions reductions, MoveList& moves) {
  const Traits traits = position.traits();
  const bool use_safe_moves = reductions.use<kSafeMoves>(traits);
  const bool use_column_symmetry = reductions.use<kColumnSymmetry>(traits);
  const bool use_foundation_symmetry = reductions.use<kFoundationSymmetry>(traits);
  const bool use_safe_tops = reductions.use<kSafeTops>(traits) && position.talon().empty() &&
                             position.has(kStandardFoundations | kAnyPileMoves);
  const bool use_safe_by_rank = reductions.use<kSafeByRank>(traits);
  const bool use_locked_cards = position.rules().unlock && reductions.use<kLockedCards>(traits);
  const bool use_one_refill = reductions.use<kOneRefill>(traits);
  MoveList legal;
  position.list_moves(legal);
  moves.clear();
  for (Move move : legal) {
    if ((use_safe_moves && is_forced(position, move)) ||
        (use_safe_by_rank && is_safe_by_rank(position, move)) ||
        (use_one_refill && plays_from_waste(move)) ||
        (use_safe_tops && removes_safe_top(position, move))) {
      moves.clear();
      moves.push_back(move);
      return true;
    }
    if (use_safe_moves && move.is_return() && is_safe(position, move.card)) continue;
    if (use_column_symmetry && only_renames_columns(position, move)) continue;
    if (use_foundation_symmetry && only_renames_foundations(position, move)) continue;
    if (use_locked_cards && strands_a_locked_card(position, move)) continue;
    if (use_one_refill && repeats_a_refill(move, moves)) continue;
    moves.push_back(move);
  }
  return false;
}

void add_moves_from_stock(const Position& position, CompoundMoves& moves) {
  const CardSet placeable = position.placeable_cards();
  const Cards talon = position.talon();
  std::size_t waste_size = position.waste().size();
  int redeals = position.redeals();
  MoveList from_waste;
  std::bitset<2 * kCards + 1> waste_sizes_met;
  for (std::uint16_t draws = 1; waste_size < talon.size() || redeals-- > 0; ++draws) {
    waste_sizes_met[waste_size] = true;
    waste_size = waste_size_after_draw(position, waste_size);
    if (waste_sizes_met[waste_size]) break;
    if (waste_size == 0 || !(placeable & only(talon[waste_size - 1]))) continue;
    // No other move looks at the talon, so the card has the same targets now as after the draws.
    from_waste.clear();
    position.list_targets(kWaste, talon[waste_size - 1], 1, from_waste);
    for (Move move : from_waste) moves.push_back({move, draws});
  }
}

bool list_compound_moves(const Position& position, Reductions reductions, CompoundMoves& moves) {
  MoveList single_moves;
  const bool has_safe_move = list_pruned_moves(position, reductions, single_moves);
  moves.clear();
  const bool stock_is_free = has_free_stock(position, reductions);
  if (!has_safe_move && has_lazy_columns(position, reductions)) {
    add_lazy_moves(position, reductions, single_moves, moves);
    return false;
  }
  const bool keeps_runs_whole = reductions.use<kWholeRuns>(position);
  for (Move move : single_moves) {
    const auto parent = keeps_runs_whole ? parent_uncovered_by(position, move) : std::nullopt;
    if (stock_is_free && move.is_draw_or_redeal()) {
      add_moves_from_stock(position, moves);
    } else if (!parent) {
      moves.push_back({move});
    } else if (position.fits_foundation(*parent)) {
      moves.push_back({.move = move, .then = Move{move.from, kFoundation, *parent}});
    }
  }
  if (has_safe_move) return true;

  // A free stock that is drawn singly is an open reserve, so moves are forced from there too.
  const bool talon_is_open = stock_is_free && position.rules().cards_per_draw() == 1;
  const auto is_safe_move = [&](Move move) { return is_forced(position, move); };
  const auto is_safe_build = [&](Move move) {
    return builds_on_only_parent(position, move, talon_is_open);
  };
  return (talon_is_open && reductions.use<kSafeMoves>(position) && force(moves, is_safe_move)) ||
         (reductions.use<kOnlyParents>(position) && force(moves, is_safe_build));
}

Position after_compound_move(Position position, const CompoundMove& move, Reductions reductions) {
  move.play(position);
  if (position.waste().empty() || !has_free_stock(position, reductions)) return position;
  const bool is_on_stride = position.waste().size() % position.rules().cards_per_draw() == 0;
  if (is_on_stride || position.stock().empty()) position.rewind();
  return position;
}

}  // namespace winnable::general
