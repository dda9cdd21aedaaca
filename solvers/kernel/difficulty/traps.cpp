#include "difficulty/traps.hpp"

#include <algorithm>
#include <vector>

#include "difficulty/players_v1/evaluate.hpp"
#include "search/dispatch.hpp"

namespace winnable {
namespace {

constexpr std::size_t kSamples = 6;  // the positions that are tried, evenly spaced
constexpr std::size_t kMovesPerSample = 2;

// The first half of the line's positions, without those after a draw or a redeal. In the second
// half, few moves lose.
std::vector<Position> early_positions(Position position, const Line& win) {
  std::vector<Position> positions{position};
  for (Move move : win) {
    position.play(move);
    if (!move.is_draw_or_redeal()) positions.push_back(position);
  }
  positions.resize((positions.size() + 1) / 2, position);
  return positions;
}

// The successors that a player likes best.
std::vector<players::View> after_natural_moves(const players::View& view) {
  std::vector<players::View> successors;
  players::for_each_idea(
      view, [&](players::Idea, const players::View& after) { successors.push_back(after); });
  std::ranges::stable_sort(successors, {},
                           [](const players::View& each) { return players::evaluate(each).cost; });
  successors.resize(std::min(successors.size(), kMovesPerSample), view);
  return successors;
}

}  // namespace

int count_traps(const Position& start, const Line& win, std::uint64_t nodes, Budget& budget) {
  const std::vector<Position> positions = early_positions(start, win);
  const players::Facts facts(start);
  int traps = 0;
  for (std::size_t sample = 0; sample < kSamples; ++sample) {
    const Position& position = positions[sample * positions.size() / kSamples];
    for (const players::View& after : after_natural_moves({facts, position})) {
      // A position of the winning line needs no search.
      auto is_same = [&](const Position& known) { return known.same_cards(after.position()); };
      if (std::ranges::any_of(positions, is_same)) continue;
      const auto outcome = solve_afresh(after.position(), nodes, budget);
      if (!outcome || !outcome->win) ++traps;
    }
  }
  return 1000 * traps / static_cast<int>(kSamples * kMovesPerSample);
}

}  // namespace winnable
