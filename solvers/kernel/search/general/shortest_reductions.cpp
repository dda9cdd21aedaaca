#include "search/general/shortest_reductions.hpp"

#include "model/foundations.hpp"

namespace winnable::general {
namespace {

// How many of these cards lie above a lower card of their suit. `below` must hold the cards that
// lie under the first of them, and gains them all.
int count_suit_blockers(Cards cards, CardSet& below) {
  int blockers = 0;
  for (Card card : cards) {
    if (below & suit_up_to(card)) ++blockers;
    below |= only(card);
  }
  return blockers;
}

int count_suit_blockers(Cards pile) {
  CardSet below = 0;
  return count_suit_blockers(pile, below);
}

int moves_to_unblock_column(Cards column, std::size_t face_down, bool single_cards_move) {
  if (single_cards_move) return count_suit_blockers(column);
  CardSet below = 0;
  const int moves = count_suit_blockers(column.first(face_down), below);
  const bool has_face_up_blocker = count_suit_blockers(column.subspan(face_down), below) > 0;
  return has_face_up_blocker ? moves + 1 : moves;
}

}  // namespace

// The heuristic of A*. It must be admissible, since the reported lower bound rests on it.
//
// Claim. No winning line has fewer moves than this returns.
//
// Needs. kRemovalsAreMoves for part 1, kOrdinaryTraits too for part 2, and also kOnePack for parts
//   3 and 4. A game gets the parts whose needs it meets.
//
// Argument. Each part counts moves that every winning line makes, and no move is counted twice.
//   1. Each card that the goal does not let remain leaves play by a move of its own, or each suit
//      does, where suits leave whole.
//   2. A card leaves the stock only by a draw to the waste (kDrawsCommute, kNoAutomaticMoves), so
//      the stock must be drawn to its end. Those draws take no card out of play.
//   3. A suit blocker is a card above a lower one of its suit. That one must reach the foundation
//      first (kStandardFoundations), and has no copy to do so in its place (kOnePack). So the
//      blocker's first move out of its column is not to a foundation. If cards move singly, each
//      blocker has such a move of its own. Where runs move, so has each face-down blocker, since
//      the card under it stays face down until it has gone. But the face-up blockers of a column
//      may all leave in one run, so they count as one.
//   4. A suit blocker in the waste either moves to a column or a cell, or is still there at the
//      next redeal. In the last pass there is no redeal. With a draw of 1, it is then drawn again,
//      by a draw that part 2 has not counted. With a larger draw and a redeal left, one draw may
//      serve several blockers, so they are not counted.
//
// Example. In Klondike with a draw of 1 and one pass:
//
//     t1: <JH> QH | t2: KS | t3: | stock: KH | waste: QC KC | foundations: JC KD TH QS
//
//   Six cards must go to the foundations, one must be drawn, and QH and KC are suit blockers. That
//   makes nine moves, and a win in nine exists.
int moves_needed(const Position& position) {
  const Rules& rules = position.rules();
  if (!position.has(kRemovalsAreMoves)) return 0;
  const int cards_to_remove = std::max(position.cards_to_clear() - rules.most_cards_that_remain, 0);
  if (rules.acceptance == form::Acceptance::kWholeSuit) return cards_to_remove / rules.ranks;
  if (!position.has(kOrdinaryTraits)) return cards_to_remove;

  const int cards_per_draw = rules.cards_per_draw();
  const int stock_size = static_cast<int>(position.stock().size());
  const int draws = (stock_size + cards_per_draw - 1) / cards_per_draw;
  int moves = cards_to_remove + draws;
  if (!position.has(kOnePack)) return moves;

  const bool single_cards_move = position.has(kSingleCardsMove);
  for (int index = 0; index < position.columns(); ++index) {
    moves += moves_to_unblock_column(position.column(index), position.face_down(index),
                                     single_cards_move);
  }
  if (cards_per_draw == 1 || position.redeals() == 0) {
    moves += count_suit_blockers(position.waste());
  }
  return moves;
}

// The moves that A* tries. A reduction that keeps some win may still lose the shortest one.
//
// Claim. Some shortest winning line starts with one of these moves.
//
// Needs. What each reduction of list_pruned_moves needs. Also kOrdinaryTraits for safe moves, and
//   kDrawsCommute for putting draws off.
//
// Argument. The symmetries only rename piles, which keeps a line's length. Where a safe card is
//   forced, the shadow of safe_moves.cpp plays each card to its foundation once, as the line must
//   do at least, and all its other moves are among the line's. So it is no longer. (Without
//   kOrdinaryTraits it may be, as when a refill puts a card out early that must then move again.)
//   A draw can be put off until just before the next move from the waste, which only changes the
//   order of the moves, and a shortest line never draws its way back to the same waste.
//   kWholeRuns and kFreeStock are not used, since they add moves or do not count them.
//
// Example. In the position above, the draw is tried only together with a move of KH, and the two
//   count as two moves. The search still finds a win in nine.
//
// Its MoveList is large, and must not be inlined into each level of a depth-first search.
[[gnu::noinline]] CompoundMoves moves_to_try(const Position& position, Reductions reductions) {
  MoveList single_moves;
  list_pruned_moves(position, reductions, single_moves);
  CompoundMoves moves;
  for (Move move : single_moves) {
    if (move.is_draw_or_redeal() && position.has(kDrawsCommute)) {
      add_moves_from_stock(position, moves);
    } else {
      moves.push_back({move});
    }
  }
  return moves;
}

}  // namespace winnable::general
