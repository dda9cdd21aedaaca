#include "fair/progress.hpp"

#include "fair/columns.hpp"
#include "fair/counted_runs.hpp"
#include "fair/planner.hpp"
#include "fair/useful_moves.hpp"
#include "search/general/position_store.hpp"

namespace winnable::fair {
namespace {

constexpr int kViewsOfPlan = 30, kViewsToFindPlan = 100'000;
// The planner looks only for a new card. With free redeals the stock is soon known, and late in a
// lost game there is none to find. The exact search then soon finds a known card to play.
constexpr int kViewsToFindPlanWithFreeRedeals = 10'000;

int cards_off_table(const Position& position) {
  return static_cast<int>(position.talon().size() + position.reserve().size());
}

int cards_not_home(const Position& position) {
  return position.cards_left() + position.cards_locked();
}

bool is_progress_for_good(const View& before, const View& after) {
  const Position &from = before.position, &to = after.position;
  return to.won() || after.shows_new_card() || count_face_down(to) < count_face_down(from) ||
         cards_off_table(to) < cards_off_table(from) ||
         (!from.rules().has_returns && cards_not_home(to) < cards_not_home(from));
}

Line search(const View& start, bool takes_any_progress, Budget& budget) {
  if (counts_show_no_progress(start.position, budget)) return {};
  general::PositionStore store(start.position, /*ignore_column_order=*/true, budget);
  store.insert(start.position, kFirstState);
  StateId most_home = kFirstState;
  int fewest_left = cards_not_home(start.position);
  View view = start;
  MoveList moves;
  auto line_to = [&](StateId id) {
    view = start;
    return store.retrace(view.position, id);
  };
  // The stored columns are sorted, so the last move is found again in the real position.
  auto line_to_progress_from = [&](StateId id) {
    Line line = line_to(id);
    view.list_moves(moves);
    line.push_back(*std::ranges::find_if(
        moves, [&](Move move) { return is_progress_for_good(view, view.after(move)); }));
    return line;
  };

  // The store numbers positions as it meets them, so it is its own queue.
  for (StateId id = kFirstState; id < store.size(); ++id) {
    budget.spend_node();
    view.position.load(store.key(id));
    view.list_moves(moves);
    for (Move move : moves) {
      const View after = view.after(move);
      if (is_progress_for_good(view, after)) return line_to_progress_from(id);
      const Position& next = after.position;
      const auto [next_id, is_new] = store.insert(next, id);
      if (!is_new || cards_not_home(next) >= fewest_left) continue;
      if (takes_any_progress) return line_to(next_id);
      fewest_left = cards_not_home(next);
      most_home = next_id;
    }
  }
  return line_to(most_home);
}

}  // namespace

Line plan_for_progress(const View& view, Budget& budget) {
  if (counts_show_no_progress(view.position, budget)) return {};
  Planner planner(nullptr, budget);
  const int most_views =
      has_free_redeals(view.position) ? kViewsToFindPlanWithFreeRedeals : kViewsToFindPlan;
  const std::vector<Planner::NodeId>& ends = planner.search(view, kViewsOfPlan, most_views);
  return ends.empty() ? Line{} : planner.line_to(ends[0]);
}

bool is_stuck(const View& view, Budget& budget) {
  return plan_for_progress(view, budget).empty() &&
         search(view, /*takes_any_progress=*/true, budget).empty();
}

Line way_to_progress(const View& view, Budget& budget) {
  return search(view, /*takes_any_progress=*/false, budget);
}

}  // namespace winnable::fair
