// The positions near a start, in layers: first those one move away, then two, and so on.
//
// A search that stops only between layers does not depend on the order within one. After a move
// towards a position that it met, it meets that position again, one layer sooner.
#pragma once

#include <vector>

#include "search/general/position_store.hpp"
#include "search/general/pruned_moves.hpp"

namespace winnable::advice {

class Layers {
 public:
  // The start must outlive it.
  Layers(const Position& start, std::size_t most_positions, Budget& budget)
      : start_(start),
        most_positions_(most_positions),
        budget_(budget),
        store_(start, /*ignore_column_order=*/true, budget) {
    store_.insert(start, kFirstState);
  }

  bool has_next() const { return !layer_.empty() && store_.size() <= most_positions_; }

  // Makes each move for which `is_tried(position, move)`, and calls `goes_on(successor, id)` if its
  // position is new. The next layer is those for which that returns true.
  template <typename IsTried, typename GoesOn>
  void next(IsTried is_tried, GoesOn goes_on) {
    std::vector<StateId> next_layer;
    MoveList moves;
    for (StateId id : layer_) {
      budget_.spend_node();
      const Position position = position_of(id);
      general::list_pruned_moves(position, Reductions{}, moves);
      for (Move move : moves) {
        if (!is_tried(position, move)) continue;
        const Position successor = position.after(move);
        const auto [successor_id, is_new] = store_.insert(successor, id);
        if (is_new && goes_on(successor, successor_id)) next_layer.push_back(successor_id);
      }
    }
    layer_ = std::move(next_layer);
  }

  auto key(StateId id) const { return store_.key(id); }

  // Its columns are sorted.
  Position position_of(StateId id) const {
    Position position = start_;
    position.load(store_.key(id));
    return position;
  }

  // The moves from the start, and the position that they reach.
  std::pair<Line, Position> way_to(StateId id) const {
    Position reached = start_;
    Line line = store_.retrace(reached, id);
    return {std::move(line), reached};
  }

 private:
  const Position& start_;
  const std::size_t most_positions_;
  Budget& budget_;
  general::PositionStore store_;
  std::vector<StateId> layer_{kFirstState};
};

}  // namespace winnable::advice
