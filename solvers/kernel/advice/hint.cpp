#include "advice/hint.hpp"

#include "advice/break_cycles.hpp"
#include "advice/near_progress.hpp"
#include "search/dispatch.hpp"
#include "search/removal/chains.hpp"

namespace winnable::advice {

void steady_line(const Position& position, Budget& budget, std::optional<Line>& line) {
  if (position.has(kChainTraits) && removal::can_pack_chains(position)) {
    // Each move uses up a card, so there is no cycle. The nearest progress is often a wasted draw.
    line = solve(position, Reductions{}, budget).win;
    return;
  }
  line = near_progress(position, budget);
  if (line) return;
  CycleBreaker breaker(budget);
  // The solver's own line stands in, in case the budget ends while cycles are being broken.
  line = breaker.solver_line(position);
  if (line) line = breaker.steady_line(position);
}

}  // namespace winnable::advice
