#include "fair/roll_out.hpp"

#include "search/dispatch.hpp"

namespace winnable::fair {
namespace {

constexpr std::uint64_t kNodesOfEnding = 2000;

}  // namespace

Prospect RollOut::play(Planner& planner, const View& start, Move last_move,
                       std::uint64_t number) const {
  constexpr Prospect kWon{1, 1};
  Sample sample(start, number);
  sample.show(View(sample.view()), last_move.is_draw_or_redeal());
  bool is_lost = false;
  for (int plans = 1;; ++plans) {
    const View& view = sample.view();
    if (view.position.won()) return kWon;
    // With every card seen, the hints are the solver's.
    if (!is_lost && view.is_fully_known()) {
      const auto outcome = solve_afresh(view.position, kNodesOfEnding, planner.budget());
      if (outcome && outcome->win) return kWon;
      is_lost = true;
    }
    const std::vector<Planner::NodeId>& ends = planner.search(view, views_per_plan);
    if (ends.empty()) return {0, view.share_home()};
    const View& end = planner.view_at(ends[0]);
    if (on_plan) on_plan(ends[0]);
    if (planner.has_network() && end.shows_new_card()) {
      const Prospect estimate = planner.estimate(end);
      if (plans >= most_plans || estimate.win >= chance_that_settles) return estimate;
    }
    sample.show(end, planner.last_move_to(ends[0]).is_draw_or_redeal());
  }
}

}  // namespace winnable::fair
