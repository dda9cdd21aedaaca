#include "search/klondike/goal_search.hpp"

#include "search/klondike/relaxation/relaxation.hpp"
#include "search/klondike/search.hpp"
#include "support/luby.hpp"

namespace winnable::klondike {
namespace {

constexpr Reductions kKeepAnyGoal{
    .switched_off = ~(kCommitments | kSafeMoves | kSharedCursors | kFewerPasses | kRelaxation)};
constexpr int kMostBranchings = 2000;
constexpr std::uint64_t kShortestRun = 200;

Deal deal_with_goal(const Position& position, Goal goal) {
  Deal deal(position, kKeepAnyGoal);
  for (Card card : Each{goal.played}) goal.played |= suit_up_to(card);
  deal.goal = goal;
  return deal;
}

}  // namespace

bool can_reach(const Position& position, Goal goal, Budget& budget) {
  Game game(deal_with_goal(position, goal), budget);
  Search search(game, budget);
  Verdict verdict = Verdict::kUnfinished;
  for (std::uint64_t run = 0; verdict == Verdict::kUnfinished; ++run) {
    verdict = search.run(game.deal.start, kShortestRun * luby(run + 1), run);
  }
  return verdict == Verdict::kWon;
}

bool relaxation_excludes(const Position& position, Goal goal, Budget& budget) {
  const Game game(deal_with_goal(position, goal), budget);
  return relaxed_start_is_lost(game.deal, kMostBranchings, budget);
}

}  // namespace winnable::klondike
