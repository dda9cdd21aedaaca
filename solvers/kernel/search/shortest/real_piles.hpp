// The space of any game, on its real piles. real_piles.cpp argues what it leaves out.
#pragma once

#include "search/general/heuristic.hpp"
#include "search/general/pruned_moves.hpp"
#include "search/shortest/space.hpp"

namespace winnable::shortest {

class RealPilesSpace {
 public:
  // A step's columns are those of the position that its key gives, in which they are sorted.
  using Successor = SuccessorOf<std::tuple_size_v<Position::Key>, general::CompoundMove>;
  using Key = Successor::Key;
  using Store = StateStore<>;

  RealPilesSpace(const Position& position, Task task, Budget& budget);

  std::size_t key_words() const { return start_.key_words(); }
  Successor start() { return successor(start_, {}, 0); }
  void expand(const Key& key, int limit, std::vector<Successor>& successors, Budget& budget);
  Line line_of(const std::vector<general::CompoundMove>& steps) const;

 private:
  int moves_needed(const Position& position) const;
  void list_steps(const Position& position);
  int make(Position& position, const general::CompoundMove& step, Line& line) const;
  Successor successor(const Position& position, const general::CompoundMove& step, int moves);

  const Position& start_;
  const Task task_;
  const bool counts_runs_;
  general::Heuristic heuristic_;
  general::CompoundMoves steps_;
  Line line_;  // of the last step
};

}  // namespace winnable::shortest
