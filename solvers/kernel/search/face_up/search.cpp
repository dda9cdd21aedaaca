#include "search/face_up/search.hpp"

#include "search/face_up/greedy/search.hpp"
#include "search/face_up/refinement.hpp"

namespace winnable::face_up {
namespace {

// Short searches from the start, each with other weights. They are complete, so a loss that one of
// them finds is proved.
class Restarts {
 public:
  Restarts(const Position& position, const Weights& weights, Budget& budget)
      : position_(position), weights_(weights), budget_(budget) {}

  std::optional<Outcome> run(const LooseParents& loose, std::uint64_t nodes) {
    return Refinement(position_, loose, varied(weights_, ++seed_), budget_).run(nodes);
  }

 private:
  const Position& position_;
  Weights weights_;
  Budget& budget_;
  std::uint64_t seed_ = 0;
};

constexpr std::uint64_t kUntilFinished = std::uint64_t{1} << 62;

Outcome search_best_first(Refinement& main_search, Restarts& restarts, Budget& budget) {
  // With cells, nearly every win is found soon under some weights, but no one set of them suits
  // every deal. So restarts alternate with the main search for a while. They get the smaller share,
  // since many of the deals that the greedy search has left are lost.
  if (main_search.loose().deal().rules().cells > 0) {
    constexpr std::uint64_t kFirstRun = 400, kLongestRun = 4000, kNodesPerRestartNode = 4;
    for (std::uint64_t nodes = kFirstRun; nodes < kLongestRun; nodes += nodes / 4) {
      if (auto outcome = main_search.run(nodes)) return *outcome;
      const std::uint64_t restart_nodes = nodes / kNodesPerRestartNode;
      if (auto outcome = restarts.run(main_search.loose(), restart_nodes)) return *outcome;
    }
  }
  if (budget.threads() == 1) return *main_search.run(kUntilFinished);
  // Threads keep less strictly to the best order, so one alone is quicker on all but hard deals.
  constexpr std::uint64_t kNodesBeforeThreads = 10'000;
  if (auto outcome = main_search.run(kNodesBeforeThreads)) return *outcome;
  return main_search.finish_on_threads();
}

// Returns nullopt if the search runs out of memory.
template <typename Search>
std::optional<Outcome> within_memory(Search search) {
  std::optional<Outcome> outcome;
  fits_in_memory([&] { outcome = search(); });
  return outcome;
}

bool starts_greedily(const Position& position, Reductions reductions) {
  return reductions.use(kGreedySearch) && greedy::applies_to(position);
}

}  // namespace

WeightList heuristic_weights(const Position& position, Reductions reductions) {
  WeightList weights = list_weights(weights_for(position), kWeightNames);
  if (starts_greedily(position, reductions)) {
    std::ranges::copy(list_weights(greedy::kWeights, greedy::kWeightNames),
                      std::back_inserter(weights));
  }
  return weights;
}

Outcome solve(const Position& position, Reductions reductions, Budget& budget,
              WeightChanges weight_changes) {
  const greedy::Weights greedy_weights =
      take_changes(greedy::kWeights, greedy::kWeightNames, weight_changes);
  const Weights weights = with_changes(weights_for(position), kWeightNames, weight_changes);
  const Deal deal(position, reductions);
  if (starts_greedily(position, reductions)) {
    const auto win =
        within_memory([&] { return greedy::find_win(position, deal, greedy_weights, budget); });
    if (win) return *win;
  }

  const LooseParents loose(deal, reductions.use(kLooseParents) ? deal.pack() : 0);
  Refinement main_search(position, loose, weights, budget);
  Restarts restarts(position, weights, budget);

  auto outcome = within_memory([&] { return search_best_first(main_search, restarts, budget); });
  if (!outcome) outcome = within_memory([&] { return main_search.finish_depth_first(); });
  // Now only a win is within reach. Each restart looks for one until it has filled the memory.
  while (!outcome) {
    const std::uint64_t nodes_before = budget.nodes();
    outcome = within_memory([&] { return restarts.run(main_search.loose(), kUntilFinished); });
    const bool could_not_start = !outcome && budget.nodes() == nodes_before;
    if (could_not_start) throw Stop::kMemory;
  }
  return *outcome;
}

}  // namespace winnable::face_up
