// The fair hint. The planner proposes a few plans, and blind roll-outs on the same samples choose
// among them. All the work is fixed, so the same view always gets the same advice.
//
// A client may ask again after any move of a plan, and then get another plan. So that this never
// goes round a circle, the adviser first follows its own advice, and breaks any cycle as
// advice/break_cycles.hpp does. A plan that only brings cards home may be undone, so that can fail.
// It then advises the shortest way to progress (progress.hpp), which counts as the last policy.
#pragma once

#include "fair/advice.hpp"
#include "fair/network.hpp"
#include "support/budget.hpp"

namespace winnable::fair {

// How much work goes into one choice.
struct Effort {
  int views;                                 // of the search for plans
  int plans;                                 // that are compared
  int samples;                               // for each of them, at most
  int views_in_roll_out, plans_in_roll_out;  // see roll_out.hpp
  // A plan to which the network gives a higher chance of a win is taken without a comparison.
  float chance_that_settles;
};

// The plan is empty only if the game is stuck, or the budget has ended. If the budget throws,
// `advice` has the best plan so far. If there is none yet, a short search is made that does not
// count against the budget, so that even the smallest budget gets a move.
void advise(const View& view, const Network* network, Effort effort, Budget& budget,
            Advice& advice);

}  // namespace winnable::fair
