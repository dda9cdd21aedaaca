#include "advice/steady_guess.hpp"

#include "advice/layers.hpp"
#include "advice/progress.hpp"

namespace winnable::advice {
namespace {

constexpr std::size_t kMostPositionsForAGuess = 1000;

// A deal to the columns always counts as progress, but a player does well to put it off.
bool is_no_deal(const Position& position, Move move) {
  if (move == kRedeal) return !position.will_gather() || position.gathers_freely();
  return move != kDraw || !position.rules().draws_to(form::Group::kTableau);
}

}  // namespace

Line steady_guess(const Position& start, Budget& budget) {
  StateId best = kFirstState;
  int least_work = work_left(start);
  Layers layers(start, kMostPositionsForAGuess, budget);
  while (layers.has_next()) {
    layers.next(is_no_deal, [&](const Position& successor, StateId id) {
      if (const int work = work_left(successor); work < least_work) {
        least_work = work;
        best = id;
      }
      return true;
    });
  }
  if (best != kFirstState) return layers.way_to(best).first;

  const Move draw = start.draw_or_redeal();
  return uses_up_stock(start, draw) && start.is_legal(draw) ? Line{draw} : Line{};
}

}  // namespace winnable::advice
