#include "search/dispatch.hpp"

#include <functional>
#include <memory>

#include "search/annealing/search.hpp"
#include "search/canfield/search.hpp"
#include "search/choice.hpp"
#include "search/face_up/search.hpp"
#include "search/general/best_first.hpp"
#include "search/klondike/solve.hpp"
#include "search/removal/chains.hpp"
#include "search/removal/pair_search.hpp"
#include "search/simplify_line.hpp"
#include "search/turns.hpp"
#include "search/waste/search.hpp"
#include "search/yukon/search.hpp"
#include "support/require.hpp"

namespace winnable {
namespace {

// Takes the beam's weights out of the changes, which leaves those of the complete search.
beam::Weights take_beam_weights(const Position& position, WeightChanges& changes) {
  return take_changes(beam::weights_for(position), beam::kWeightNames, changes);
}

template <typename Search, typename... Arguments>
ResumableSearch resumable(Arguments&&... arguments) {
  return [search = std::make_shared<Search>(arguments...)](std::uint64_t nodes) {
    return search->run(nodes);
  };
}

// Reduction kReserveAsStock, exact.
//
// Claim. Take a position with an open reserve and no talon, and make those cards a stock that is
//   drawn singly and redealt without limit. The two positions are both won or both lost, and the
//   Klondike search can take the second.
// Needs. kKlondikeTraits, among which are kReserveIsOpen and kDrawsCommute.
// Argument. Draws and redeals bring any card of such a stock to the top of the waste, and change
//   nothing else. So the same cards can be played at any time in both positions, and a line of one
//   becomes a line of the other by adding or dropping the draws.
// Example. With `reserve: 5C AH`, the line "draw, draw, AH from the waste to its foundation"
//   becomes "AH from the reserve to its foundation".
Outcome solve_reserve_as_stock(const Position& position, Reductions reductions, Budget& budget) {
  const Rules rules = position.rules().with_reserve_as_stock();
  const Position with_stock = position.with_reserve_as_stock(rules);
  Outcome outcome = klondike::solve(with_stock, reductions, budget);
  if (outcome.win) {
    std::erase_if(*outcome.win, std::mem_fn(&Move::is_draw_or_redeal));
    for (Move& move : *outcome.win) {
      if (move.from == kWaste) move.from = kReserve;
    }
  }
  return outcome;
}

// Reduction kGoalSearches, exact.
//
// Claim. The Klondike search and the two removal searches decide a lesser goal in any game in which
//   they would decide the game's own goal.
// Needs. kGoalIsMonotone, and what the search needs of the game without the lesser goal.
// Argument. They read the goal from the rules. Each of their reductions follows any line with one
//   that takes at least the same cards out of play (klondike/goal_search.hpp, removal/chains.hpp
//   and removal/pair_search.hpp), or else is not used with such a goal. Where another packed search
//   takes the game, it is first asked briefly for a win of the whole game, since it is quicker than
//   the general search. Only a win counts there, and never a loss.
// Example. In the position of klondike/relaxation/relaxation.hpp, the goal TH is met, and the goal
//   of TH and TD together is refuted.
//
// Returns nullopt if the position is left to the general search.
std::optional<Outcome> search_for_lesser_goal(const Position& position, Reductions reductions,
                                              Budget& budget) {
  constexpr std::uint64_t kNodesForWholeGame = 20'000;
  const Rules own_rules = position.rules().without_lesser_goal();
  const Position whole_game = position.with_goal_of(own_rules);
  const Reductions sound = reductions.where_sound(whole_game);
  const SearchKind kind = choose_search(whole_game, sound);
  if (kind == SearchKind::kKlondike) return klondike::solve(position, sound, budget);
  if (kind == SearchKind::kReserveAsStock) return solve_reserve_as_stock(position, sound, budget);
  if (kind == SearchKind::kPairs) return removal::solve_pairs(position, sound, budget);
  if (kind == SearchKind::kChains && removal::can_pack_chains(position)) {
    return removal::solve_chains(position, sound, budget);
  }
  if (kind == SearchKind::kGeneral) return std::nullopt;
  const std::optional<Outcome> outcome = solve_afresh(whole_game, kNodesForWholeGame, budget);
  if (!outcome || !outcome->win) return std::nullopt;
  return Outcome{.win = outcome->win, .method = outcome->method};
}

Outcome search(const Position& position, Reductions reductions, Budget& budget,
               WeightChanges weight_changes) {
  if (position.rules().lesser_goal && reductions.use<kGoalSearches>(position)) {
    const std::optional<Outcome> outcome = search_for_lesser_goal(position, reductions, budget);
    // Where cards may remain, the game's own win need not meet a goal that names them.
    if (outcome && (!outcome->win || up_to_goal(position, *outcome->win))) return *outcome;
  }
  const Reductions sound = reductions.where_sound(position);
  const SearchKind kind = choose_search(position, sound);
  if (kind == SearchKind::kGeneral) {
    const beam::Weights weights = take_beam_weights(position, weight_changes);
    const auto start = [&](int thread, Budget& own) -> ResumableSearch {
      if (anneals(position, sound)) return resumable<annealing::Search>(position, thread, own);
      // One complete search must be left.
      if (thread > 0 || (!sound.use(kBestFirst) && sound.use(kProver))) return nullptr;
      return resumable<general::BestFirst>(position, reductions, own, weight_changes);
    };
    return solve_in_turns(position, weights, reductions, start, budget);
  }
  if (kind == SearchKind::kYukon) {
    const beam::Weights weights = take_beam_weights(position, weight_changes);
    require(weight_changes.empty(), "only the beam of this search has weights");
    const auto start = [&](int thread, Budget& own) {
      return thread > 0 ? nullptr : resumable<yukon::Search>(position, sound, own);
    };
    return solve_in_turns(position, weights, reductions, start, budget);
  }
  if (kind == SearchKind::kFaceUp) return face_up::solve(position, sound, budget, weight_changes);
  require(weight_changes.empty(), "this search has no weights");
  if (kind == SearchKind::kCanfield) return canfield::solve(position, sound, budget);
  if (kind == SearchKind::kChains) return removal::solve_chains(position, sound, budget);
  if (kind == SearchKind::kPairs) return removal::solve_pairs(position, sound, budget);
  if (kind == SearchKind::kWaste) return waste::solve(position, sound, budget);
  if (kind == SearchKind::kReserveAsStock) return solve_reserve_as_stock(position, sound, budget);
  return klondike::solve(position, sound, budget);
}

}  // namespace

WeightList heuristic_weights(const Position& position, Reductions reductions) {
  const Reductions sound = reductions.where_sound(position);
  switch (choose_search(position, sound)) {
    case SearchKind::kFaceUp:
      return face_up::heuristic_weights(position, sound);
    case SearchKind::kGeneral: {
      WeightList weights = list_weights(general::weights_for(position), general::kWeightNames);
      std::ranges::copy(list_weights(beam::weights_for(position), beam::kWeightNames),
                        std::back_inserter(weights));
      return weights;
    }
    case SearchKind::kYukon:
      return list_weights(beam::weights_for(position), beam::kWeightNames);
    default:
      return {};
  }
}

Outcome solve(const Position& position, Reductions reductions, Budget& budget,
              const WeightChanges& weight_changes) {
  Outcome outcome = search(position, reductions, budget, weight_changes);
  if (outcome.win && position.rules().lesser_goal) {
    outcome.win = up_to_goal(position, std::move(*outcome.win)).value();
  }
  if (outcome.win && !outcome.is_shortest) {
    outcome.win = simplify_line(position, std::move(*outcome.win), budget);
  }
  return outcome;
}

std::optional<Outcome> solve_afresh(const Position& position, std::uint64_t nodes, Budget& budget) {
  const Limits limits{.nodes = std::min(nodes, budget.nodes_left()), .bytes = budget.bytes_left()};
  Budget own(limits, [&](std::uint64_t) {
    budget.poll();
    return false;
  });
  try {
    Outcome outcome = solve(position, {}, own);
    budget.add_nodes(own.nodes());
    budget.poll();
    return outcome;
  } catch (Stop stop) {
    budget.add_nodes(own.nodes());
    if (stop != Stop::kNodes || limits.nodes < nodes) throw;
    budget.poll();
    return {};
  }
}

}  // namespace winnable
