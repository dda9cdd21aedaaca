#include "fair/adviser.hpp"

#include <algorithm>
#include <map>

#include "advice/break_cycles.hpp"
#include "fair/progress.hpp"
#include "fair/race.hpp"
#include "fair/roll_out.hpp"

namespace winnable::fair {
namespace {

constexpr int kViewsOfQuickPlan = 10;
constexpr int kMostPolicies = 8;
// A plan is not rolled out if its merit is more than this behind the best.
constexpr float kLargestGap = 0.7f;
// Plans that end alike mostly differ in trifles, and would crowd out the real choices.
constexpr int kMostPlansPerLastMove = 2;
constexpr int kSamplesPerRound = 8;
// The cost of a move is far below the noise of roll-outs, but keeps idle moves out of the hints
// where all roll-outs end the same.
constexpr float kUtilityPerMove = 0.0004f;

struct Candidate {
  Line plan;
  View end;
  float handicap;
  std::vector<Prospect>* results;  // by sample
  Scores scores{};

  float mean_of_wins() const {
    float sum = 0;
    for (Prospect result : std::span(*results).first(scores.samples())) sum += result.win;
    return sum / static_cast<float>(scores.samples());
  }
};

class Adviser {
 public:
  Adviser(const Network* network, Effort effort, Budget& budget)
      : effort_(effort), planner_(network, budget) {}

  void advise(const View& start, Advice& advice) {
    // Until a card shows, the views on the way differ only in their positions.
    auto view_at = [&](const Position& position) {
      return View{position, start.pool, start.stand_ins};
    };
    std::optional<Advice> first;
    auto plan_from = [&](const Position& position) {
      const Advice chosen = choose(view_at(position));
      if (!first) first = chosen;
      return chosen.plan;
    };
    auto shows_new_card = [&](const Position& position) {
      return view_at(position).shows_new_card();
    };
    advice::CycleBreaker breaker(/*ignore_column_order=*/true, {plan_from, shows_new_card},
                                 planner_.budget());
    // This plan stands in, in case the budget ends while cycles are being broken.
    const Line plan = breaker.guides_line(start.position).value();
    advice = {plan, first->win, first->samples};
    const std::optional<Line> steady = breaker.steady_line(start.position, kMostPolicies);
    advice.plan = steady ? *steady : way_to_progress(start, planner_.budget());
  }

 private:
  Advice choose(const View& view) {
    std::vector<Candidate> candidates = list_candidates(view);
    if (candidates.empty()) {
      const Line plan = plan_for_progress(view, planner_.budget());
      return {plan.empty() ? way_to_progress(view, planner_.budget()) : plan};
    }
    int samples = 0;
    while (samples < effort_.samples && (samples == 0 || candidates.size() > 1)) {
      samples = std::min(samples + kSamplesPerRound, effort_.samples);
      for (Candidate& candidate : candidates) roll_out(candidate, samples);
      drop_those_behind(candidates, /*least_error=*/0);
    }
    const Candidate& best = candidates[0];
    return {best.plan, samples > 0 ? best.mean_of_wins() : 0, samples};
  }

  std::vector<Candidate> list_candidates(const View& view) {
    const std::vector<Planner::NodeId>& ends = planner_.search(view, effort_.views);
    std::vector<Candidate> candidates;
    for (Planner::NodeId id : ends) {
      const float gap = planner_.merit_of(ends[0]) - planner_.merit_of(id);
      if (std::ssize(candidates) == effort_.plans || gap > kLargestGap) break;
      const Move last = planner_.last_move_to(id);
      const auto ends_alike = [&](const Candidate& other) {
        return other.plan.back().from == last.from && other.plan.back().card == last.card;
      };
      if (std::ranges::count_if(candidates, ends_alike) == kMostPlansPerLastMove) continue;
      const View& end = planner_.view_at(id);
      const float handicap = kUtilityPerMove * planner_.length_to(id);
      // A roll-out depends on the order of the columns, if only by chance.
      const Position::Key key = end.position.key(/*ignore_column_order=*/false);
      candidates.push_back({planner_.line_to(id), end, handicap, &results_[key]});
      if (id == ends[0] && settles_the_choice(end)) break;
    }
    return candidates;
  }

  bool settles_the_choice(const View& end) {
    return planner_.has_network() && planner_.estimate(end).win > effort_.chance_that_settles;
  }

  void roll_out(Candidate& candidate, int samples) {
    const RollOut roll_out{effort_.views_in_roll_out, effort_.plans_in_roll_out};
    std::vector<Prospect>& results = *candidate.results;
    for (int sample = candidate.scores.samples(); sample < samples; ++sample) {
      if (sample == std::ssize(results)) {
        results.push_back(roll_out.play(planner_, candidate.end, candidate.plan.back(), sample));
      }
      candidate.scores.by_sample.push_back(results[sample].utility() - candidate.handicap);
    }
  }

  Effort effort_;
  Planner planner_;
  // The roll-outs of each plan's end. The next views on the way have many of the same.
  std::map<Position::Key, std::vector<Prospect>> results_;
};

Line quick_plan(const View& view, const Network* network) {
  Budget free_of_charge({});
  Planner planner(network, free_of_charge);
  const std::vector<Planner::NodeId>& ends = planner.search(view, kViewsOfQuickPlan);
  return ends.empty() ? Line{} : planner.line_to(ends[0]);
}

}  // namespace

void advise(const View& view, const Network* network, Effort effort, Budget& budget,
            Advice& advice) {
  try {
    Adviser(network, effort, budget).advise(view, advice);
  } catch (Stop) {
    if (advice.plan.empty()) advice.plan = quick_plan(view, network);
    throw;
  }
}

}  // namespace winnable::fair
