#include "search/accordion/beam.hpp"

#include <numeric>
#include <tuple>

#include "support/state_store.hpp"

namespace winnable::accordion {
namespace {

constexpr int kPointsPerMove = 4, kPointsPerSweeper = 40, kPointsPerPlace = 2;
// In so short a row, it is time for the sweepers to cover each other.
constexpr int kPilesInEnding = 6;
// The attempts take their sweepers from this many of the best ranks, in turn.
constexpr int kRanksTried = 3;

// A move from a row of the layer before.
struct Step {
  int promise;
  std::uint32_t parent;
  Move move;
};

// It is higher the more sweepers there are, and the nearer they lie to the right end.
int points_for_sweepers(const Row& row, int rank) {
  int points = 0;
  for (int place = 0; place < row.size(); ++place) {
    points += row.rank_at(place) == rank ? kPointsPerSweeper + kPointsPerPlace * (place + 1) : 0;
  }
  return points;
}

int promise(const Row& row, const std::vector<int>& jumps, int sweepers) {
  int moves = 0;
  row.for_each_move(jumps, [&](Move) { ++moves; });
  return kPointsPerMove * moves +
         (row.size() > kPilesInEnding ? points_for_sweepers(row, sweepers) : 0);
}

constexpr int kBitsOfHash = 18;

int hash_of(const Row& row) {
  std::uint64_t hash = 0;
  for (std::uint64_t word : row.key()) hash = (hash ^ word ^ hash >> 32) * kHashMultiplier;
  return static_cast<int>(hash >> (64 - kBitsOfHash));
}

int choose_sweepers(const Row& row, int attempt) {
  std::array<int, kRanks> ranks;
  std::iota(ranks.begin(), ranks.end(), 0);
  std::ranges::stable_sort(ranks, std::greater{},
                           [&](int rank) { return points_for_sweepers(row, rank); });
  return ranks[attempt % kRanksTried];
}

// `steps` has those of all layers, and the last of them wins.
Line line_of(const List<Step>& steps) {
  Line line;
  for (std::size_t at = steps.size() - 1; at != 0; at = steps[at].parent) {
    line.push_back(steps[at].move);
  }
  std::ranges::reverse(line);
  return line;
}

}  // namespace

std::size_t bytes_per_width(const Layout& layout) {
  // A list may have room for twice its items, and is copied as it grows.
  constexpr std::size_t kSlack = 3;
  const std::size_t steps = layout.tops.size() * (layout.jumps.size() + 1);
  return kSlack * (2 * sizeof(Row) + steps * sizeof(Step));
}

std::optional<Line> beam(const Layout& layout, std::size_t width, int attempt, Budget& budget) {
  List<Row> layer(budget), next_layer(budget);
  List<Step> kept(budget), candidates(budget);
  layer.push_back(Row(layout));
  kept.push_back({});
  const int sweepers = choose_sweepers(layer[0], attempt);

  while (!layer.empty() && !layer[0].is_won()) {
    const std::size_t first = kept.size() - layer.size();
    candidates.clear();
    for (std::size_t index = 0; index < layer.size(); ++index) {
      budget.spend_node();
      layer[index].for_each_move(layout.jumps, [&](Move move) {
        const Row row = layer[index].after(move);
        if (row.is_split()) return;
        // The hash brings equal rows together in the order, and breaks ties without a bias.
        const int points = promise(row, layout.jumps, sweepers) << kBitsOfHash | hash_of(row);
        candidates.push_back({points, static_cast<std::uint32_t>(first + index), move});
      });
    }
    std::ranges::sort(candidates, [](const Step& one, const Step& other) {
      return std::tie(other.promise, one.parent, one.move.from, one.move.to) <
             std::tie(one.promise, other.parent, other.move.from, other.move.to);
    });
    next_layer.clear();
    for (const Step& step : candidates) {
      if (next_layer.size() == width) break;
      const Row row = layer[step.parent - first].after(step.move);
      if (!next_layer.empty() && next_layer.back().key() == row.key()) continue;
      next_layer.push_back(row);
      kept.push_back(step);
    }
    layer.swap(next_layer);
  }
  return layer.empty() ? std::nullopt : std::optional(line_of(kept));
}

}  // namespace winnable::accordion
