// What the searches for a short line ask of a game. A space is a graph of packed states, and a
// class with these members:
//
//   Successor                      a SuccessorOf<words, step>
//   Store, key_words()             the StateStore for its keys, and how many of their words count
//   start()                        the first state, as a Successor of no other
//   expand(key, limit, list, budget)
//                                  appends the successors with `moves + needed <= limit`. Some
//                                  shortest win must start with one, if any is within the limit.
//                                  Only the last may take no moves, as a free redeal does.
//                                  Work beyond one node's worth is charged to the budget
//   line_of(steps)                 a player's moves for a win
//
// Its constructor takes the position, the Task and a Budget. Each thread has a space of its own.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "search/shortest/shorten.hpp"
#include "support/state_store.hpp"

namespace winnable::shortest {

constexpr int kEstimateUnits = 64;  // in a move

template <std::size_t Words, typename StepType>
struct SuccessorOf {
  using Key = std::array<std::uint64_t, Words>;
  using Step = StepType;

  Key key;
  Step step;
  int moves;   // that the step takes
  int needed;  // no win from here takes fewer
  bool is_won;
  int estimate = 0;  // with Aim::kPar: the moves that are likely to be left, in kEstimateUnits
};

template <typename Space>
using KeyOf = typename Space::Successor::Key;

template <typename Space>
typename Space::Store::Key stored_part(const Space& space, const KeyOf<Space>& key) {
  return typename Space::Store::Key(key.data(), space.key_words());
}

template <typename Space>
KeyOf<Space> whole_key(typename Space::Store::Key stored) {
  KeyOf<Space> key{};
  std::ranges::copy(stored, key.begin());
  return key;
}

// Keeps the win through these states, which must be shorter than the last that was found. A search
// stores no steps, so they are found again.
template <typename Space>
void record_win(Space& space, const std::vector<KeyOf<Space>>& path, Shortening& found) {
  std::vector<typename Space::Successor::Step> steps;
  std::vector<typename Space::Successor> successors;
  Budget unlimited(Limits{});  // so that a win is not lost after it has been found
  int length = space.start().moves;
  for (std::size_t at = 1; at < path.size(); ++at) {
    successors.clear();
    space.expand(path[at - 1], found.length - 1 - length, successors, unlimited);
    std::erase_if(successors, [&](const auto& each) { return each.key != path[at]; });
    if (successors.empty()) throw std::logic_error("no step joins two stored states");
    const auto cheapest = std::ranges::min(successors, {}, &Space::Successor::moves);
    steps.push_back(cheapest.step);
    length += cheapest.moves;
  }
  found.line = space.line_of(steps);
  found.length = length;
}

}  // namespace winnable::shortest
