#include "advice/steady_guess.hpp"

#include <vector>

#include "advice/progress.hpp"
#include "search/general/position_store.hpp"
#include "search/general/pruned_moves.hpp"

namespace winnable::advice {
namespace {

constexpr std::size_t kMostPositions = 1000;

// Such a move always counts as progress, but a player does well to put it off.
bool deals_to_columns(const Position& position, Move move) {
  if (move == kRedeal) return position.will_gather();
  return move == kDraw && position.rules().draws_to(form::Group::kTableau);
}

}  // namespace

Line steady_guess(const Position& start, Budget& budget) {
  general::PositionStore store(start, /*ignore_column_order=*/true, budget);
  store.insert(start, kFirstState);
  std::vector<StateId> layer{kFirstState};
  StateId best = kFirstState;
  int least_work = work_left(start);
  Position position = start;
  MoveList moves;
  // The limit is checked only between layers, so that the order within one does not matter.
  while (!layer.empty() && store.size() <= kMostPositions) {
    std::vector<StateId> next_layer;
    for (StateId id : layer) {
      budget.spend_node();
      position.load(store.key(id));
      general::list_pruned_moves(position, Reductions{}, moves);
      for (Move move : moves) {
        if (deals_to_columns(position, move)) continue;
        const Position successor = position.after(move);
        const auto [successor_id, is_new] = store.insert(successor, id);
        if (!is_new) continue;
        next_layer.push_back(successor_id);
        if (const int work = work_left(successor); work < least_work) {
          least_work = work;
          best = successor_id;
        }
      }
    }
    layer = std::move(next_layer);
  }

  position = start;
  if (best != kFirstState) return store.retrace(position, best);
  const Move draw = start.draw_or_redeal();
  const bool is_for_good = start.redeals() != Position::kUnlimited;
  return is_for_good && start.is_legal(draw) ? Line{draw} : Line{};
}

}  // namespace winnable::advice
