// The usual hint. A breadth-first search looks for milestones: positions with less work left
// (progress.hpp). The hint leads to the nearest one that the solver wins within a fixed number of
// nodes. A first search does without returns from the foundations, both on the way and in the
// solver's line. Otherwise hints would send cards home only to ask for them back.
//
// After the hint, that milestone is one move nearer, and the search meets no more positions on the
// way to it than before. Nor do more milestones come before it in the order of distance, work left
// and key. So the next search finds it again within its limits, or finds one that is as near. The
// measure that falls with each hint is whether returns were allowed, and then the distance.
#pragma once

#include <optional>
#include <tuple>

#include "model/position.hpp"
#include "support/budget.hpp"

namespace winnable::advice {

struct NearProgress {
  // It wins, and starts with the way to the milestone.
  Line line;
  bool allows_returns;
  std::size_t distance;

  auto measure() const { return std::tuple(allows_returns, distance); }
};

// Returns nullopt if no such milestone is near.
std::optional<NearProgress> near_progress(const Position& start, Budget& budget);

}  // namespace winnable::advice
