// A complete best-first search on the packed states of state.hpp. It calls a position lost only
// when it has expanded every state that its steps reach, but for those that the relaxation refutes.
#pragma once

#include "search/outcome.hpp"
#include "search/reductions.hpp"
#include "search/yukon/relaxation.hpp"
#include "support/frontier.hpp"

namespace winnable::yukon {

class Search {
 public:
  // The position must outlive it.
  Search(const Position& start, Reductions reductions, Budget& budget);

  // Goes on for about `nodes` more nodes. Returns nullopt if the search is not finished by then.
  std::optional<Outcome> run(std::uint64_t nodes);

 private:
  bool is_refuted(const State& state, std::uint64_t nodes);
  int cost_of(const State& state) const;
  void add(const State& state, StateId predecessor, int predecessor_cost, int idle_penalty);
  Line line_to(StateId last) const;

  const Position& start_;
  const Deal deal_;
  const bool use_safe_tops_, use_relaxation_;
  Budget& budget_;
  Relaxation relaxation_;
  StateStore<2> store_;
  Frontier<StateStore<2>> frontier_;
  std::uint64_t expanded_ = 0;
};

}  // namespace winnable::yukon
