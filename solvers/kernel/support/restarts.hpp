// In a depth-first search, a bad choice early in a line can take very long to refute. So a search
// is made in runs of growing length, each in another order, which keep what they prove in one
// table. Several threads simply make different runs.
#pragma once

#include <optional>

#include "support/race.hpp"
#include "support/state_store.hpp"

namespace winnable {

class Run {
 public:
  Run(Budget& budget, std::uint64_t number, std::uint64_t nodes)
      : budget_(budget), number_(number), end_(budget.nodes() + nodes) {}

  // The budget of the thread that makes the run.
  Budget& budget() const { return budget_; }
  // Once the run is over, the search must return. It must not record a loss for a position that it
  // has not finished.
  bool is_over() const { return budget_.nodes() >= end_; }
  // A number that is `bits` long, with which to vary the order of moves. It is 0 in the first run.
  int noise(std::uint64_t move, int bits) const {
    return static_cast<int>((number_ * move * kHashMultiplier) >> (64 - bits));
  }

  // Varies the order where moves have no priorities, by putting one in four off until the others
  // have failed. `round(is_due)` must try the moves that `is_due`, and say whether one of them won.
  template <typename Round>
  bool wins_in_two_rounds(Round round) const {
    constexpr int kBitsOfNoise = 2;
    bool has_put_off = false, is_second_round = false;
    const auto is_due = [&](std::uint64_t move) {
      const bool is_put_off = noise(move, kBitsOfNoise) == 1;
      has_put_off |= is_put_off;
      return is_put_off == is_second_round;
    };
    if (round(is_due)) return true;
    is_second_round = true;
    return has_put_off && round(is_due);
  }

 private:
  Budget& budget_;
  std::uint64_t number_, end_;
};

// A `Search` is called as `wins(run, steps)`, by all of the budget's threads at once. If it wins,
// it leaves the steps of its line in the vector, the last first.
template <typename Step>
class Restarts {
 public:
  // A winning line, or nullopt for a proved loss.
  using Result = std::optional<std::vector<Step>>;

  // Each run is longer than the one before it by the fraction 1 / `slowness`. So the runs come to
  // an end even if the table forgets what the earlier ones have proved.
  Restarts(std::uint64_t first_nodes, std::uint64_t slowness, Budget& budget)
      : first_nodes_(first_nodes), slowness_(slowness), budget_(budget) {}

  // Returns nullopt if the position is still open after each thread has spent about `nodes`.
  template <typename Search>
  std::optional<Result> search_for(std::uint64_t nodes, Search wins) {
    // A shorter search is over before threads could gain anything.
    constexpr std::uint64_t kNodesBeforeThreads = 20'000;
    if (budget_.threads() == 1 || nodes <= kNodesBeforeThreads) {
      return make_runs(nodes, budget_, wins);
    }
    if (auto result = make_runs(kNodesBeforeThreads, budget_, wins)) return result;
    return race(budget_.threads(), budget_,
                [&](int, Budget& own) { return make_runs(nodes, own, wins); });
  }

  template <typename Search>
  Result search(Search wins) {
    return *search_for(std::numeric_limits<std::uint64_t>::max(), wins);
  }

 private:
  template <typename Search>
  std::optional<Result> make_runs(std::uint64_t nodes, Budget& budget, Search& wins) {
    const std::uint64_t nodes_before = budget.nodes();
    std::vector<Step> steps;
    for (std::uint64_t length = first_nodes_; budget.nodes() - nodes_before < nodes;
         length += length / slowness_) {
      const Run run(budget, runs_++, length);
      if (wins(run, steps)) return Result(std::in_place, steps.rbegin(), steps.rend());
      if (!run.is_over()) return Result();
    }
    return std::nullopt;
  }

  const std::uint64_t first_nodes_, slowness_;
  Budget& budget_;
  std::atomic<std::uint64_t> runs_ = 0;
};

}  // namespace winnable
