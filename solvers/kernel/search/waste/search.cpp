// A depth-first search from the start, in turn with a breadth-first one from the end. Nearly all
// positions lie in the last pass, so the search from the end saves most of the work.
#include "search/waste/search.hpp"

#include "search/waste/endings.hpp"
#include "support/forgetful_table.hpp"
#include "support/restarts.hpp"

namespace winnable::waste {
namespace {

// The choices of the first pass matter most, and only a new run changes them. So the runs grow very
// slowly.
constexpr std::uint64_t kFirstRunNodes = 300, kSlowness = 300;
// Most deals are won in the first turn, which needs no endings. Each turn is twice the last.
constexpr std::uint64_t kFirstTurnNodes = 30'000;

class Search {
 public:
  Search(const Game& game, const Endings& endings, Budget& budget)
      : game_(game), endings_(endings), lost_(budget, budget.threads()) {}

  // A win leaves its steps in `steps`, the last first.
  bool wins(State state, Time time, const Run& run, std::vector<Step>& steps) {
    if (run.is_over()) return false;
    const std::array key{state};
    const Time lost_from = game_.end_of_time() - lost_.find(key);
    if (time >= lost_from) return false;
    if (endings_.add_win(state, steps)) return true;
    Budget& budget = run.budget();
    const std::uint64_t nodes_before = budget.nodes();
    budget.spend_node();

    const Time limit = std::min(lost_from, endings_.horizon());
    const bool has_won = run.wins_in_two_rounds([&](auto is_due) {
      return any_step(state, time, limit, [&](Step step, Time step_time) {
        const State next = game_.after(state, step);
        if (!is_due(next) || !wins(next, earliest_like(next, step_time), run, steps)) return false;
        steps.push_back(step);
        return true;
      });
    });
    if (has_won) return true;
    if (run.is_over()) return false;
    const Time time_left = game_.end_of_time() - time;
    lost_.update(key, budget.nodes() - nodes_before, budget,
                 [&](Time& most) { most = std::max(most, time_left); });
    return false;
  }

 private:
  // The earliest time of the same pass at which the waste is the same.
  Time earliest_like(State state, Time time) const {
    const ItemSet waste = game_.waste(state, time);
    return time - time % game_.items() + (waste ? highest(waste) : 0);
  }

  // Calls `visit(step, its time)` for the steps before `limit` in the order of their times,
  // until it returns true. The waste's top card, if there is one, must be the one drawn last.
  template <typename Visit>
  bool any_step(State state, Time time, Time limit, Visit visit) const {
    ItemSet wanted = 0;
    for (int foundation = 0; foundation < game_.foundations(); ++foundation) {
      wanted |= game_.next_on(foundation, state) & game_.left(state);
    }
    const int cursor = time % game_.items();
    const ItemSet buried = only(cursor) - 1;
    Time start_of_pass = time - cursor;
    for (const ItemSet items : {wanted & ~buried, wanted & buried}) {
      for (int item : Each{items}) {
        if (start_of_pass + item >= limit) return false;
        for (int foundation = 0; foundation < game_.foundations(); ++foundation) {
          const bool fits = game_.next_on(foundation, state) & only(item);
          if (fits && visit(Step{item, foundation}, start_of_pass + item)) return true;
        }
      }
      start_of_pass += game_.items();
    }
    return false;
  }

  const Game& game_;
  const Endings& endings_;
  ForgetfulTable<Time, 1> lost_;  // the most time left with which each state has lost
};

}  // namespace

Outcome solve(const Position& position, Reductions reductions, Budget& budget) {
  const Game game(position);
  Endings endings(game, budget);
  Search search(game, endings, budget);
  Restarts<Step> restarts(kFirstRunNodes, kSlowness, budget);
  const auto wins = [&](const Run& run, std::vector<Step>& steps) {
    return search.wins(game.start(), game.first_time(), run, steps);
  };
  for (std::uint64_t nodes = kFirstTurnNodes;; nodes *= 2) {
    if (const auto result = restarts.search_for(nodes, wins)) {
      if (!*result) return {.win = std::nullopt, .method = "search"};
      return {.win = game.line_of(**result), .method = "search"};
    }
    if (reductions.use(kWasteEndings)) endings.extend_to(nodes);
  }
}

}  // namespace winnable::waste
