// Reduction kWasteEndings, exact: all the states that win from some late time on, found by playing
// backwards from the won state. This is known as a perimeter search.
//
// Claim. A position at a time up to `horizon()` is won exactly if steps before that time can bring
//   it to one of these states. So the forward search makes no later step.
//
// Needs. What game.hpp needs.
//
// Argument. A state wins at some time if it wins at the next time, after a draw or a redeal, or if
//   the top card of its waste can be played and leaves a state that wins at this time. So the
//   winning states of one time are those of the next, together with all that can be made from them
//   by putting a foundation's last card back on top of the waste, once or several times. A winning
//   line either ends before the horizon, or reaches the horizon in one of the states that win
//   there.
//
// Example. At the very last time, the state with only KS and KD left wins. The one with QD under KS
//   does not, if one foundation needs them both. In Addition with one pass, such states let deal 14
//   be refuted with a fifth of the nodes.
#pragma once

#include "search/waste/game.hpp"
#include "support/state_store.hpp"

namespace winnable::waste {

class Endings {
 public:
  Endings(const Game& game, Budget& budget)
      : game_(game), budget_(budget), states_(budget), horizon_(game.end_of_time()) {
    const std::array key{game.goal()};
    states_.add(key, states_.hash(key), kFirstState);
  }

  Time horizon() const { return horizon_; }

  // Moves the horizon to earlier times, until there are this many states or the memory is full.
  void extend_to(std::size_t states) {
    // If the memory runs out, the states of one time are added only in part. That does no harm:
    // they win from just before the horizon, and the forward search asks about no later time.
    while (has_room_ && states_.size() < states && horizon_ > game_.first_time()) {
      has_room_ = fits_in_memory([&] { add_states_at(horizon_ - 1); });
      if (has_room_) --horizon_;
    }
  }

  // If the state is one of them, adds the steps that win from there, the last first.
  bool add_win(State state, std::vector<Step>& steps) const {
    const std::array key{state};
    const std::optional<StateId> id = states_.find(key, states_.hash(key));
    if (!id) return false;
    const std::vector<StateId> path = states_.path_to(*id);
    for (std::size_t at = 1; at < path.size(); ++at) {
      steps.push_back(game_.step_between(state_of(path[at]), state_of(path[at - 1])));
    }
    return true;
  }

 private:
  State state_of(StateId id) const { return states_.key(id)[0]; }

  void add(State state, StateId successor) {
    const std::array key{state};
    if (states_.add(key, states_.hash(key), successor)) budget_.spend_node();
  }

  void add_states_at(Time time) {
    constexpr StateId kStatesBetweenPolls = 1 << 14;
    const ItemSet drawn = up_to_card(time % game_.items());
    for (StateId id = kFirstState; id < states_.size(); ++id) {
      if (id % kStatesBetweenPolls == 0) budget_.poll();
      const State state = state_of(id);
      const ItemSet waste = game_.waste(state, time);
      const ItemSet above_waste = waste ? drawn & ~up_to_card(highest(waste)) : drawn;
      for (int foundation = 0; foundation < game_.foundations(); ++foundation) {
        for (int item : Each{above_waste & game_.last_on(foundation, state)}) {
          add(game_.before(state, {item, foundation}), id);
        }
      }
    }
  }

  const Game& game_;
  Budget& budget_;
  StateStore<1> states_;  // the predecessor of each is the state after its next step
  Time horizon_;
  bool has_room_ = true;
};

}  // namespace winnable::waste
