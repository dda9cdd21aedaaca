// Fits a network by temporal-difference learning, TD(λ): it plays blind games, and moves its
// estimate of each view on the way towards what it estimated later, and how the game ended.
// bench/fit_values.py chooses the games and the rates.
#pragma once

#include <deque>
#include <vector>

#include "fair/network.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

namespace winnable::fair {

class SelfPlay {
 public:
  SelfPlay(const Network& network, std::uint64_t seed)
      : player_(network), learner_(network), random_(seed) {}

  const Network& network() const { return player_; }
  // Plays one sample of the view to its end, and learns. Returns how the game ended.
  Prospect play(const View& start, int views_per_plan, float weight_of_thumb, float rate);

 private:
  struct Example {
    explicit Example(const View& view);
    Input input() const { return {totals, facts}; }

    Totals totals;
    std::vector<Feature> facts;
    Prospect target;
  };
  // One plan of a game. The network also guides the search to a plan, so it learns of one view on
  // the way there too.
  struct Step {
    Example on_the_way, end;
  };
  struct Game {
    std::vector<Step> steps;
    Prospect result;
  };

  void learn_from(Game game, float rate);
  void set_targets(Game& game) const;
  Game& random_game() { return games_[random_.below(games_.size())]; }

  // The player's weights are a running average of the learner's, which takes most of the noise out.
  Network player_, learner_;
  Totals usual_totals_{};
  // The latest games. The views of one are much alike, so each lesson takes one at random.
  std::deque<Game> games_;
  std::size_t games_played_ = 0;
  Random random_;
};

}  // namespace winnable::fair
