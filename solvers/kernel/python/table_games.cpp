// The searches of the games for several players.
#include <nanobind/stl/array.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <tuple>

#include "python/bindings.hpp"
#include "python/reports.hpp"
#include "rummy/deadwood.hpp"
#include "tricks/analyse.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace winnable {
namespace {

struct TricksReport : Report {
  std::vector<std::tuple<int, int, int>> cards;
  std::vector<int> line;
};

TricksReport analyse_tricks(const tricks::Rules& rules, std::vector<tricks::Cards> hands,
                            int leader, std::vector<int> trick, tricks::Aim aim, Limits limits,
                            nb::handle watcher) {
  const tricks::Deal deal{std::move(hands), leader, std::move(trick)};
  tricks::Analysis analysis;
  TricksReport report;
  run(limits, watcher, report,
      [&](Budget& budget) { tricks::analyse(rules, deal, aim, budget, analysis); });
  for (const auto& [card, low, high] : analysis.cards) report.cards.emplace_back(card, low, high);
  report.line = std::move(analysis.line);
  return report;
}

}  // namespace

void bind_table_games(nb::module_& module) {
  using tricks::Rules;
  nb::class_<Rules>(module, "TrickRules")
      .def(nb::init<>())
      .def_rw("seats", &Rules::seats)
      .def_rw("our_seats", &Rules::our_seats)
      .def_rw("trumps", &Rules::trumps)
      .def_rw("must_trump", &Rules::must_trump)
      .def_rw("ace_frees", &Rules::ace_frees)
      .def_rw("trick_points", &Rules::trick_points)
      .def_rw("rank_points", &Rules::rank_points)
      .def_rw("marriage_ranks", &Rules::marriage_ranks)
      .def_rw("marriage_points", &Rules::marriage_points);
  nb::enum_<tricks::Aim>(module, "TrickAim")
      .value("best_card", tricks::Aim::kBestCard)
      .value("each_card", tricks::Aim::kEachCard)
      .value("line", tricks::Aim::kLine)
      .value("narrowing", tricks::Aim::kNarrowing);
  nb::class_<TricksReport, Report>(module, "TricksReport")
      .def_ro("cards", &TricksReport::cards)
      .def_ro("line", &TricksReport::line);
  module.attr("COUNTING_RANKS") = tricks::kCountingRanks;
  module.def("analyse_tricks", &analyse_tricks, "rules"_a, "hands"_a, "leader"_a, "trick"_a,
             "aim"_a, "limits"_a, "watcher"_a.none());
  module.def("least_deadwood", &rummy::least_deadwood, "hand"_a, "discards"_a);
  module.def("deadwood_after_draws", &rummy::deadwood_after_draws, "hand"_a, "cards"_a);
}

}  // namespace winnable
