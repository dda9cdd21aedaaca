// Advice for a player who has not seen every card. It deals the unseen cards at random many times
// (determinisation), and plays each commitment out on the same samples.
//
// A solver that sees a sample's cards would make every move look good. So a sample is searched in
// an order that does not depend on face-down cards, and its win counts for less with each move of a
// head that the search had to undo. A player who has seen the card beneath cannot do that.
#pragma once

#include <optional>

#include "model/position.hpp"
#include "support/budget.hpp"

namespace winnable::klondike {

struct Advice {
  Line plan;  // up to the next commitment or unseen card; empty if it wins no sample
  double score = 0;
  int samples = 0;
  std::optional<Stop> stop{};  // if the budget ended first, the plan is the best so far
};

// The `unseen` cards fill their places in any order, and the advice does not depend on which.
// About `effort` samples are played out.
Advice advise(const Position& position, CardSet unseen, int effort, Budget& budget);

}  // namespace winnable::klondike
