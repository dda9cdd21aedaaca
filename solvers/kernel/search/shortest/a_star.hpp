// A* over a space. A state's cost is the length of the line to it plus the moves that it needs.
//
// A state is opened again whenever a shorter line reaches it. So until a shortest win is found, one
// of its states is open with the right length, and the lowest cost that is open is a lower bound.
// States that cost as much as the best known line are never stored.
//
// The states are divided among shards by their hash, one shard for each thread. In a round each
// shard expands a batch of its states of the lowest cost, and then takes in the successors that are
// its own. A* may take such states in any order, and no two threads touch one shard.
#pragma once

#include <atomic>
#include <deque>

#include "search/shortest/visited.hpp"
#include "support/race.hpp"

namespace winnable::shortest {

template <typename Space>
class AStar {
 public:
  AStar(const Position& position, Task task, Budget& budget, Shortening& found)
      : aim_(task.aim), budget_(budget), found_(found) {
    for (int index = 0; index < budget.threads(); ++index) {
      // Only the calling thread may poll the whole budget.
      Budget& own = budget.threads() == 1
                        ? budget
                        : budgets_.emplace_back(budget, never_halted_, Budget::Watcher{});
      shards_.emplace_back(position, task, own, index, budget.threads());
    }
    const Successor start = shards_[0].space.start();
    send(shards_[0], start, kNoState, 0);
    for (Shard& shard : shards_) take_in(shard);
  }

  // Expands about `nodes` more states.
  void run(std::uint64_t nodes) {
    for (const std::uint64_t first = budget_.nodes(); budget_.nodes() - first < nodes;) {
      const int cost = lowest_open_cost();
      found_.lower_bound = std::max(found_.lower_bound, cost);
      if (found_.is_settled(aim_)) return;
      std::size_t waiting = 0;
      for (Shard& shard : shards_) waiting += shard.open_at(cost).size();
      const bool uses_threads = shards_.size() > 1 && waiting >= kFewestStatesForThreads;
      const std::size_t batch = uses_threads ? kBatchOfThread : kBatch;
      for_each_shard(uses_threads,
                     [&](Shard& each, Budget& own) { expand(each, cost, batch, own); });
      record_wins();
      for_each_shard(uses_threads, [&](Shard& each, Budget&) { take_in(each); });
    }
  }

 private:
  using Successor = typename Space::Successor;
  using Arrival = typename Visited<Space>::Arrival;
  // A state's id within its shard, times the number of shards, plus the shard's index.
  using SharedId = std::uint32_t;
  static constexpr SharedId kNoState = ~SharedId{0};

  // A batch lets the memory be read ahead. A thread's batch must also be large enough to be worth
  // starting the thread.
  static constexpr std::size_t kBatch = 32, kBatchOfThread = 4096, kFewestStatesForThreads = 1024;
  static constexpr std::size_t kLookAhead = 12;

  struct Shard {
    Shard(const Position& position, Task task, Budget& budget, std::size_t index, int shards)
        : index(index),
          budget(budget),
          space(position, task, budget),
          visited(space, task.reductions, budget),
          outboxes(shards) {}

    List<StateId>& open_at(int cost) {
      while (std::ssize(open) <= cost) open.emplace_back(budget);
      return open[cost];
    }

    const std::size_t index;
    Budget& budget;
    Space space;
    Visited<Space> visited;
    std::deque<List<StateId>> open;  // by cost. A state that was opened again is in several
    int lowest_cost = 0;             // no lower one has states
    std::vector<Successor> successors;
    std::vector<std::vector<Arrival>> outboxes;  // by the shard that they are for
    std::vector<Arrival> wins;
  };

  template <typename Work>
  void for_each_shard(bool uses_threads, Work work) {
    std::atomic<std::size_t> next = 0;
    race(uses_threads ? budget_.threads() : 1, budget_, [&](int, Budget& own) {
      for (std::size_t index = next++; index < shards_.size(); index = next++) {
        work(shards_[index], own);
      }
      return std::optional<bool>{};
    });
  }

  // Returns the length to beat if no open state costs less.
  int lowest_open_cost() {
    int lowest = found_.length;
    for (Shard& shard : shards_) {
      int& cost = shard.lowest_cost;
      while (cost < std::ssize(shard.open) && shard.open[cost].empty()) ++cost;
      if (cost < std::ssize(shard.open)) lowest = std::min(lowest, cost);
    }
    return lowest;
  }

  void expand(Shard& shard, int cost, std::size_t batch, Budget& budget) {
    List<StateId>& open = shard.open_at(cost);
    const std::size_t first = open.size() - std::min(batch, open.size());
    for (std::size_t at = first; at < open.size(); ++at) {
      if (at + 1 < open.size()) shard.visited.prefetch_state(open[at + 1]);
      const StateId id = open[at];
      const bool is_superseded = shard.visited.cost(id) != cost;
      if (is_superseded) continue;
      budget.spend_node();
      const int length = shard.visited.length(id);
      shard.successors.clear();
      shard.space.expand(shard.visited.key(id), found_.length - 1 - length, shard.successors,
                         budget);
      const auto shared_id = static_cast<SharedId>(id * shards_.size() + shard.index);
      for (const Successor& successor : shard.successors) send(shard, successor, shared_id, length);
    }
    open.resize(first);
  }

  void send(Shard& from, const Successor& successor, SharedId predecessor, int length_before) {
    const Arrival arrival = from.visited.arrival(successor, predecessor, length_before);
    // A store chooses its slots by the high bits of a hash, so the low ones choose the shard.
    const std::size_t shard = (arrival.hash & 0xFFFF) * from.outboxes.size() >> 16;
    (successor.is_won ? from.wins : from.outboxes[shard]).push_back(arrival);
  }

  void take_in(Shard& shard) {
    for (Shard& sender : shards_) {
      std::vector<Arrival>& arrivals = sender.outboxes[shard.index];
      const std::size_t size = arrivals.size();
      if (shard.visited.size() + size >= kNoState / shards_.size()) throw Stop::kMemory;
      for (std::size_t at = 0; at < size; ++at) {
        if (at + 2 * kLookAhead < size) shard.visited.prefetch_slot(arrivals[at + 2 * kLookAhead]);
        if (at + kLookAhead < size) shard.visited.prefetch_record(arrivals[at + kLookAhead]);
        if (const std::optional<StateId> id = shard.visited.add(arrivals[at])) {
          const int cost = shard.visited.cost(*id);
          shard.open_at(cost).push_back(*id);
          shard.lowest_cost = std::min(shard.lowest_cost, cost);
        }
      }
      arrivals.clear();
    }
  }

  void record_wins() {
    for (Shard& shard : shards_) {
      for (const Arrival& win : shard.wins) {
        if (win.length < found_.length) record_win(shard.space, path_to(win), found_);
      }
      shard.wins.clear();
    }
  }

  std::vector<KeyOf<Space>> path_to(const Arrival& last) const {
    std::vector<KeyOf<Space>> path{last.key};
    for (SharedId shared_id = last.predecessor; shared_id != kNoState;) {
      const Visited<Space>& visited = shards_[shared_id % shards_.size()].visited;
      const auto id = static_cast<StateId>(shared_id / shards_.size());
      path.push_back(visited.key(id));
      shared_id = visited.predecessor(id);
    }
    std::ranges::reverse(path);
    return path;
  }

  const Aim aim_;
  Budget& budget_;
  Shortening& found_;
  const std::atomic<bool> never_halted_ = false;
  std::deque<Budget> budgets_;
  std::deque<Shard> shards_;
};

}  // namespace winnable::shortest
