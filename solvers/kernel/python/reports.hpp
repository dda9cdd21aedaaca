// How a search is run for Python: without the GIL, and with a report of what it found and spent.
#pragma once

#include <nanobind/nanobind.h>

#include <new>
#include <optional>
#include <vector>

#include "support/budget.hpp"

namespace winnable {

struct Report {
  std::optional<Stop> stop;
  std::uint64_t nodes = 0;
};
struct LineReport : Report {
  std::optional<std::vector<int>> moves;
  const char* method = "search";
  bool is_shortest = false;
};

// The search takes the GIL back now and then, for signals and for `watcher`.
template <typename Search>
void run(Limits limits, nanobind::handle watcher, Report& report, Search search) {
  Budget budget(limits, [watcher](std::uint64_t nodes) {
    nanobind::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
    return !watcher.is_none() && static_cast<bool>(nanobind::bool_(watcher(nodes)));
  });
  nanobind::gil_scoped_release released;
  try {
    search(budget);
  } catch (Stop stop) {
    report.stop = stop;
  } catch (const std::bad_alloc&) {
    report.stop = Stop::kMemory;
  }
  report.nodes = budget.nodes();
}

}  // namespace winnable
