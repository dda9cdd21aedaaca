// Iterative deepening A* (Korf, 1985), which goes on raising the lower bound once A* has filled the
// memory. It is slower, but needs only a table that may forget.
#pragma once

#include "search/shortest/space.hpp"
#include "support/forgetful_table.hpp"

namespace winnable::shortest {

template <typename Space>
class IterativeDeepening {
 public:
  // The table leaves a part of the memory to the beams.
  IterativeDeepening(Space& space, Budget& budget, Shortening& found)
      : space_(space),
        budget_(budget),
        found_(found),
        bounds_(budget, /*threads=*/1, space.key_words(), budget.bytes_left() / 4) {}

  // Expands about so many states. The next run starts again, with all that this one has proved.
  void run(std::uint64_t nodes) {
    last_node_ = budget_.nodes() + nodes;
    const Successor start = space_.start();
    while (found_.lower_bound < found_.length) {
      path_.clear();
      if (wins_within(start, found_.lower_bound - start.moves)) {
        std::ranges::reverse(path_);
        return record_win(space_, path_, found_);
      }
      if (is_over()) return;
      ++found_.lower_bound;
    }
  }

 private:
  using Successor = typename Space::Successor;

  bool is_over() const { return budget_.nodes() >= last_node_; }

  // A win leaves its states in path_, the last first.
  bool wins_within(const Successor& state, int moves_left) {
    if (!state.is_won && !has_winning_successor(state.key, moves_left)) return false;
    path_.push_back(state.key);
    return true;
  }

  bool has_winning_successor(const KeyOf<Space>& whole, int moves_left) {
    const auto key = stored_part(space_, whole);
    if (is_over() || bounds_.find(key) > moves_left) return false;
    const std::uint64_t nodes_before = budget_.nodes();
    budget_.spend_node();
    std::vector<Successor> successors;
    space_.expand(whole, moves_left, successors, budget_);
    for (const Successor& successor : successors) {
      if (wins_within(successor, moves_left - successor.moves)) return true;
    }
    if (!is_over()) bounds_.set(key, budget_.nodes() - nodes_before, budget_, moves_left + 1);
    return false;
  }

  Space& space_;
  Budget& budget_;
  Shortening& found_;
  ForgetfulTable<int> bounds_;  // no win from the state takes fewer moves
  std::uint64_t last_node_ = 0;
  std::vector<KeyOf<Space>> path_;
};

}  // namespace winnable::shortest
