// From the order of commitments to a plan, which has every play and every build. It still leaves
// out the draws, and which parent each card lies on.
#pragma once

#include <vector>

#include "search/expand_plan.hpp"
#include "search/klondike/state.hpp"

namespace winnable::klondike {

enum class Until { kWon, kLastCommitment };

// Fills in the plays and returns that the commitments need, with as few returns as can be.
Plan make_plan(const Deal& deal, const std::vector<Card>& order, Until until = Until::kWon);

// Reorders a plan so that it goes through the stock less often.
Plan with_fewer_draws(const Deal& deal, const Plan& plan);

}  // namespace winnable::klondike
