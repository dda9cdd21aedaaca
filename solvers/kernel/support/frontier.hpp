// The states that a best-first search has yet to expand, as a bucket queue: the lowest cost comes
// first, and of equal costs the newest. Each bucket is a list that is linked through the notes of
// the store, so the frontier needs no memory for each state.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "support/state_store.hpp"

namespace winnable {

// The value to pass to Frontier::pop. Now and then a search goes on from a worse state, in case all
// better ones are lost. The choice is a hash of the node count, so that a search can be repeated.
inline double exploration(std::uint64_t nodes) {
  constexpr std::uint64_t kNodesPerExploration = 5;
  constexpr int kFractionBits = 24;
  if (nodes % kNodesPerExploration != 0) return 0;
  const std::uint64_t fraction = (nodes * kHashMultiplier) >> (64 - kFractionBits);
  return static_cast<double>(fraction) / (1 << kFractionBits);
}

// A search adds a penalty to the heuristic for the idle moves that led to a state, which are those
// that made no progress. That keeps lines short. A move that does make progress forgives a quarter
// of the penalty.
constexpr int next_idle_penalty(int penalty, bool made_progress, int idle_move_weight) {
  return made_progress ? penalty * 3 / 4 : penalty + idle_move_weight;
}

template <typename Store>
class Frontier {
 public:
  explicit Frontier(Store& store) : store_(store) {}

  void push(StateId id, int cost) {
    const auto bucket = static_cast<std::size_t>(std::max(cost, 0));
    if (bucket >= newest_.size()) newest_.resize(bucket + 1, kNoState);
    store_.set_note(id, newest_[bucket]);
    newest_[bucket] = id;
    lowest_cost_ = std::min(lowest_cost_, bucket);
  }

  bool empty() {
    while (lowest_cost_ < newest_.size() && newest_[lowest_cost_] == kNoState) ++lowest_cost_;
    return lowest_cost_ == newest_.size();
  }

  // Returns nullopt only if the frontier is empty. With an `exploration` between 0 and 1, it passes
  // over that share of the range of costs.
  std::optional<StateId> pop(double exploration = 0) {
    if (empty()) return std::nullopt;
    const std::size_t range = newest_.size() - 1 - lowest_cost_;
    popped_cost_ = lowest_cost_ + static_cast<std::size_t>(exploration * range);
    while (newest_[popped_cost_] == kNoState) --popped_cost_;
    const StateId id = newest_[popped_cost_];
    newest_[popped_cost_] = store_.note(id);
    return id;
  }

  // The cost of the state that was popped last.
  int popped_cost() const { return static_cast<int>(popped_cost_); }

 private:
  static constexpr StateId kNoState = ~StateId{0};

  Store& store_;
  std::vector<StateId> newest_;  // the head of each cost's list
  std::size_t lowest_cost_ = 0;  // all buckets below it are empty
  std::size_t popped_cost_ = 0;
};

}  // namespace winnable
