#include "advice/near_progress.hpp"

#include <algorithm>
#include <vector>

#include "advice/layers.hpp"
#include "advice/progress.hpp"
#include "search/dispatch.hpp"

namespace winnable::advice {
namespace {

constexpr std::size_t kMostPositions = 2000;
constexpr std::size_t kMostMilestones = 16;
constexpr std::uint64_t kNodesPerMilestone = 3000;

}  // namespace

std::optional<Line> near_progress(const Position& start, Budget& budget) {
  const int work_at_start = work_left(start);
  std::size_t milestones_met = 0;
  for (Layers layers(start, kMostPositions, budget); layers.has_next();) {
    std::vector<std::pair<int, StateId>> milestones;  // each with its work left
    auto any_move = [](const Position&, Move) { return true; };
    layers.next(any_move, [&](const Position& successor, StateId id) {
      const int work = work_left(successor);
      if (work < work_at_start) milestones.emplace_back(work, id);
      return work >= work_at_start;
    });

    milestones_met += milestones.size();
    if (milestones_met > kMostMilestones) break;
    std::ranges::sort(milestones);
    for (auto [work, id] : milestones) {
      const auto outcome = solve_afresh(layers.position_of(id), kNodesPerMilestone, budget);
      if (!outcome || !outcome->win) continue;
      auto [line, reached] = layers.way_to(id);
      for (Move move : from_sorted_columns(*outcome->win, reached)) line.push_back(move);
      return std::move(line);
    }
  }
  return std::nullopt;
}

}  // namespace winnable::advice
