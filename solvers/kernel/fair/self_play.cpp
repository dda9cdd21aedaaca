#include "fair/self_play.hpp"

#include <ranges>

#include "fair/roll_out.hpp"

namespace winnable::fair {
namespace {

// The share of a target that comes from further on than the next estimate.
constexpr float kLambda = 0.6f;
// Little is learnt from a game that is as good as won. A few are played out all the same, so that
// the network finds out if it is too sure.
constexpr float kChanceThatSettles = 0.985f;
constexpr std::size_t kGamesPerWholeGame = 6;
constexpr std::size_t kMostGames = 8000;
constexpr std::size_t kLessonsPerStep = 3;
constexpr std::size_t kGamesPerAveraging = 16;
constexpr float kShareOfLearner = 0.05f;
constexpr float kShareOfLatestTotals = 0.0002f;

}  // namespace

SelfPlay::Example::Example(const View& view) {
  Features features;
  list_features(view, features);
  totals = features.totals;
  facts.assign(features.facts.begin(), features.facts.end());
}

Prospect SelfPlay::play(const View& start, int views_per_plan, float weight_of_thumb, float rate) {
  Budget budget({});
  Planner planner(&player_, budget, weight_of_thumb);
  std::vector<Step> steps;
  auto record = [&](Planner::NodeId end) {
    std::vector<Planner::NodeId> way{planner.predecessor_of(end)};
    while (way.back() != Planner::kStart) way.push_back(planner.predecessor_of(way.back()));
    const Planner::NodeId earlier = way[random_.below(way.size())];
    steps.push_back({Example(planner.view_at(earlier)), Example(planner.view_at(end))});
  };
  const bool is_played_out = games_played_ % kGamesPerWholeGame == 0;
  const RollOut game{views_per_plan, RollOut::kToTheEnd,
                     is_played_out ? RollOut::kNever : kChanceThatSettles, record};
  const Prospect result = game.play(planner, start, kDraw, random_.next());
  if (!steps.empty()) learn_from({std::move(steps), result}, rate);
  return result;
}

void SelfPlay::learn_from(Game game, float rate) {
  const std::size_t lessons = kLessonsPerStep * game.steps.size();
  set_targets(games_.emplace_back(std::move(game)));
  if (games_.size() > kMostGames) games_.pop_front();
  // Targets hold the network's own estimates, and so go stale as it learns.
  set_targets(random_game());

  for (std::size_t lesson = 0; lesson < lessons; ++lesson) {
    const std::vector<Step>& steps = random_game().steps;
    const auto& [on_the_way, end] = steps[random_.below(steps.size())];
    for (int total = 0; total < kTotals; ++total) {
      usual_totals_[total] += kShareOfLatestTotals * (end.totals[total] - usual_totals_[total]);
    }
    learner_.learn(end.input(), end.target, usual_totals_, rate);
    if (lesson % 2 == 0) learner_.learn(on_the_way.input(), on_the_way.target, usual_totals_, rate);
  }
  if (++games_played_ % kGamesPerAveraging == 0) player_.approach(learner_, kShareOfLearner);
}

void SelfPlay::set_targets(Game& game) const {
  Prospect target = game.result;
  for (auto& [on_the_way, end] : game.steps | std::views::reverse) {
    end.target = target;
    const Prospect estimate = player_.estimate(end.input());
    target = {kLambda * target.win + (1 - kLambda) * estimate.win,
              kLambda * target.home + (1 - kLambda) * estimate.home};
    on_the_way.target = target;
  }
}

}  // namespace winnable::fair
