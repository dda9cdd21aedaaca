// The order in which one run of the search tries moves.
//
// A hard win often leaves a gap unfilled for dozens of moves. Fresh noise in each position would
// hardly ever do that, so each card, or else each place, has a random priority that lasts for the
// whole run, called its luck. A heuristic wins easy deals sooner, but hides the wins of hard ones,
// so only some runs have one.
#pragma once

#include <cstdlib>

#include "search/gaps/grid.hpp"
#include "support/random.hpp"
#include "support/restarts.hpp"

namespace winnable::gaps {

class MoveOrder {
 public:
  explicit MoveOrder(const Run& run)
      : run_(run),
        has_heuristic_(luck(kHeuristicSalt, 2) == 0),
        cards_have_luck_(luck(kCardsSalt, 1) == 0) {}

  int promise(const Grid& grid, Move move) const {
    constexpr int kBitsOfLuck = 5;
    int points = luck(cards_have_luck_ ? move.card : move.to, kBitsOfLuck);
    return has_heuristic_ ? points + heuristic(grid, move) : points;
  }

 private:
  // These are neither cards nor places.
  static constexpr int kHeuristicSalt = kMostPlaces, kCardsSalt = kMostPlaces + 1;

  int luck(int subject, int bits) const { return run_.noise(Random(subject).next(), bits); }

  // A good move brings its card nearer to its column, and leaves a gap that takes a card.
  static int heuristic(const Grid& grid, Move move) {
    constexpr int kPerColumn = 2, kForHome = 6, kForGap = 8, kForNextGap = 4;
    const int home = home_column(move.card), column = column_of(move.to);
    int points = kPerColumn * (std::abs(column_of(move.from) - home) - std::abs(column - home));
    if (column == home) points += kForHome;
    if (const CardSet next = grid.cards_for(move.from)) {
      points += kForGap;
      if (grid.cards_for(grid.place_of(lowest(next)))) points += kForNextGap;
    }
    return points;
  }

  const Run& run_;
  const bool has_heuristic_, cards_have_luck_;
};

}  // namespace winnable::gaps
