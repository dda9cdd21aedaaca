// A complete search on real piles, for any rules. With every reduction off it is the plain search
// that the tuned ones are tested against.
#pragma once

#include "../budget.hpp"
#include "../frontier.hpp"
#include "../outcome.hpp"
#include "../reductions.hpp"
#include "retrace.hpp"

namespace winnable::general {

class BestFirst {
 public:
  BestFirst(const Table& start, Reductions reductions, Budget& budget);

  // Expands up to so many more states. Nothing means that the search is not finished.
  std::optional<Outcome> run(std::uint64_t states);

  // The line that has brought the most cards home so far.
  Line furthest_line() const;

 private:
  void add(const Table& table, StateId parent);

  Table start_;
  Reductions reductions_;
  Budget& budget_;
  TableStore store_;
  Frontier<TableStore> frontier_{store_};
  StateId furthest_ = 0;
  std::pair<int, int> furthest_left_{2 * kCards + 1, 0};  // its cards left, and its cost
};

}  // namespace winnable::general
