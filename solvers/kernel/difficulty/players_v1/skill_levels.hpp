// Simulated players of rising skill, version 1.
//
// This folder is frozen, since the daily deal is whatever these players make of it. They use
// nothing of the solver, no floating point and no clock, and they see the game only through
// view.hpp. Better players belong beside them, for games or dates that they have not served.
#pragma once

#include <optional>

#include "model/position.hpp"
#include "support/budget.hpp"

namespace winnable::players {

struct Trial {
  int losses = 0;  // in thousandths of the games; each skill level counts alike
  std::optional<Line> shortest_win;

  // Counts a game that is worth so many thousandths.
  void count(std::optional<Line> win, int weight) {
    if (!win) {
      losses += weight;
    } else if (!shortest_win || win->size() < shortest_win->size()) {
      shortest_win = std::move(win);
    }
  }
};

// It breaks off without a result once the losses are sure to be under `fewest` or over `most`.
std::optional<Trial> try_players(const Position& position, int fewest, int most, Budget& budget);

}  // namespace winnable::players
