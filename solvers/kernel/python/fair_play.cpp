// Play without the unseen cards: views, their advice, and the fitting of value functions.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "fair/adviser.hpp"
#include "fair/counted_runs.hpp"
#include "fair/klondike_sampling.hpp"
#include "fair/progress.hpp"
#include "fair/self_play.hpp"
#include "python/bindings.hpp"
#include "python/reports.hpp"
#include "support/require.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace winnable {
namespace {

using fair::Network;
using fair::View;
using CardList = std::vector<Card>;

struct FairReport : LineReport {
  float win = 0;
  int samples = 0;
};
struct StuckReport : Report {
  std::optional<bool> is_stuck;
};

void make_view(View* view, const Rules& rules, std::vector<CardList> columns,
               std::vector<int> face_down, CardList reserve, CardList cells, CardList stock,
               CardList waste, std::vector<std::optional<Card>> foundations,
               std::optional<int> redeals, const CardList& pool, CardSet stand_ins) {
  const Position position(
      rules, {std::move(columns), std::move(face_down), std::move(reserve), std::move(cells),
              std::move(stock), std::move(waste), std::move(foundations), redeals});
  new (view) View{position, {}, stand_ins};
  for (Card card : pool) {
    require(card < kCards && ++view->pool[card] <= rules.copies, "not a card of the pack");
  }
  require(!(stand_ins & ~set_of(pool)), "a stand-in is not of the pool");
  require(!view->shows_new_card(), "an unseen card lies open");
}

// The advice counts even if the budget ends.
template <typename Advise>
FairReport report_on(Limits limits, nb::handle watcher, Advise advise) {
  FairReport report;
  fair::Advice advice;
  run(limits, watcher, report, [&](Budget& budget) { advise(budget, advice); });
  report.moves = encode(advice.plan);
  report.win = advice.win;
  report.samples = advice.samples;
  return report;
}

FairReport run_advise(const View& view, Limits limits, const Network* network, fair::Effort effort,
                      nb::handle watcher) {
  return report_on(limits, watcher, [&](Budget& budget, fair::Advice& advice) {
    fair::advise(view, network, effort, budget, advice);
  });
}

FairReport run_klondike_sampling(const View& view, Limits limits, int effort, nb::handle watcher) {
  return report_on(limits, watcher, [&](Budget& budget, fair::Advice& advice) {
    fair::advise_by_klondike_sampling(view, effort, budget, advice);
  });
}

StuckReport run_is_stuck(const View& view, Limits limits, nb::handle watcher) {
  StuckReport report;
  run(limits, watcher, report,
      [&](Budget& budget) { report.is_stuck = fair::is_stuck(view, budget); });
  return report;
}

}  // namespace

void bind_fair_play(nb::module_ module) {
  module.attr("UNSEEN") = kUnseen;
  nb::class_<View>(module, "View")
      .def("__init__", &make_view, "rules"_a, "columns"_a, "face_down"_a, "reserve"_a, "cells"_a,
           "stock"_a, "waste"_a, "foundations"_a, "redeals"_a.none(), "pool"_a, "stand_ins"_a,
           nb::keep_alive<1, 2>());

  nb::class_<Network>(module, "Network")
      .def(nb::init<std::uint64_t>(), "seed"_a)
      .def(nb::init<std::vector<float>>(), "weights"_a)
      .def_prop_ro("weights", &Network::weights);
  nb::class_<fair::SelfPlay>(module, "SelfPlay")
      .def(nb::init<const Network&, std::uint64_t>(), "network"_a, "seed"_a)
      .def_prop_ro("network", &fair::SelfPlay::network)
      .def("play", &fair::SelfPlay::play, "start"_a, "views"_a, "weight_of_thumb"_a, "rate"_a);
  nb::class_<fair::Prospect>(module, "Prospect")
      .def_ro("win", &fair::Prospect::win)
      .def_ro("home", &fair::Prospect::home);

  nb::class_<fair::Effort>(module, "Effort")
      .def(nb::init<int, int, int, int, int, float>(), "views"_a, "plans"_a, "samples"_a,
           "views_in_roll_out"_a, "plans_in_roll_out"_a, "chance_that_settles"_a);
  nb::class_<FairReport, LineReport>(module, "FairReport")
      .def_ro("win", &FairReport::win)
      .def_ro("samples", &FairReport::samples);
  nb::class_<StuckReport, Report>(module, "StuckReport").def_ro("is_stuck", &StuckReport::is_stuck);
  module.def("fair_advice", &run_advise, "view"_a, "limits"_a, "network"_a.none(), "effort"_a,
             "watcher"_a.none());
  module.def("klondike_sampling_applies_to", &fair::klondike_sampling_applies_to, "view"_a);
  module.def("klondike_sampling", &run_klondike_sampling, "view"_a, "limits"_a, "effort"_a,
             "watcher"_a.none());
  module.def(
      "counts_show_no_progress",
      [](const View& view) {
        Budget budget({});
        return fair::counts_show_no_progress(view.position, budget);
      },
      "view"_a);
  module.def("is_stuck", &run_is_stuck, "view"_a, "limits"_a, "watcher"_a.none());
}

}  // namespace winnable
