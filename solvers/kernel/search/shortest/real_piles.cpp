#include "search/shortest/real_piles.hpp"

#include "model/column_order.hpp"
#include "model/foundations.hpp"
#include "search/shortest/run_moves.hpp"

namespace winnable::shortest {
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

// Each card that leaves play takes a move, or each suit does, or each two cards.
int moves_to_remove(const Position& position, int cards) {
  const Rules& rules = position.rules();
  if (position.has(kRemovalsAreMoves)) {
    return position.has(kSuitsLeaveWhole) ? (cards + rules.ranks - 1) / rules.ranks : cards;
  }
  return position.has(kCardsLeaveInPairs | kNoAutomaticMoves) ? (cards + 1) / 2 : 0;
}

int draws_to_end_of_stock(const Position& position) {
  const Rules& rules = position.rules();
  if (rules.column_refill || rules.reserve_refill || rules.set_aside) return 0;
  const int piles = rules.draws_to(form::Group::kTableau) ? position.columns() : 1;
  const int cards_per_draw = piles * rules.cards_per_draw();
  return (static_cast<int>(position.stock().size()) + cards_per_draw - 1) / cards_per_draw;
}

int moves_to_join_suits(const Position& position) {
  int moves = 0;
  for (int index = 0; index < position.columns(); ++index) {
    CardSet fitting = 0;
    for (Card card : position.column(index)) {
      if (only(card) != fitting && rank_of(card) < position.rules().ranks) ++moves;
      fitting = previous_in_suit(only(card));
    }
  }
  return moves;
}

bool is_run_move(const Position& position, Move move) {
  if (move.from >= position.columns()) return false;
  return position.column(move.from).back() != move.card || move.like_cards_carried() > 0;
}

void add_run_moves(const Position& position, general::CompoundMoves& steps) {
  const Rules& rules = position.rules();
  for (Pile from = 0; from < position.columns(); ++from) {
    const Cards face_up = position.column(from).subspan(position.face_down(from));
    for (int head = static_cast<int>(face_up.size()) - 2; head >= 0; --head) {
      const Card card = face_up[head];
      // A move names the upper of two like cards.
      if (!rules.builds(face_up[head + 1], card) ||
          set_of(face_up.subspan(head + 1)) & only(card)) {
        break;
      }
      for (Pile to = 0; to < position.columns(); ++to) {
        const Cards target = position.column(to);
        const bool fits = to != from && (target.empty() || rules.builds(card, target.back()));
        if (fits && carry_run(position, {from, to, card})) steps.push_back({{from, to, card}});
      }
    }
  }
}

}  // namespace

RealPilesSpace::RealPilesSpace(const Position& position, Task task, Budget&)
    : start_(position),
      task_(task),
      counts_runs_(task.counting == Counting::kRuns),
      heuristic_(position, general::weights_for(position)) {}

// Reduction kLengthBounds, exact for lengths: the heuristic of A*. It must be admissible, since the
// reported lower bound rests on it. The packed spaces have heuristics of their own, which are made
// of the same parts.
//
// Claim. No winning line has fewer moves than this returns.
//
// Needs. For each part, the traits that it names. All but the first also need kGoalIsAllCards and
//   kCardsMoveWhereTheyFit. A game gets the parts whose needs it meets.
//
// Argument. Each part counts moves that every winning line makes, and no move is counted twice.
//   1. Each card that the goal does not let remain leaves play by a move of its own, or each suit
//      does, where suits leave whole (kRemovalsAreMoves). A pair takes two cards.
//   2. Unless a trigger takes cards from the stock, that must be drawn to its end. Those draws are
//      none of the other parts' moves.
//   3. Where suits leave whole, each card below a king must come to lie on the next of its suit.
//      What it lies on changes only with a move of which it is the most buried card.
//   4. A suit blocker is a card above a lower one of its suit. That one must reach the foundation
//      first (kStandardFoundations), and has no copy to do so in its place (kOnePack). So the
//      blocker's first move out of its column is not to a foundation. If cards move singly, each
//      blocker has such a move of its own. Where runs move, so has each face-down blocker, since
//      the card under it stays face down until it has gone. But the face-up blockers of a column
//      may all leave in one run, so they count as one.
//   5. A suit blocker in the waste either moves to a column or a cell (kOrdinaryTraits), or is
//      still there at the next redeal. In the last pass there is no redeal. With a draw of 1, it is
//      then drawn again, by a draw that part 2 has not counted. With a larger draw and a redeal
//      left, one draw may serve several blockers, so they are not counted.
//
// Example. In Klondike with a draw of 1 and one pass:
//
//     t1: <JH> QH | t2: KS | t3: | stock: KH | waste: QC KC | foundations: JC KD TH QS
//
//   Six cards must go to the foundations, one must be drawn, and QH and KC are suit blockers. That
//   makes nine moves, and a win in nine exists.
int RealPilesSpace::moves_needed(const Position& position) const {
  const Rules& rules = position.rules();
  if (!task_.reductions.use<kLengthBounds>(position)) return 0;
  if (rules.lesser_goal) return moves_to_remove(position, position.cards_short_of_goal());
  const int cards_to_remove = std::max(position.cards_to_clear() - rules.most_cards_that_remain, 0);
  int moves = moves_to_remove(position, cards_to_remove);
  if (!position.has(kGoalIsAllCards | kCardsMoveWhereTheyFit)) return moves;
  moves += draws_to_end_of_stock(position);
  if (position.has(kSuitsLeaveWhole)) return moves + moves_to_join_suits(position);
  if (!position.has(kOnePack | kStandardFoundations)) return moves;

  const bool single_cards_move = position.has(kSingleCardsMove) && !counts_runs_;
  for (int index = 0; index < position.columns(); ++index) {
    moves += moves_to_unblock_column(position.column(index), position.face_down(index),
                                     single_cards_move);
  }
  if (position.has(kOrdinaryTraits) && (rules.cards_per_draw() == 1 || position.redeals() == 0)) {
    moves += count_suit_blockers(position.waste());
  }
  return moves;
}

// Reductions kForcedPlays and kFoldedDraws on real piles. A reduction that keeps some win may still
// lose the shortest one.
//
// Claim. Some shortest winning line starts with one of these moves.
//
// Needs. What each reduction of list_pruned_moves needs. Also kOrdinaryTraits and
//   kEarlyPlaysAreFree for safe moves, and kDrawsCommute for putting draws off.
//
// Argument. The symmetries only rename piles, which keeps a line's length. Where a safe card is
//   forced, the shadow of general/safe_moves.cpp plays each card to its foundation once, as the
//   line must do at least, and all its other moves are among the line's. So it is no longer.
//   (Without those traits it may be, as when a refill puts a card out early that must then move
//   again.) A draw can be put off until just before the next move from the waste, which only
//   changes the order of the moves, and a shortest line never draws its way back to the same waste.
//   kWholeRuns and kFreeStock are not used, since they add moves or do not count them.
//
// Example. In the position above, the draw is tried only together with a move of KH, and the two
//   count as two moves. The search still finds a win in nine.
void RealPilesSpace::list_steps(const Position& position) {
  Reductions reductions = task_.reductions;
  if (!reductions.use<kForcedPlays>(position)) {
    reductions.switched_off |= kAllSafeMoves;
  }
  MoveList single_moves;
  const bool is_forced = general::list_pruned_moves(position, reductions, single_moves);
  steps_.clear();
  for (Move move : single_moves) {
    if (move.is_draw_or_redeal() && reductions.use<kFoldedDraws>(position)) {
      general::add_moves_from_stock(position, steps_);
    } else {
      steps_.push_back({move});
    }
  }
  if (counts_runs_ && !is_forced) add_run_moves(position, steps_);
}

// Returns how many moves the step counts as.
int RealPilesSpace::make(Position& position, const general::CompoundMove& step, Line& line) const {
  line.clear();
  if (counts_runs_ && is_run_move(position, step.move)) {
    line = carry_run(position, step.move).value();
    for (Move move : line) position.play(move);
    return 1;
  }
  step.play(position, &line);
  return count_single_moves(line, task_.counting);
}

RealPilesSpace::Successor RealPilesSpace::successor(const Position& position,
                                                    const general::CompoundMove& step, int moves) {
  const bool is_won = position.won();
  const int needed = is_won ? 0 : moves_needed(position);
  constexpr int kUnitsPerPointOfHeuristic = 4;
  const int estimate =
      task_.aim == Aim::kPar
          ? kEstimateUnits * needed + kUnitsPerPointOfHeuristic * heuristic_.of(position)
          : 0;
  return {position.key(/*ignore_column_order=*/true), step, moves, needed, is_won, estimate};
}

void RealPilesSpace::expand(const Key& key, int limit, std::vector<Successor>& successors,
                            Budget& budget) {
  Position position = start_;
  position.load(key);
  list_steps(position);
  for (const general::CompoundMove& step : steps_) {
    if (step.draws > 0) budget.spend_node();  // to play them takes as long as a node does
    Position after = position;
    const int moves = make(after, step, line_);
    const Successor next = successor(after, step, moves);
    if (moves + next.needed <= limit) successors.push_back(next);
  }
}

Line RealPilesSpace::line_of(const std::vector<general::CompoundMove>& steps) const {
  Position position = start_;
  Line line, part;
  for (const general::CompoundMove& step : steps) {
    Position sorted = with_sorted_columns(position);
    make(sorted, step, part);
    for (Move move : from_sorted_columns(part, position)) position.play(line.emplace_back(move));
  }
  return line;
}

}  // namespace winnable::shortest
