// Reduction kBestFirst, exact: a complete best-first search on real piles, for any rules. Switching
// it off leaves the position to the prover. With every reduction off it runs all the same, as the
// reference that the other searches are tested against.
//
// It calls a position lost only when it has expanded every position that its moves reach. The
// heuristic and the layers below decide the order alone. The moves that it leaves out are argued in
// pruned_moves.cpp, safe_moves.cpp and symmetry.hpp.
//
// Where passes are limited, the heuristic cannot compare positions that are at different points of
// the stock. So the positions at each such point are a layer, with a frontier of its own. The
// search sweeps through the layers again and again, and expands more positions of each every time.
// That is like a beam search that widens, except that it drops no position.
#pragma once

#include <limits>
#include <map>

#include "search/general/heuristic.hpp"
#include "search/general/position_store.hpp"
#include "search/outcome.hpp"
#include "search/reductions.hpp"
#include "support/budget.hpp"
#include "support/frontier.hpp"

namespace winnable::general {

class BestFirst {
 public:
  BestFirst(const Position& start, Reductions reductions, Budget& budget,
            const WeightChanges& weight_changes = {});

  // Expands up to `states` more states. Returns nullopt if the search is not finished by then.
  std::optional<Outcome> run(std::uint64_t states);

  // The line that has taken the most cards out of play so far.
  Line furthest_line() const;

 private:
  using Layers = std::map<int, Frontier<PositionStore>>;

  int layer_of(const Position& position) const;
  std::optional<StateId> next_state();
  void add(const Position& position, StateId predecessor, int predecessor_cost, int idle_penalty);

  Position start_;
  Reductions reductions_;
  Budget& budget_;
  PositionStore store_;
  Heuristic heuristic_;
  Layers layers_;
  Layers::iterator layer_;
  std::uint64_t sweep_width_ = 8;  // how many states of each layer this sweep expands
  std::uint64_t taken_from_layer_ = 0;
  StateId furthest_ = kFirstState;
  int fewest_cards_left_ = std::numeric_limits<int>::max();
  bool has_won_ = false;
};

}  // namespace winnable::general
