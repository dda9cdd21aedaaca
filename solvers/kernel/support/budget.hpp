// What a search may spend: time, nodes and memory. When one runs out, Stop is thrown.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

namespace winnable {

enum class Stop { kTime, kNodes, kMemory, kCancelled };

struct Limits {
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
  std::size_t bytes = std::size_t{1} << 30;
  int threads = 1;
};

class Budget {
 public:
  // Called every few milliseconds with the nodes so far. It returns true to cancel the search.
  using Watcher = std::function<bool(std::uint64_t)>;

  explicit Budget(Limits limits, Watcher watcher = {})
      : limits_(limits), watcher_(std::move(watcher)) {}

  // The budget of one thread of a race (race.hpp). It draws on the memory of `whole`, and is
  // cancelled once `halt` is set.
  Budget(Budget& whole, const std::atomic<bool>& halt, Watcher watcher)
      : limits_{.bytes = whole.limits_.bytes},
        watcher_(std::move(watcher)),
        halt_(&halt),
        next_watch_(0),
        seconds_between_watches_(0),
        bytes_(whole.bytes_) {}

  std::uint64_t nodes() const { return nodes_; }
  std::uint64_t nodes_left() const { return limits_.nodes - std::min(nodes_, limits_.nodes); }
  int threads() const { return limits_.threads; }
  std::size_t bytes_left() const { return limits_.bytes - bytes_; }

  void spend_node() {
    if (nodes_ >= next_check_) [[unlikely]] {
      if (nodes_ >= limits_.nodes) throw Stop::kNodes;
      next_check_ = std::min(nodes_ + kNodesBetweenPolls, limits_.nodes);
      poll();
    }
    ++nodes_;
  }

  // Counts nodes that were searched under another budget, such as another thread's. It does not
  // check the limit, since with a limit on nodes there are no other threads.
  void add_nodes(std::uint64_t nodes) { nodes_ += nodes; }

  // Checks the time and asks the watcher. Long work that is not counted in nodes must call it.
  void poll() {
    if (halt_ && *halt_) throw Stop::kCancelled;
    const double now = std::chrono::duration<double>(Clock::now() - start_).count();
    if (now > limits_.seconds) throw Stop::kTime;
    if (watcher_ && now > next_watch_) {
      next_watch_ = now + seconds_between_watches_;
      if (watcher_(nodes_)) throw Stop::kCancelled;
    }
  }

  // Memory that is not held in a Block (memory.hpp) is checked with this, but not counted.
  void require_room(std::size_t bytes) const {
    if (bytes > bytes_left()) throw Stop::kMemory;
  }
  void claim(std::size_t bytes) {
    std::size_t used = bytes_;
    do {
      if (bytes > limits_.bytes - used) throw Stop::kMemory;
    } while (!bytes_.compare_exchange_weak(used, used + bytes));
  }
  void release(std::size_t bytes) { bytes_ -= bytes; }

 private:
  using Clock = std::chrono::steady_clock;
  // With twenty columns and two packs, one node can take a millisecond.
  static constexpr std::uint64_t kNodesBetweenPolls = 32;
  static constexpr double kSecondsBetweenWatches = 0.02;

  Limits limits_;
  Watcher watcher_;
  const std::atomic<bool>* halt_ = nullptr;
  Clock::time_point start_ = Clock::now();
  double next_watch_ = kSecondsBetweenWatches;
  double seconds_between_watches_ = kSecondsBetweenWatches;
  std::uint64_t nodes_ = 0;
  std::uint64_t next_check_ = 0;
  std::atomic<std::size_t> own_bytes_ = 0;
  std::atomic<std::size_t>& bytes_ = own_bytes_;  // in use, by all the threads of a race
};

// Calls `work()`, and returns false if the memory ran out before it had finished. Any other Stop
// passes through.
template <typename Work>
bool fits_in_memory(Work work) {
  try {
    work();
  } catch (Stop stop) {
    if (stop != Stop::kMemory) throw;
    return false;
  }
  return true;
}

}  // namespace winnable
