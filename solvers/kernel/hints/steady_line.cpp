#include "steady_line.hpp"

#include "near_progress.hpp"
#include "routes.hpp"

namespace winnable::hints {

void steady_line(const Table& table, Budget& budget, std::optional<Line>& line) {
  if ((line = near_progress(table, budget))) return;
  Routes routes(budget);
  if ((line = routes.solver_line(table))) line = routes.steady_line(table);
}

}  // namespace winnable::hints
