// The space of games such as Pyramid, with their own goal. Its steps are those of
// removal/pair_game.hpp, which argues that they keep a shortest win.
#pragma once

#include "search/removal/loose_talon.hpp"
#include "search/shortest/space.hpp"

namespace winnable::shortest {

class PairSpace {
 public:
  using Successor = SuccessorOf<2, removal::PairStep>;
  using Key = Successor::Key;
  using Store = StateStore<2>;

  PairSpace(const Position& position, Task task, Budget& budget)
      : game_(position), loose_talon_(game_, task.reductions, budget) {}

  std::size_t key_words() const { return std::tuple_size_v<Key>; }
  Successor start() const { return successor({.after = game_.start()}, 0); }
  void expand(const Key& key, int limit, std::vector<Successor>& successors, Budget& budget);
  Line line_of(const std::vector<removal::PairStep>& steps) const { return game_.line_of(steps); }

 private:
  Successor successor(const removal::PairStep& step, int moves) const;

  const removal::PairGame game_;
  removal::LooseTalon loose_talon_;
};

}  // namespace winnable::shortest
