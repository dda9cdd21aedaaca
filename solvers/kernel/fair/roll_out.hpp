// A blind roll-out: a player follows the planner's best plans through one sample, and sees each of
// its cards only when it shows. Unlike a solver that is given the sample, it makes a player's
// mistakes, so the moves differ even in a game whose every deal can be won.
#pragma once

#include <functional>

#include "fair/planner.hpp"

namespace winnable::fair {

struct RollOut {
  static constexpr int kToTheEnd = 1000;
  static constexpr float kNever = 2;

  int views_per_plan;
  // After this many plans the network estimates the rest. Without a network, the game is played to
  // its end.
  int most_plans;
  // The network also estimates the rest once it gives a win at least this chance.
  float chance_that_settles = kNever;
  // Is told of each plan that is followed, while the planner still has it.
  std::function<void(Planner::NodeId)> on_plan = {};

  // `last_move` is the one that has led to the view.
  Prospect play(Planner& planner, const View& view, Move last_move, std::uint64_t sample) const;
};

}  // namespace winnable::fair
