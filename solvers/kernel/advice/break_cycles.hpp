// The hint for when progress is far off or hard to prove: follow the solver, but first look where
// that leads.
//
// A policy gives a move for each position. Policy 0 gives the first move of the solver's line, and
// following it can end in a cycle. Policy n + 1 is policy n, except that it leaves each cycle along
// the solver's line from the cycle's exit, which is its position with the lowest key. So each of
// its own cycles joins two or more of policy n's, and some policy has none.
//
// A hint follows the first policy that leads to progress (progress.hpp), or to a move that uses up
// a limited stock. The measure that falls with each hint is that policy's number, and then the
// number of moves that it takes. All that the next hint solves, this one has solved too.
#pragma once

#include <functional>
#include <limits>
#include <map>
#include <optional>

#include "model/position.hpp"
#include "support/budget.hpp"

namespace winnable::advice {

// Where the lines of policy 0 come from. That is the solver, except in fair hints
// (fair/adviser.hpp).
struct Guide {
  // Returns nullopt if the position is lost. An empty line ends the walk.
  std::function<std::optional<Line>(const Position&)> line_from;
  // Whether the walk ends here, though the work left is no lower.
  std::function<bool(const Position&)> has_arrived = [](const Position&) { return false; };
};

class CycleBreaker {
 public:
  // Thrown if the solver takes more than `nodes_per_solve` for some position.
  struct TooHard {};

  CycleBreaker(bool ignore_column_order, std::uint64_t nodes_per_solve, Budget& budget);
  CycleBreaker(bool ignore_column_order, Guide guide, Budget& budget)
      : ignore_column_order_(ignore_column_order), guide_(std::move(guide)), budget_(budget) {}

  // Returns nullopt if the position is lost.
  std::optional<Line> guides_line(const Position& position);
  // A whole line that starts with the hint. The position must have one. Returns nullopt if the
  // first `policies` policies all end in cycles.
  std::optional<Line> steady_line(const Position& position,
                                  int policies = std::numeric_limits<int>::max());

 private:
  Position::Key key_of(const Position& position) const;
  // The position with its columns in the order that its key has.
  Position as_keyed(const Position& position) const;
  // The exit of the cycle in which the policy ends, or nullopt if it leads to progress.
  std::optional<Position> exit_of_cycle(Position position, int policy);
  // A winning line that starts with the policy's move.
  Line line_of_policy(const Position& position, int policy);

  const bool ignore_column_order_;
  const Guide guide_;
  Budget& budget_;
  // By position and policy. The lines are those for the position as it is keyed.
  std::map<std::pair<Position::Key, int>, Line> lines_;
};

}  // namespace winnable::advice
