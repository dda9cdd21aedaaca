// Reduction kPlainRunsFirst, exact: it changes only the order of the work. Most deals are decided
// by a short run in the plain order, before anything else is set up. Tests switch it off, so that
// the restarts and the easier games meet small positions too.
#include "search/klondike/solve.hpp"

#include <algorithm>
#include <optional>

#include "search/klondike/applies.hpp"
#include "search/klondike/easier_games.hpp"
#include "search/klondike/plan.hpp"
#include "search/klondike/relaxation/relaxation.hpp"

namespace winnable::klondike {
namespace {

constexpr std::uint64_t kFirstRunNodes = 200;
constexpr std::uint64_t kFirstBranchings = 400;
constexpr std::uint64_t kGrowthOfBranchings = 4;
constexpr std::uint64_t kMostBranchings = 1 << 24;
constexpr std::uint64_t kNodesPerBranching = 4;  // of the real game, for each of the relaxation's
constexpr std::uint64_t kNodesBeforeEasierGames = 600;
constexpr std::uint64_t kTurnsPerTotal = 10;  // a turn is this part of the nodes so far

Outcome win(const Position& position, const Deal& deal, const ReleaseOrder& order) {
  const Plan plan = with_fewer_draws(deal, make_plan(deal, order));
  return {expand_plan(position, plan), "search"};
}

// Most deals are won at once without returns, and people like such a line better. A loss without
// returns proves nothing, so this search has a table of its own, and only its win counts.
std::optional<Outcome> quick_win(const Position& position, Deal deal, Budget& budget) {
  deal.returns = false;
  Game game(deal, budget);
  Search search(game, budget);
  if (search.run(deal.start, kFirstRunNodes) != Verdict::kWon) return std::nullopt;
  return win(position, deal, search.winning_order());
}

}  // namespace

bool relaxation_refutes(const Position& position, int branchings) {
  Budget unlimited({});
  return applies_to(position) && relaxed_start_is_lost(Deal(position, {}), branchings, unlimited);
}

bool easier_game_refutes(const Position& position, int ordered_slots, CardSet free_pairs,
                         std::uint64_t nodes) {
  if (!applies_to(position)) return false;
  const Easing easing{std::clamp(ordered_slots, 0, kMostSlots), free_pairs};
  Budget unlimited({});
  Restarts game(eased(Deal(position, {}), easing), unlimited);
  return game.go_on({}, nodes).verdict == Verdict::kLost;
}

Decision decide(const Deal& deal, Budget& budget) {
  const bool plain_first = deal.reductions.use(kPlainRunsFirst);
  Restarts real(deal, budget);
  RunResult run = plain_first ? real.follow({}, kFirstRunNodes) : RunResult{};

  // The real game, the easier ones and the relaxation take turns, each until it has had its share.
  EasierGames easier(real.deal(), budget);
  std::uint64_t real_nodes = 0;
  std::uint64_t next_relaxation = 0;
  const std::uint64_t head_start = plain_first ? kNodesBeforeEasierGames : 0;
  while (run.verdict == Verdict::kUnfinished) {
    if (real_nodes >= next_relaxation) {
      const std::uint64_t branchings =
          std::clamp(real_nodes / kNodesPerBranching, kFirstBranchings, kMostBranchings);
      if (relaxed_start_is_lost(real.deal(), static_cast<int>(branchings), budget)) {
        return {std::nullopt, "relaxation"};
      }
      next_relaxation =
          kGrowthOfBranchings * std::max(real_nodes, kNodesPerBranching * kFirstBranchings);
    }
    const std::uint64_t turn = 1 + (real_nodes + easier.nodes()) / kTurnsPerTotal;
    if (real_nodes >= head_start && easier.are_due(real_nodes)) {
      const ReleaseOrder old_guide = easier.guide();
      if (const char* method = easier.refute(turn)) return {std::nullopt, method};
      if (easier.guide() != old_guide) run = real.follow(easier.guide(), kFirstRunNodes);
    } else {
      const std::uint64_t nodes_before = budget.nodes();
      run = real.go_on(easier.guide(), turn);
      real_nodes += budget.nodes() - nodes_before;
    }
  }
  if (run.verdict == Verdict::kLost) return {std::nullopt, "search"};
  return {std::move(run.order), "search"};
}

Outcome solve(const Position& position, Reductions reductions, Budget& budget) {
  const Deal deal(position, reductions);
  if (reductions.use(kPlainRunsFirst) && deal.returns) {
    if (auto outcome = quick_win(position, deal, budget)) return *outcome;
  }
  const Decision decision = decide(deal, budget);
  if (!decision.order) return {std::nullopt, decision.method};
  return win(position, deal, *decision.order);
}

}  // namespace winnable::klondike
