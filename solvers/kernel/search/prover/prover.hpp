// Reduction kProver, exact: a depth-first search on real piles, for any rules, that may forget.
//
// It branches only on irreversible moves. The positions that the other moves lead to are a region,
// which it goes through breadth first, and the irreversible moves from there are the region's
// exits.
//
// Claim. When a region is left, none of its positions can be won.
// Needs. No trait of its own. It tries the moves of general/pruned_moves.hpp.
// Argument. Every move from the region stays in it, or leads to a position that is lost: one that
//   the table knows, a dead end, or the start of a region that has been left. No position of the
//   region is won, so no line from it wins.
//
// A loss thus never rests on a position that is still being searched. It holds on any path, so the
// table may forget it, and threads may share it. The search ends because there is a limit to the
// irreversible moves of any line (see `is_irreversible`). Its own memory holds only the regions of
// one line.
//
// A move is made on a copy of the position, and taken back by dropping the copy. So no code has to
// undo a deal, a refill or a gathering.
//
// Example. In Spiderette, the moves of a run between two parents stay in a region. A move that
//   turns a card up, takes a card off one that is not its parent, or deals, is an exit.
#pragma once

#include "search/outcome.hpp"
#include "search/prover/continuations.hpp"
#include "search/prover/loss_table.hpp"
#include "search/prover/regions.hpp"

namespace winnable::prover {

// What all provers of one position share.
struct Knowledge {
  Knowledge(const Position& start, Reductions reductions, Budget& budget);

  const Position start;
  const Reductions reductions;
  const LineClasses classes;
  const KeyWriter keys;
  LossTable losses;
};

class Prover {
 public:
  // Provers with different seeds search in different orders.
  Prover(Knowledge& knowledge, std::uint64_t seed, Budget& budget);

  // Goes on for about `nodes` more nodes. Returns nullopt if the search is not finished by then.
  std::optional<Outcome> run(std::uint64_t nodes);

 private:
  Continuations not_known_to_lose(const Step& step) const;
  void try_exit(Step& exit);

  void expand(const Position position, Continuations continuations);
  void leave_region();
  Line line_to_current() const;

  Knowledge& knowledge_;
  Budget& budget_;
  std::uint64_t random_;
  Regions regions_;
  general::CompoundMoves moves_;
};

}  // namespace winnable::prover
