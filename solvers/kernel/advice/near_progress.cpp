#include "advice/near_progress.hpp"

#include <algorithm>
#include <vector>

#include "advice/layers.hpp"
#include "advice/progress.hpp"
#include "model/column_order.hpp"
#include "search/dispatch.hpp"

namespace winnable::advice {
namespace {

constexpr std::size_t kMostPositions = 2000;
constexpr std::size_t kMostMilestones = 16;
constexpr std::uint64_t kNodesPerMilestone = 3000;

struct Milestone {
  int work;
  StateId id;

  auto operator<=>(const Milestone&) const = default;
};

// Which are kept must not depend on the order in which they were met, so their keys decide.
void keep_the_first(std::size_t count, const Layers& layers, std::vector<Milestone>& milestones) {
  std::ranges::sort(milestones, [&](Milestone first, Milestone second) {
    if (first.work != second.work) return first.work < second.work;
    return std::ranges::lexicographical_compare(layers.key(first.id), layers.key(second.id));
  });
  milestones.resize(count);
}

std::optional<NearProgress> search(const Position& start, bool allows_returns, Budget& budget) {
  const int work_at_start = work_left(start);
  std::size_t tries_left = kMostMilestones;
  auto is_tried = [&](const Position&, Move move) { return allows_returns || !move.is_return(); };
  for (Layers layers(start, kMostPositions, budget); layers.has_next() && tries_left > 0;) {
    std::vector<Milestone> milestones;
    layers.next(is_tried, [&](const Position& successor, StateId id) {
      const int work = work_left(successor);
      if (work < work_at_start) milestones.push_back({work, id});
      return work >= work_at_start;
    });

    if (milestones.size() <= tries_left) {
      std::ranges::sort(milestones);
    } else {
      keep_the_first(tries_left, layers, milestones);
    }
    tries_left -= milestones.size();
    for (auto [work, id] : milestones) {
      const auto outcome = solve_afresh(layers.position_of(id), kNodesPerMilestone, budget);
      if (!outcome || !outcome->win) continue;
      if (!allows_returns && std::ranges::any_of(*outcome->win, &Move::is_return)) continue;
      auto [line, reached] = layers.way_to(id);
      const std::size_t distance = line.size();
      for (Move move : from_sorted_columns(*outcome->win, reached)) line.push_back(move);
      return NearProgress{std::move(line), allows_returns, distance};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<NearProgress> near_progress(const Position& start, Budget& budget) {
  std::optional<NearProgress> found = search(start, /*allows_returns=*/false, budget);
  if (found || !start.rules().has_returns) return found;
  return search(start, /*allows_returns=*/true, budget);
}

}  // namespace winnable::advice
