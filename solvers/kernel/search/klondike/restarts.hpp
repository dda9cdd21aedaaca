// Many short runs of the search on one game, each in an order of its own. A run that an early
// choice has led into a large lost region soon ends, so a hard win is found far sooner than by one
// long run. What each run proves stays in the table, so a loss takes little longer.
//
// Threads work in the same way, as in Lazy SMP: each makes runs of its own, on the one table.
#pragma once

#include "search/klondike/search.hpp"

namespace winnable::klondike {

struct RunResult {
  Verdict verdict = Verdict::kUnfinished;
  ReleaseOrder order;  // if it is won
};

class Restarts {
 public:
  Restarts(const Deal& deal, Budget& budget) : game_(deal, budget), budget_(budget) {}

  const Deal& deal() const { return game_.deal; }

  // One run, which follows the guide without noise. An empty guide leaves the usual order.
  RunResult follow(const ReleaseOrder& guide, std::uint64_t nodes);

  // More runs, for about `nodes` nodes on each thread. Some of them follow the guide.
  RunResult go_on(const ReleaseOrder& guide, std::uint64_t nodes);

 private:
  Game game_;
  Budget& budget_;
  std::uint64_t runs_ = 0;
};

}  // namespace winnable::klondike
