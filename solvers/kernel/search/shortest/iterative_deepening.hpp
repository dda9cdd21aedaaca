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

  // Expands about `nodes` states. The next run starts again, with all that this one has proved.
  void run(std::uint64_t nodes) {
    last_node_ = budget_.nodes() + nodes;
    const Successor start = space_.start();
    while (found_.lower_bound < found_.length) {
      path_.clear();
      if (wins_within(start, found_.lower_bound - start.moves, nullptr)) {
        std::ranges::reverse(path_);
        return record_win(space_, path_, found_);
      }
      if (is_over()) return;
      ++found_.lower_bound;
    }
  }

 private:
  using Successor = typename Space::Successor;

  // The states of the current line from which it has come here without a move that counts.
  struct FreeSteps {
    const KeyOf<Space>& key;
    const FreeSteps* earlier;
  };

  bool is_over() const { return budget_.nodes() >= last_node_; }

  // A win leaves its states in path_, the last first.
  bool wins_within(const Successor& state, int moves_left, const FreeSteps* free_steps) {
    if (!state.is_won && !has_winning_successor(state.key, moves_left, free_steps)) return false;
    path_.push_back(state.key);
    return true;
  }

  bool has_winning_successor(const KeyOf<Space>& whole, int moves_left,
                             const FreeSteps* free_steps) {
    // Redeals that count as no move can lead round a cycle, which `moves_left` would never end.
    // Such a step is the last of its state (space.hpp), so all ways out of the cycle have failed.
    for (const FreeSteps* step = free_steps; step; step = step->earlier) {
      if (step->key == whole) return false;
    }
    const auto key = stored_part(space_, whole);
    if (is_over() || bounds_.find(key) > moves_left) return false;
    const std::uint64_t nodes_before = budget_.nodes();
    budget_.spend_node();
    std::vector<Successor> successors;
    space_.expand(whole, moves_left, successors, budget_);
    const FreeSteps with_this_state{whole, free_steps};
    for (const Successor& successor : successors) {
      const FreeSteps* steps = successor.moves == 0 ? &with_this_state : nullptr;
      if (wins_within(successor, moves_left - successor.moves, steps)) return true;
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
