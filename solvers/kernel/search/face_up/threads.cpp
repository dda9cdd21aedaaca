#include "search/face_up/threads.hpp"

#include <deque>
#include <thread>

#include "search/face_up/best_first.hpp"
#include "support/race.hpp"

namespace winnable::face_up {
namespace {

// The successors on their way between shares are not counted as memory, so they must stay few.
constexpr int kMostShares = 16;

// Once one share has expanded this many states, the round ends for all, so that none waits long.
// Short rounds keep close to the best order, and their candidates stay in the cache.
constexpr std::uint64_t kRoundLength = 512;

struct Round {
  Hops hops = Hops::kReal;
  std::atomic<bool> is_over = false;
};

// A share may pass from thread to thread, so it needs a budget of its own for its memory.
class Worker {
 public:
  Worker(const LooseParents& loose, const Heuristic& heuristic, Budget& whole, Share share)
      : thread_budget_(&whole),
        budget_(whole, never_halted_,
                [this](std::uint64_t) {
                  thread_budget_->poll();
                  return false;
                }),
        search_(loose, heuristic, budget_, share),
        arrivals_(share.count) {}

  BestFirst& search() { return search_; }
  std::vector<Candidate>& arrivals_from(StateId share) { return arrivals_[share]; }

  void play_round(Round& round, Budget& thread_budget) {
    thread_budget_ = &thread_budget;
    for (std::vector<Candidate>& candidates : arrivals_) search_.take(candidates);
    for (std::uint64_t nodes = 1; !round.is_over && search_.expand_next(round.hops); ++nodes) {
      thread_budget.add_nodes(1);
      if (nodes == kRoundLength) round.is_over = true;
    }
  }

 private:
  const std::atomic<bool> never_halted_ = false;
  Budget* thread_budget_;
  Budget budget_;
  BestFirst search_;
  std::vector<std::vector<Candidate>> arrivals_;  // by the share that found them
};

class Rounds {
 public:
  Rounds(const LooseParents& loose, const Heuristic& heuristic, Budget& budget)
      : budget_(budget), shares_(std::min(budget.threads(), kMostShares)) {
    for (StateId index = 0; index < shares_; ++index) {
      workers_.emplace_back(loose, heuristic, budget, Share{index, shares_});
    }
  }

  // The first thread leads. If the system gives too few others, it takes their shares as well.
  Ending run() {
    return *race(static_cast<int>(shares_), budget_,
                 [&](int thread, Budget& own) -> std::optional<Ending> {
                   if (thread == 0) return lead(own);
                   help(own);
                 });
  }

 private:
  Ending lead(Budget& own) {
    for (Hops hops : {Hops::kReal, Hops::kAll}) {
      do {
        play_round(hops, own);
        if (auto path = path_to_win()) return {.win = std::move(path)};
      } while (hand_over() || !is_exhausted(hops));
    }
    return {.win = std::nullopt};
  }

  // It ends when `own` is halted.
  [[noreturn]] void help(Budget& own) {
    while (true) play_a_share_or_wait(own);
  }

  void play_round(Hops hops, Budget& own) {
    round_.hops = hops;
    round_.is_over = false;
    shares_played_ = 0;
    next_share_ = 1;  // This lets the others start. The first share stays in the leader's cache.
    play_share(0, own);
    while (shares_played_ < shares_) play_a_share_or_wait(own);
    own.poll();
  }

  // The wait for the next round is brief, so a thread spins and does not sleep.
  void play_a_share_or_wait(Budget& own) {
    StateId index = next_share_;
    if (index < shares_ && next_share_.compare_exchange_strong(index, index + 1)) {
      play_share(index, own);
    } else {
      own.poll();
      std::this_thread::yield();
    }
  }

  void play_share(StateId index, Budget& own) {
    workers_[index].play_round(round_, own);
    ++shares_played_;
  }

  // Returns whether there was anything to hand over.
  bool hand_over() {
    bool any = false;
    for (StateId from = 0; from < shares_; ++from) {
      for (StateId to = 0; to < shares_; ++to) {
        std::vector<Candidate>& found = workers_[from].search().candidates_for(to);
        any = any || !found.empty();
        workers_[to].arrivals_from(from).swap(found);
      }
    }
    return any;
  }

  bool is_exhausted(Hops hops) {
    return std::ranges::all_of(workers_,
                               [hops](Worker& each) { return each.search().is_exhausted(hops); });
  }

  std::optional<Path> path_to_win() {
    for (StateId index = 0; index < shares_; ++index) {
      if (const auto winner = workers_[index].search().winner()) {
        return path_to(Share{index, shares_}.global_id(*winner));
      }
    }
    return std::nullopt;
  }

  Path path_to(StateId global_id) {
    Path path;
    while (true) {
      const StateTable& table = workers_[global_id % shares_].search().table();
      path.push_back(table.state(global_id / shares_));
      if (global_id == kFirstState) return {path.rbegin(), path.rend()};
      global_id = table.predecessor(global_id / shares_);
    }
  }

  Budget& budget_;
  StateId shares_;
  std::deque<Worker> workers_;
  Round round_;
  std::atomic<StateId> next_share_ = shares_, shares_played_ = 0;
};

}  // namespace

Ending search_on_threads(const LooseParents& loose, const Heuristic& heuristic, Budget& budget) {
  return Rounds(loose, heuristic, budget).run();
}

}  // namespace winnable::face_up
