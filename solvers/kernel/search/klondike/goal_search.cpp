#include "search/klondike/goal_search.hpp"

#include "search/klondike/applies.hpp"
#include "search/klondike/relaxation/relaxation.hpp"
#include "search/klondike/solve.hpp"
#include "support/require.hpp"

namespace winnable::klondike {
namespace {

constexpr int kMostBranchingsForAGoal = 2000;

Deal deal_with_goal(const Position& position, Goal goal) {
  require(applies_to(position), "the Klondike search cannot take this position");
  Deal deal(position, {});
  for (Card card : Each{goal.played}) goal.played |= suit_up_to(card);
  deal.goal = goal;
  return deal;
}

}  // namespace

bool can_reach(const Position& position, Goal goal, Budget& budget) {
  return decide(deal_with_goal(position, goal), budget).order.has_value();
}

bool relaxation_excludes(const Position& position, Goal goal, Budget& budget) {
  const Game game(deal_with_goal(position, goal), budget);
  return relaxed_start_is_lost(game.deal, kMostBranchingsForAGoal, budget);
}

}  // namespace winnable::klondike
