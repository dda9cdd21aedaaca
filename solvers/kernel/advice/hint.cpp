#include "advice/hint.hpp"

#include <algorithm>

#include "advice/break_cycles.hpp"
#include "advice/near_progress.hpp"
#include "advice/progress.hpp"
#include "search/dispatch.hpp"
#include "search/removal/chains.hpp"
#include "search/simplify_line.hpp"

namespace winnable::advice {
namespace {

constexpr std::uint64_t kNoNodeLimit = Limits{}.nodes;
constexpr std::uint64_t kNodesPerQuickSolve = 20'000;

bool lowers_measure(const Position& start, const NearProgress& near, Move move, Budget& budget) {
  if (move == near.line.front()) return true;
  const Position after = start.after(move);
  if (work_left(after) != work_left(start)) return work_left(after) < work_left(start);
  const std::optional<NearProgress> next = near_progress(after, budget);
  return next && next->measure() < near.measure();
}

void follow_solver(const Position& start, CycleBreaker breaker, std::optional<Line>& line) {
  // The solver's own line stands in, in case the budget ends while cycles are being broken.
  line = breaker.guides_line(start);
  if (line) line = breaker.steady_line(start);
}

// The first two sources of hints, and step 1. Throws CycleBreaker::TooHard if neither has one.
void quick_hint(const Position& start, Budget& budget, std::optional<Line>& line) {
  if (const std::optional<NearProgress> near = near_progress(start, budget)) {
    line = near->line;
    Line simplified = simplify_line(start, near->line, budget);
    if (lowers_measure(start, *near, simplified.front(), budget)) line = std::move(simplified);
  } else {
    follow_solver(start, CycleBreaker(/*ignore_column_order=*/true, kNodesPerQuickSolve, budget),
                  line);
  }
}

// The one move that does what these two moves of a card do, if there is one.
std::optional<Move> joined(const Position& start, Move first, Move second) {
  if (second.is_draw_or_redeal() || second.card != first.card || second.from != first.to) {
    return std::nullopt;
  }
  const Move direct{first.from, second.to, first.card};
  if (direct.from == direct.to || !start.is_legal(direct)) return std::nullopt;
  if (!start.after(direct).same_cards(start.after(first).after(second))) return std::nullopt;
  return direct;
}

// Whether any next move could be joined with this one. For most moves none can, which saves working
// out the next hint.
bool may_be_joined(const Position& start, Move move) {
  if (move.is_draw_or_redeal()) return false;
  MoveList next_moves;
  start.after(move).list_moves(next_moves);
  return std::ranges::any_of(next_moves,
                             [&](Move next) { return joined(start, move, next).has_value(); });
}

// Step 2. Returns whether the line has changed.
bool join_with_next_hint(const Position& start, Line& line, Budget& budget) {
  if (start.after(line.front()).won() || !may_be_joined(start, line.front())) return false;
  std::optional<Line> next;
  try {
    quick_hint(start.after(line.front()), budget, next);
  } catch (CycleBreaker::TooHard) {
    return false;
  } catch (Stop stop) {
    // The hint starts no cycle as it is, so the end of the nodes need not be reported. Any other
    // stop is reported, since the hint would then depend on the machine.
    if (stop != Stop::kNodes) throw;
    return false;
  }
  const std::optional<Move> direct = joined(start, line.front(), next.value().at(0));
  if (!direct) return false;
  line = std::move(*next);
  line.front() = *direct;
  return true;
}

}  // namespace

void steady_line(const Position& position, Budget& budget, std::optional<Line>& line) {
  if (position.has(kChainTraits) && removal::can_pack_chains(position)) {
    // Each move uses up a card, so there is no cycle. The nearest progress is often a wasted draw.
    line = solve(position, Reductions{}, budget).win;
    return;
  }
  try {
    quick_hint(position, budget, line);
  } catch (CycleBreaker::TooHard) {
    follow_solver(position, CycleBreaker(/*ignore_column_order=*/false, kNoNodeLimit, budget),
                  line);
  }
  while (line && join_with_next_hint(position, *line, budget)) {
  }
}

}  // namespace winnable::advice
