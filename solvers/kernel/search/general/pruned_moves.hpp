// The moves that a search on real piles tries.
#pragma once

#include "model/position.hpp"
#include "search/reductions.hpp"

namespace winnable::general {

// Moves that the search makes as one: some draws and redeals, a move, and perhaps one more.
struct CompoundMove {
  Move move;
  std::uint16_t draws = 0;  // before the move; a redeal counts as one
  std::optional<Move> then = {};

  void play(Position& position, Line* line = nullptr) const {
    auto make = [&](Move next) {
      position.play(next);
      if (line) line->push_back(next);
    };
    for (int draw = 0; draw < draws; ++draw) make(position.draw_or_redeal());
    make(move);
    if (then) make(*then);
  }
};
using CompoundMoves = std::vector<CompoundMove>;

// Lists single moves. If the position can be won, some win starts with one of them. Returns whether
// the list holds only a safe move, beside which no other need be tried.
bool list_pruned_moves(const Position& position, Reductions reductions, MoveList& moves);

// The size of a waste after a draw, or after a redeal if it holds the whole talon.
inline std::size_t waste_size_after_draw(const Position& position, std::size_t waste_size) {
  const std::size_t talon_size = position.talon().size();
  if (waste_size == talon_size) return 0;
  return std::min(waste_size + position.rules().cards_per_draw(), talon_size);
}

// Adds each move of a card that a full round of the stock shows, with the draws that show it. The
// game must have kDrawsCommute.
void add_moves_from_stock(const Position& position, CompoundMoves& moves);

// Lists fewer and longer moves, for a search that needs only some win. Returns whether the list
// holds only a safe move. With free redeals, no move may be left out or forced in a way that
// changes which card a line takes next from the talon: kTalonClasses (prover/continuations.hpp)
// relies on that.
bool list_compound_moves(const Position& position, Reductions reductions, CompoundMoves& moves);

// The position after one of those moves. Where kFreeStock allows it, the waste is put back on the
// stock, so that positions which differ only in that have one key.
Position after_compound_move(Position position, const CompoundMove& move, Reductions reductions);

}  // namespace winnable::general
