// A complete search on real piles, for any rules. With every reduction off it is the plain search
// that the tuned ones are tested against.
#pragma once

#include "../budget.hpp"
#include "../frontier.hpp"
#include "../outcome.hpp"
#include "../reductions.hpp"

namespace winnable::general {

class BestFirst {
 public:
  BestFirst(const Table& start, Reductions reductions, Budget& budget);

  // Expands up to so many more states. Nothing means that the search is not finished.
  std::optional<Outcome> run(std::uint64_t states);

 private:
  std::optional<StateId> add(const Table& table, StateId parent);
  Line line_to(StateId last) const;

  Table start_;
  Reductions reductions_;
  Budget& budget_;
  StateStore<> store_;
  Frontier<StateStore<>> frontier_{store_};
};

}  // namespace winnable::general
