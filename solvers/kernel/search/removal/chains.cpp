#include "search/removal/chains.hpp"

#include <algorithm>

#include "search/removal/chain_sweep.hpp"
#include "search/removal/lazy_cells.hpp"
#include "search/removal/rank_counts.hpp"
#include "support/forgetful_table.hpp"
#include "support/restarts.hpp"

namespace winnable::removal {
namespace {

class ChainSearch {
 public:
  ChainSearch(const Position& start, const Places& places, Reductions reductions, Budget& budget)
      : start_(start),
        places_(places),
        cells_(places, start.rules().cells),
        lesser_goal_(start.rules().lesser_goal),
        dead_ends_(start.rules()),
        counts_ranks_(reductions.use(kRankCounts) && !lesser_goal_),
        lost_(budget, budget.threads()) {
    for (Card top : Each{start.rules().pack()}) {
      for (Card next : Each{start.rules().foundations[0].takes[top + 1]}) {
        fitting_[rank_index(top)] |= places_.of_rank(rank_index(next));
      }
    }
    for (int place : Each{places.all()}) {
      if (start.rules().named_cards & only(places.card(place))) named_places_ |= only(place);
    }
  }

  std::optional<Line> solve(Budget& budget) {
    const PlaceSet all = places_.all();
    State first{.left = all,
                .exposed = places_.exposed(all, all),
                .in_cells = places_.in_cells(),
                .stock_size = static_cast<int>(start_.stock().size()),
                .top_rank = rank_index(start_.tops()[0] - 1)};
    for (int place : Each{all}) first.table += one_of_rank(rank_index(places_.card(place)));
    for (Card card : start_.stock()) first.stock += one_of_rank(rank_index(card));

    return Restarts<Move>(kFirstRunNodes, kSlowness, budget)
        .search([&](const Run& run, Line& line) { return wins(first, run, line); });
  }

 private:
  static constexpr std::uint64_t kFirstRunNodes = 500, kSlowness = 8;

  struct State {
    PlaceSet left, exposed, in_cells;
    RankCounts table = 0, stock = 0;
    int stock_size, top_rank;
  };
  // For each rank of the foundation: one more than the most stock cards with which a shape lost.
  using Losses = std::array<std::uint8_t, kRanks>;

  bool is_dead_end(const State& state) const {
    if (!counts_ranks_) return false;
    const RankCounts others = state.stock + one_of_rank(state.top_rank);
    if (dead_ends_.lacks_predecessors(state.table, others)) return true;
    // A rank goes out of reach only when the last card of another rank has just been played.
    const bool has_run_out = !state.stock && count_of_rank(state.table, state.top_rank) == 0;
    return has_run_out && dead_ends_.lacks_a_way(state.table, state.top_rank);
  }

  // A card comes first that covers many others, of whose rank many are left, and that leaves the
  // cells free.
  int most_promising(PlaceSet choices, const State& state, const Run& run) const {
    constexpr int kPointsPerCard = 4, kPointsPerFreeCell = 16, kBitsOfNoise = 3;
    int best = 0, best_promise = -1;
    for (int place : Each{choices}) {
      const int cards =
          places_.depth(place) + count_of_rank(state.table, rank_index(places_.card(place)));
      int promise = kPointsPerCard * cards + run.noise(state.left ^ only(place), kBitsOfNoise);
      if (cells_.exist()) {
        promise += kPointsPerFreeCell * (kMostCells - count(held_after(state, place)));
      }
      if (promise > best_promise) {
        best = place;
        best_promise = promise;
      }
    }
    return best;
  }

  PlaceSet held_after(const State& state, int place) const {
    return cells_.held_before(place, state.left, state.in_cells) & ~only(place);
  }

  State after_taking(State state, int place) const {
    if (cells_.exist()) state.in_cells = held_after(state, place);
    state.left &= ~only(place);
    state.exposed =
        (state.exposed & state.left) | places_.exposed(state.left, places_.covered(place));
    state.top_rank = rank_index(places_.card(place));
    state.table -= one_of_rank(state.top_rank);
    return state;
  }

  State after_drawing(State state) const {
    state.top_rank = rank_index(start_.stock().last(state.stock_size--).front());
    state.stock -= one_of_rank(state.top_rank);
    return state;
  }

  // Whether the goal is met once the rest of the stock has been drawn, which nothing forbids.
  bool meets_lesser_goal(const State& state) const {
    return !(state.left & named_places_) && count(state.left) <= lesser_goal_->most_left;
  }

  // A win leaves its moves in `line`, the last first.
  bool wins(const State& state, const Run& run, Line& line) {
    if (lesser_goal_ ? meets_lesser_goal(state) : !state.left) {
      if (lesser_goal_ || !start_.rules().talon_may_remain) line.assign(state.stock_size, kDraw);
      return true;
    }
    const PlaceSet fitting = fitting_[state.top_rank];
    PlaceSet choices = cells_.exist() ? cells_.within_reach(fitting, state.left, state.in_cells)
                                      : state.exposed & fitting;
    if (!choices && state.stock_size == 0) return false;
    const std::array key{state.left};
    lost_.prefetch_slot(key);
    if (is_dead_end(state)) return false;
    const auto at_top_rank = [&](const Losses& losses) { return losses[state.top_rank]; };
    if (lost_.find(key, at_top_rank) > state.stock_size) return false;
    Budget& budget = run.budget();
    const std::uint64_t nodes_before = budget.nodes();
    budget.spend_node();
    while (choices && !run.is_over()) {
      const int place = most_promising(choices, state, run);
      choices &= ~only(place);
      if (wins(after_taking(state, place), run, line)) {
        cells_.add_moves(place, state.left, state.in_cells, line);
        return true;
      }
    }
    if (state.stock_size > 0 && !run.is_over() && wins(after_drawing(state), run, line)) {
      line.push_back(kDraw);
      return true;
    }
    if (run.is_over()) return false;
    lost_.update(key, budget.nodes() - nodes_before, budget, [&](Losses& losses) {
      losses[state.top_rank] = std::max<int>(losses[state.top_rank], state.stock_size + 1);
    });
    return false;
  }

  const Position& start_;
  const Places& places_;
  const LazyCells cells_;
  const form::LesserGoal* const lesser_goal_;
  PlaceSet named_places_ = 0;
  const DeadEndTest dead_ends_;
  const bool counts_ranks_;
  std::array<PlaceSet, kRanks> fitting_{};  // by the foundation's rank
  ForgetfulTable<Losses, 1> lost_;          // by shape
};

}  // namespace

bool can_pack_chains(const Position& position) {
  const bool draws_fit =
      position.talon().empty() || position.rules().draws_to(form::Group::kFoundations);
  const bool names_are_places = !position.rules().named_cards || position.has(kOnePack);
  if (position.rules().has_grid && !position.has(kNoCells)) return false;
  return draws_fit && names_are_places && position.tops()[0] != 0 && Places::can_pack(position);
}

Outcome solve_chains(const Position& position, Reductions reductions, Budget& budget) {
  const Places places(position);
  if (position.rules().lesser_goal || !position.has(kNoCells)) {
    return {ChainSearch(position, places, reductions, budget).solve(budget), "search"};
  }
  // If the stock must go too, each move takes one card out of play, and all wins are as long.
  const bool wins_are_as_long = !position.rules().talon_may_remain || position.stock().empty();
  if (!wins_are_as_long && reductions.use(kShapeSweep)) {
    if (std::optional<Outcome> outcome = sweep_shapes(position, places, budget)) return *outcome;
  }
  std::optional<Line> win = ChainSearch(position, places, reductions, budget).solve(budget);
  const bool is_shortest = win && wins_are_as_long;
  return {std::move(win), "search", is_shortest};
}

}  // namespace winnable::removal
