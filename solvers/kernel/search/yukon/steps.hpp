// The steps from a packed state.
#pragma once

#include "model/foundations.hpp"
#include "search/general/safe_tops.hpp"
#include "search/yukon/state.hpp"

namespace winnable::yukon {

struct Successor {
  Step step;
  State state;
};
// A step for each top card and each of its two children, four for each king, and a few more.
using Successors = SmallList<Successor, 3 * kMostColumns + kSuits*(kMostStock + 1) + 1>;

// With `use_safe_tops`, a safe step comes alone.
void list_successors(const Deal& deal, const State& state, bool use_safe_tops,
                     Successors& successors);

}  // namespace winnable::yukon
