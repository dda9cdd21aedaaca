// The searches. Each runs without the GIL, and reports what it found and what it spent.
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <unordered_map>

#include "advice/hint.hpp"
#include "advice/steady_guess.hpp"
#include "difficulty/players_v1/skill_levels.hpp"
#include "difficulty/players_v2/planners.hpp"
#include "difficulty/traps.hpp"
#include "explain/goals.hpp"
#include "explain/sweep.hpp"
#include "python/bindings.hpp"
#include "python/reports.hpp"
#include "search/choice.hpp"
#include "search/dispatch.hpp"
#include "search/general/best_first.hpp"
#include "search/klondike/applies.hpp"
#include "search/klondike/goal_search.hpp"
#include "search/klondike/solve.hpp"
#include "search/prover/dead_end.hpp"
#include "search/simplify_line.hpp"
#include "support/require.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace winnable {
namespace {

struct PlayersReport : LineReport {
  std::optional<int> losses;
};
struct TrapsReport : Report {
  int traps = 0;
};
struct GoalReport : Report {
  bool is_out_of_reach = false;  // true only if that is proved
};
struct SweepReport : Report {
  std::optional<explain::Sweep> sweep;
};

// Turns numbers into Python's moves, and asks `move_of` only once for each. A dictionary would do
// that too, but takes twice as long, which shows beside the search of an easy deal.
//
// The garbage collector cannot see into it, so `move_of` must not refer to the decoder's owner.
class Decoder {
 public:
  explicit Decoder(nb::callable move_of) : move_of_(std::move(move_of)) {}

  nb::object move(int code) {
    if (const auto known = moves_.find(code); known != moves_.end()) return known->second;
    return moves_.try_emplace(code, move_of_(code)).first->second;
  }

  std::optional<nb::list> line(const LineReport& report) {
    if (!report.moves) return std::nullopt;
    nb::list moves;
    for (int code : *report.moves) moves.append(move(code));
    return moves;
  }

 private:
  nb::callable move_of_;
  std::unordered_map<int, nb::object> moves_;
};

LineReport run_solve(const Position& position, Limits limits, ReductionSet switched_off,
                     nb::handle watcher, const WeightChanges& weights) {
  LineReport report;
  run(limits, watcher, report, [&](Budget& budget) {
    const Outcome outcome = solve(position, {switched_off}, budget, weights);
    if (outcome.win) report.moves = encode(*outcome.win);
    report.method = outcome.method;
    report.is_shortest = outcome.is_shortest;
  });
  return report;
}

nb::dict weights_by_name(const Position& position) {
  nb::dict weights;
  for (auto [name, value] : heuristic_weights(position, Reductions{})) weights[name] = value;
  return weights;
}

LineReport run_steady_line(const Position& position, Limits limits, nb::handle watcher) {
  LineReport report;
  std::optional<Line> line;
  run(limits, watcher, report,
      [&](Budget& budget) { advice::steady_line(position, budget, line); });
  if (line) report.moves = encode(*line);
  return report;
}

LineReport run_steady_guess(const Position& position, Limits limits, nb::handle watcher) {
  LineReport report;
  run(limits, watcher, report,
      [&](Budget& budget) { report.moves = encode(advice::steady_guess(position, budget)); });
  return report;
}

LineReport run_furthest_line(const Position& position, Limits limits, nb::handle watcher) {
  LineReport report;
  run(limits, watcher, report, [&](Budget& budget) {
    general::BestFirst search(position, {}, budget);
    try {
      search.run(limits.nodes);
    } catch (Stop) {  // the furthest line so far is the answer
    }
    report.moves = encode(simplify_line(position, search.furthest_line(), budget));
  });
  return report;
}

// `may_reach(budget)` must return false only if no line reaches the goal.
template <typename MayReach>
GoalReport try_goal(Limits limits, nb::handle watcher, MayReach may_reach) {
  GoalReport report;
  run(limits, watcher, report,
      [&](Budget& budget) { report.is_out_of_reach = !may_reach(budget); });
  return report;
}

GoalReport run_try_to_clear(const Position& position, Limits limits, CardSet cards,
                            nb::handle watcher) {
  return try_goal(limits, watcher,
                  [&](Budget& budget) { return explain::can_clear(position, cards, budget); });
}

GoalReport run_try_to_clear_relaxed(const Position& position, Limits limits, CardSet cards,
                                    nb::handle watcher) {
  return try_goal(limits, watcher, [&](Budget& budget) {
    return !klondike::relaxation_excludes(position, {.played = cards}, budget);
  });
}

GoalReport run_try_to_release(const Position& position, Limits limits, CardSet cards,
                              nb::handle watcher) {
  return try_goal(limits, watcher, [&](Budget& budget) {
    return klondike::can_reach(position, {.released = cards}, budget);
  });
}

SweepReport run_sweep(const Position& position, Limits limits, nb::handle watcher) {
  SweepReport report;
  run(limits, watcher, report,
      [&](Budget& budget) { report.sweep = explain::sweep(position, budget); });
  return report;
}

PlayersReport run_try_players(const Position& position, Limits limits, int fewest, int most,
                              bool with_line, nb::handle watcher) {
  PlayersReport report;
  run(limits, watcher, report, [&](Budget& budget) {
    const auto try_all =
        planners::take_on(position) ? planners::try_planners : players::try_players;
    const auto trial = try_all(position, fewest, most, budget);
    if (!trial) return;
    report.losses = trial->losses;
    if (with_line && trial->shortest_win) {
      report.moves = encode(simplify_line(position, *trial->shortest_win, budget));
    }
  });
  return report;
}

// The moves are played, so that an illegal one cannot reach a search.
Line decode_line(Position position, const std::vector<int>& codes) {
  Line line;
  for (int code : codes) {
    const std::optional<Move> move = decode(position, code);
    require(move.has_value(), "illegal move");
    position.play(line.emplace_back(*move));
  }
  return line;
}

TrapsReport run_count_traps(const Position& position, Limits limits, const std::vector<int>& win,
                            std::uint64_t nodes, nb::handle watcher) {
  TrapsReport report;
  run(limits, watcher, report, [&](Budget& budget) {
    report.traps = count_traps(position, decode_line(position, win), nodes, budget);
  });
  return report;
}

void bind_reports(nb::module_& module) {
  nb::enum_<Stop>(module, "Stop")
      .value("time", Stop::kTime)
      .value("nodes", Stop::kNodes)
      .value("memory", Stop::kMemory)
      .value("cancelled", Stop::kCancelled);

  nb::class_<Report>(module, "Report")
      .def_ro("stop", &Report::stop)
      .def_ro("nodes", &Report::nodes);
  nb::class_<LineReport, Report>(module, "LineReport")
      .def_ro("moves", &LineReport::moves)
      .def_ro("method", &LineReport::method)
      .def_ro("is_shortest", &LineReport::is_shortest);
  nb::class_<PlayersReport, LineReport>(module, "PlayersReport")
      .def_ro("losses", &PlayersReport::losses);
  nb::class_<TrapsReport, Report>(module, "TrapsReport").def_ro("traps", &TrapsReport::traps);

  nb::class_<Decoder>(module, "Decoder")
      .def(nb::init<nb::callable>(), "move_of"_a)
      .def("move", &Decoder::move, "code"_a)
      .def("line", &Decoder::line, "report"_a);
}

void bind_plans(nb::module_& module) {
  nb::enum_<SearchKind>(module, "SearchKind")
      .value("klondike", SearchKind::kKlondike)
      .value("reserve_as_stock", SearchKind::kReserveAsStock)
      .value("canfield", SearchKind::kCanfield)
      .value("face_up", SearchKind::kFaceUp)
      .value("chains", SearchKind::kChains)
      .value("pairs", SearchKind::kPairs)
      .value("yukon", SearchKind::kYukon)
      .value("waste", SearchKind::kWaste)
      .value("general", SearchKind::kGeneral);
  nb::class_<SearchPlan>(module, "SearchPlan")
      .def_ro("kind", &SearchPlan::kind)
      .def_ro("from_the_start", &SearchPlan::from_the_start)
      .def_ro("later", &SearchPlan::later);
  module.def("plan_for", &plan_for, "position"_a);
}

void bind_explanations(nb::module_& module) {
  nb::class_<prover::DeadEnd>(module, "DeadEnd")
      .def_ro("never_leave", &prover::DeadEnd::never_leave)
      .def_ro("kept", &prover::DeadEnd::kept);
  nb::class_<explain::Sweep>(module, "Sweep")
      .def_ro("leftovers", &explain::Sweep::leftovers)
      .def_ro("kept", &explain::Sweep::kept)
      .def_ro("kept_in_waste", &explain::Sweep::kept_in_waste)
      .def_ro("stranded", &explain::Sweep::stranded)
      .def_ro("fewest_cards_to_clear", &explain::Sweep::fewest_cards_to_clear);
  nb::class_<SweepReport, Report>(module, "SweepReport").def_ro("sweep", &SweepReport::sweep);
  nb::class_<GoalReport, Report>(module, "GoalReport")
      .def_ro("is_out_of_reach", &GoalReport::is_out_of_reach);

  module.def("describe_dead_end", &prover::describe_dead_end, "position"_a);
  module.def("sweep", &run_sweep, "position"_a, "limits"_a, "watcher"_a.none());
  module.def("has_goal_search", &explain::has_goal_search, "position"_a);
  module.def("try_to_clear", &run_try_to_clear, "position"_a, "limits"_a, "cards"_a,
             "watcher"_a.none());
  module.def("try_to_clear_relaxed", &run_try_to_clear_relaxed, "position"_a, "limits"_a, "cards"_a,
             "watcher"_a.none());
  module.def("try_to_release", &run_try_to_release, "position"_a, "limits"_a, "cards"_a,
             "watcher"_a.none());
}

}  // namespace

void bind_searches(nb::module_& module) {
  bind_reports(module);
  nb::class_<Limits>(module, "Limits")
      .def(nb::init<double, std::uint64_t, std::size_t, int>(), "seconds"_a, "nodes"_a, "bytes"_a,
           "threads"_a = 1);

  bind_explanations(module);
  bind_plans(module);
  module.def("has_klondike_shape", &klondike::applies_to, "position"_a);
  module.def("relaxation_refutes", &klondike::relaxation_refutes, "position"_a, "branches"_a);
  module.def("easier_game_refutes", &klondike::easier_game_refutes, "position"_a, "ordered_slots"_a,
             "free_pairs"_a, "nodes"_a);
  module.def("solve", &run_solve, "position"_a, "limits"_a, "switched_off"_a, "watcher"_a.none(),
             "weights"_a = WeightChanges{});
  module.def("heuristic_weights", &weights_by_name, "position"_a);
  module.attr("LARGEST_WEIGHT") = kLargestWeight;
  module.def("steady_line", &run_steady_line, "position"_a, "limits"_a, "watcher"_a.none());
  module.def("steady_guess", &run_steady_guess, "position"_a, "limits"_a, "watcher"_a.none());
  module.def("furthest_line", &run_furthest_line, "position"_a, "limits"_a, "watcher"_a.none());
  module.def("try_players", &run_try_players, "position"_a, "limits"_a, "fewest"_a, "most"_a,
             "with_line"_a, "watcher"_a.none());
  module.def("count_traps", &run_count_traps, "position"_a, "limits"_a, "win"_a, "nodes"_a,
             "watcher"_a.none());
}

}  // namespace winnable
