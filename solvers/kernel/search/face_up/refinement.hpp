// Decides a position by a series of ever stricter games (loose_parents.hpp). A loss in any of them
// is a real loss. A win that needs a hop which is not real names a card, and in the next game that
// card is not loose. So the series ends with the real game at the latest, and most end far sooner.
// The method is known as counterexample-guided abstraction refinement.
#pragma once

#include "search/face_up/best_first.hpp"
#include "search/outcome.hpp"

namespace winnable::face_up {

class Refinement {
 public:
  // `loose` gives the first game.
  Refinement(const Position& start, const LooseParents& loose, const Weights& weights,
             Budget& budget)
      : start_(start), loose_(loose), heuristic_(start, loose.deal(), weights), budget_(budget) {}

  const LooseParents& loose() const { return loose_; }

  // Searches best first for `nodes` more nodes. Returns nullopt if it is not finished by then.
  std::optional<Outcome> run(std::uint64_t nodes);

  // Each of these drops the search of `run`, and starts the present game again in its own way.
  Outcome finish_on_threads();
  Outcome finish_depth_first();

 private:
  std::optional<Outcome> conclude_or_refine(const Ending& ending);

  const Position& start_;
  LooseParents loose_;
  Heuristic heuristic_;
  Budget& budget_;
  std::optional<BestFirst> search_;
};

}  // namespace winnable::face_up
