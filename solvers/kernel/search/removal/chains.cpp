#include "search/removal/chains.hpp"

#include <algorithm>

#include "search/removal/chain_sweep.hpp"
#include "search/removal/rank_counts.hpp"
#include "support/word_map.hpp"

namespace winnable::removal {
namespace {

// A bad choice early in a line can take very long to refute. So the search starts again now and
// then, in another order, and keeps what it has proved.
class ChainSearch {
 public:
  ChainSearch(const Position& start, const Places& places, Reductions reductions, Budget& budget)
      : start_(start),
        places_(places),
        dead_ends_(start.rules()),
        counts_ranks_(reductions.use(kRankCounts)),
        budget_(budget),
        lost_(budget) {
    for (Card top : Each{start.rules().pack()}) {
      for (Card next : Each{start.rules().foundations[0].takes[top + 1]}) {
        fitting_[rank_index(top)] |= places_.of_rank(rank_index(next));
      }
    }
  }

  std::optional<Line> run() {
    const PlaceSet all = places_.all();
    State first{.left = all,
                .exposed = places_.exposed(all, all),
                .stock_size = static_cast<int>(start_.stock().size()),
                .top_rank = rank_index(start_.tops()[0] - 1)};
    for (int place : Each{all}) first.table += one_of_rank(rank_index(places_.card(place)));
    for (Card card : start_.stock()) first.stock += one_of_rank(rank_index(card));

    for (std::uint64_t nodes = kFirstRunNodes;; nodes += nodes / 8, ++run_) {
      end_of_run_ = budget_.nodes() + nodes;
      if (wins(first)) break;
      if (!run_is_over()) return std::nullopt;
    }
    std::ranges::reverse(line_);
    return line_;
  }

 private:
  static constexpr std::uint64_t kFirstRunNodes = 500;

  struct State {
    PlaceSet left, exposed;
    RankCounts table = 0, stock = 0;
    int stock_size, top_rank;
  };
  // For each rank of the foundation: one more than the most stock cards with which a shape lost.
  using Losses = std::array<std::uint8_t, kRanks>;

  bool run_is_over() const { return budget_.nodes() >= end_of_run_; }

  bool is_dead_end(const State& state) const {
    if (!counts_ranks_) return false;
    const RankCounts others = state.stock + one_of_rank(state.top_rank);
    if (dead_ends_.lacks_predecessors(state.table, others)) return true;
    // A way is cut only when a rank has just run out.
    const bool has_run_out = !state.stock && count_of_rank(state.table, state.top_rank) == 0;
    return has_run_out && dead_ends_.lacks_a_way(state.table, state.top_rank);
  }

  // A card comes first that covers many others, and of whose rank many are left.
  int most_promising(PlaceSet choices, const State& state) const {
    constexpr int kPointsPerCard = 4, kBitsOfNoise = 3;
    int best = 0, best_promise = -1;
    for (int place : Each{choices}) {
      const int cards =
          places_.depth(place) + count_of_rank(state.table, rank_index(places_.card(place)));
      const std::uint64_t noise =
          (run_ * (state.left ^ only(place)) * kHashMultiplier) >> (64 - kBitsOfNoise);
      const int promise = kPointsPerCard * cards + static_cast<int>(noise);
      if (promise > best_promise) {
        best = place;
        best_promise = promise;
      }
    }
    return best;
  }

  State after_taking(State state, int place) const {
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

  // A win leaves its moves in line_, the last first.
  bool wins(const State& state) {
    if (!state.left) {
      if (!start_.rules().talon_may_remain) line_.assign(state.stock_size, kDraw);
      return true;
    }
    PlaceSet choices = state.exposed & fitting_[state.top_rank];
    if ((!choices && state.stock_size == 0) || is_dead_end(state)) return false;
    if (lost_[state.left][state.top_rank] > state.stock_size) return false;
    budget_.spend_node();
    while (choices && !run_is_over()) {
      const int place = most_promising(choices, state);
      choices &= ~only(place);
      if (wins(after_taking(state, place))) {
        line_.push_back({places_.pile(place), kFoundation, places_.card(place)});
        return true;
      }
    }
    if (state.stock_size > 0 && !run_is_over() && wins(after_drawing(state))) {
      line_.push_back(kDraw);
      return true;
    }
    if (!run_is_over()) {
      lost_[state.left][state.top_rank] = static_cast<std::uint8_t>(state.stock_size + 1);
    }
    return false;
  }

  const Position& start_;
  const Places& places_;
  const DeadEndTest dead_ends_;
  const bool counts_ranks_;
  Budget& budget_;
  std::array<PlaceSet, kRanks> fitting_{};  // by the foundation's rank
  WordMap<Losses> lost_;
  std::uint64_t run_ = 0, end_of_run_ = 0;
  Line line_;
};

}  // namespace

bool can_pack_chains(const Position& position) {
  const bool draws_fit =
      position.talon().empty() || position.rules().draws_to(form::Group::kFoundations);
  return draws_fit && position.tops()[0] != 0 && Places::can_pack(position);
}

Outcome solve_chains(const Position& position, Reductions reductions, Budget& budget) {
  const Places places(position);
  // If the stock must go too, each move takes one card out of play, and all wins are as long.
  const bool wins_are_as_long = !position.rules().talon_may_remain || position.stock().empty();
  if (!wins_are_as_long && reductions.use(kShapeSweep)) {
    if (std::optional<Outcome> outcome = sweep_shapes(position, places, budget)) return *outcome;
  }
  std::optional<Line> win = ChainSearch(position, places, reductions, budget).run();
  const bool is_shortest = win && wins_are_as_long;
  return {std::move(win), "search", is_shortest};
}

}  // namespace winnable::removal
