// The states that a best-first search has yet to expand: lowest cost first, and of those the
// newest. Each cost has a list, linked through the notes of the store.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "state_store.hpp"

namespace winnable {

template <typename Store>
class Frontier {
 public:
  explicit Frontier(Store& store) : store_(store) {}

  void push(StateId id, int cost) {
    const auto list = static_cast<std::size_t>(std::max(cost, 0));
    if (list >= newest_.size()) newest_.resize(list + 1, kNone);
    store_.set_note(id, newest_[list]);
    newest_[list] = id;
    lowest_ = std::min(lowest_, list);
  }

  // The cost of the state that was popped last, until the next push.
  int cost() const { return static_cast<int>(lowest_); }

  std::optional<StateId> pop() {
    while (lowest_ < newest_.size() && newest_[lowest_] == kNone) ++lowest_;
    if (lowest_ == newest_.size()) return {};
    const StateId id = newest_[lowest_];
    newest_[lowest_] = store_.note(id);
    return id;
  }

 private:
  static constexpr StateId kNone = ~StateId{0};

  Store& store_;
  std::vector<StateId> newest_;
  std::size_t lowest_ = 0;
};

}  // namespace winnable
