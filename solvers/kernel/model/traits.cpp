#include "model/traits.hpp"

#include <algorithm>

#include "model/facts.hpp"
#include "model/rules.hpp"

namespace winnable {
namespace {

using form::Acceptance;
using form::Condition;
using form::Extent;
using form::Group;

// Each `kept_by` lists the properties that one mechanism keeps. It takes its mechanism apart with a
// structured binding, so that a new field does not compile until someone has considered it here.

// Any mechanism that leaves the goal as it is keeps these.
constexpr Traits kGoalProperties = kGoalIsAllCards | kGoalIsMonotone;

// A plain transfer of a card or a run is what the properties are defined against. A new property
// must be argued for each other mechanism in turn.
constexpr Traits kAllProperties = kGoalProperties | kMovesAreUnconditional | kNoAutomaticMoves |
                                  kSpacesStayEmpty | kDrawsCommute | kColumnsMaySwap |
                                  kFoundationsMaySwap | kRemovalIsMonotone | kRunsMaySwapParents |
                                  kRemovalsAreMoves | kOnlyRemovals | kOnlyMovesAndDeals |
                                  kCardsMoveWhereTheyFit | kEarlyPlaysAreFree;

// A rule that only forbids some moves keeps these, since it moves no card and changes no goal.
constexpr Traits kKeptByRestrictions = kGoalProperties | kNoAutomaticMoves | kSpacesStayEmpty |
                                       kFoundationsMaySwap | kRemovalsAreMoves |
                                       kCardsMoveWhereTheyFit;

// A trigger keeps these if it moves cards from one pile in play to another, and does not look at
// the numbers of the columns.
constexpr Traits kKeptByTriggers = kGoalProperties | kMovesAreUnconditional | kColumnsMaySwap |
                                   kRunsMaySwapParents | kRemovalsAreMoves | kCardsMoveWhereTheyFit;

// What the argument for a trigger may assume of the rest of the game.
struct OtherRules {
  Traits traits;  // those that the game has before its triggers are counted
  bool has_other_triggers;
};

// A mechanism that nobody has argued for.
template <typename Mechanism>
Traits kept_by(const Mechanism&, Stage, OtherRules = {}) {
  return 0;
}

// `is_placed_as_argued` says on which transfers each of these guards may stand.
Traits kept_by_guard_of_transfer(const form::Guard& guard, Stage stage) {
  const auto& [condition, columns] = guard;
  switch (condition) {
    case Condition::kStockIsEmpty:
      // The stock empties at the same draw, whatever lies on the table.
      return kKeptByRestrictions | kColumnsMaySwap | kRemovalIsMonotone | kRunsMaySwapParents;
    case Condition::kAColumnIsEmpty:
      // A column that is empty would still be empty with fewer cards in play. The columns that the
      // guard names do differ from the others, and `is_ordinary` takes care of that.
      return kKeptByRestrictions | kDrawsCommute | kColumnsMaySwap | kRemovalIsMonotone;
    case Condition::kTargetIsNotEmpty:
      // A target that has lost its last card is missed only by what would be built on that card.
      return kKeptByRestrictions | kDrawsCommute | kColumnsMaySwap | kRemovalIsMonotone;
    case Condition::kFirstPassIsOver:
      // After the first pass it forbids nothing, and so tells no columns apart.
      return kKeptByRestrictions | only_if(stage.first_pass_is_over, kColumnsMaySwap);
    default:
      return 0;
  }
}

Traits kept_by_guard_of_draw(const form::Guard& guard) {
  const auto& [condition, columns] = guard;
  constexpr Traits kKept = kKeptByRestrictions | kMovesAreUnconditional | kColumnsMaySwap;
  switch (condition) {
    case Condition::kWasteIsEmpty:
      // A waste that is empty would still be empty with fewer cards in play.
      return kKept | kRemovalIsMonotone | kRunsMaySwapParents;
    case Condition::kNoFoundationMove:
      // It looks at every uncovered card, and a removal can uncover one that then bars the draw.
      return kKept;
    case Condition::kNoColumnIsEmpty:
      // A removal can empty a column, and so bar the draw.
      return kKept;
    case Condition::kNoMove:
      return kKept | kOnlyMovesAndDeals;
    default:
      return 0;
  }
}

Traits kept_by(const form::Transfer& transfer, Stage stage) {
  const auto& [sources, targets, extent, guards] = transfer;
  const bool is_between_columns =
      sources.group == Group::kTableau && targets.group == Group::kTableau;
  Traits kept = 0;
  if (extent == (is_between_columns ? Extent::kAnyRun : Extent::kOneCard)) {
    kept = kAllProperties;
  } else if (extent == Extent::kWholeColumn || extent == Extent::kOneCardOrWholeColumn ||
             extent == Extent::kLongestRun) {
    // Which cards move as a whole column, or as its longest run, depends on those under them.
    kept = kKeptByRestrictions | kDrawsCommute | kColumnsMaySwap;
  } else if (extent == Extent::kAnyRun && targets.group == Group::kFoundations) {
    // A whole suit leaves from wherever it lies. The function for the foundations says which
    // further properties that costs.
    kept = kKeptByRestrictions | kDrawsCommute | kColumnsMaySwap | kOnlyMovesAndDeals;
  }
  for (const form::Guard& guard : guards) kept &= kept_by_guard_of_transfer(guard, stage);
  return kept;
}

// A pair is made of cards that show, in whichever columns they lie. A draw changes what shows on
// both the stock and the waste, so draws do not commute with it.
Traits kept_by(const form::RemovePair& remove_pair, Stage) {
  [[maybe_unused]] const auto& [sources, partners, overlap] = remove_pair;
  return kGoalProperties | kNoAutomaticMoves | kSpacesStayEmpty | kColumnsMaySwap | kOnlyRemovals;
}

Traits kept_by(const form::Draw& draw, Stage stage) {
  const auto& [target, cards, guards] = draw;
  constexpr Traits kKept = kGoalProperties | kMovesAreUnconditional | kNoAutomaticMoves |
                           kSpacesStayEmpty | kFoundationsMaySwap;
  const Traits once_spent = only_if(stage.talon_is_empty, kColumnsMaySwap);
  Traits kept = 0;
  if (target == Group::kWaste) {
    // If several cards are drawn at a time, taking one from the waste early changes what later
    // draws show. The properties do not cover that, so each reduction must check it itself.
    kept = kKept | kDrawsCommute | kColumnsMaySwap | kRemovalIsMonotone | kRunsMaySwapParents |
           kRemovalsAreMoves | kOnlyRemovals | kCardsMoveWhereTheyFit | kEarlyPlaysAreFree |
           once_spent;
  } else if (target == Group::kTableau) {
    // Each column gets the same cards whatever it holds, but they depend on its number, and they
    // cover whichever parent is uncovered.
    kept = kKept | kRemovalIsMonotone | kRemovalsAreMoves | kCardsMoveWhereTheyFit | once_spent |
           only_if(cards == 1, kOnlyMovesAndDeals) |
           only_if(stage.talon_is_empty, kRunsMaySwapParents);
  } else if (target == Group::kFoundations && cards == 1) {
    kept = kKept | kColumnsMaySwap | kRemovalsAreMoves | kOnlyRemovals;
  }
  for (const form::Guard& guard : guards) kept &= kept_by_guard_of_draw(guard);
  return kept;
}

// It turns the waste over, and leaves the order of the talon as it was.
Traits kept_by(const form::Recycle& recycle, Stage) {
  [[maybe_unused]] const auto& [passes] = recycle;
  return kAllProperties & ~kOnlyMovesAndDeals;
}

// Where a card lands depends on every card that is picked up before it. A shuffle forgets where the
// cards lay, but still deals differently if one is gone.
Traits kept_by(const form::Gather& gather, Stage stage) {
  const auto& [passes, order, column_height, closes_up, guards] = gather;
  Traits kept = kGoalProperties | kMovesAreUnconditional | kNoAutomaticMoves | kSpacesStayEmpty |
                kFoundationsMaySwap | kRemovalsAreMoves |
                only_if(order == form::GatherOrder::kShuffled, kColumnsMaySwap);
  // In the last pass there is no redeal for a guard to bar.
  if (stage.is_last_pass) {
    return kept | kColumnsMaySwap | kRemovalIsMonotone | kRunsMaySwapParents |
           kCardsMoveWhereTheyFit;
  }
  for (const form::Guard& guard : guards) kept &= kept_by_guard_of_draw(guard);
  return kept;
}

Traits kept_by(const form::Refill& refill, Stage, OtherRules others) {
  const auto& [group, sources] = refill;
  const Traits kept =
      kKeptByTriggers | kFoundationsMaySwap | only_if(group != Group::kTableau, kSpacesStayEmpty);
  // An early refill from the talon changes which cards later draws show.
  if (sources != std::vector{Group::kReserve}) return kept;
  // With fewer cards in play, a refill may come early or not at all. search/general/safe_moves.cpp
  // shows how to make up for both. That argument fails if another trigger can put cards on the
  // reserve in between.
  constexpr Traits kNeeded =
      kMovesBetweenColumns | kMovesAreUnconditional | kColumnsAreAlike | kAnyCardFillsSpaces;
  const bool is_harmless = (others.traits & kNeeded) == kNeeded && !others.has_other_triggers;
  return kept | kDrawsCommute | only_if(is_harmless, kRemovalIsMonotone);
}

// The same cards are set aside by the same draw, whatever lies on the table.
Traits kept_by(const form::SetAside& set_aside, Stage, OtherRules) {
  const auto& [cards, guards] = set_aside;
  if (guards != form::Guards{{Condition::kARedealIsLeft, 0}}) return 0;
  return kKeptByTriggers | kFoundationsMaySwap | kSpacesStayEmpty | kRemovalIsMonotone;
}

// Each foundation frees a card of its own, so no two are alike.
Traits kept_by(const form::Unlock& unlock, Stage, OtherRules) {
  [[maybe_unused]] const auto& [foundations] = unlock;
  return kKeptByTriggers | kSpacesStayEmpty | kDrawsCommute;
}

// Until the direction is fixed, a removal shuts the foundations that go the other way.
Traits kept_by(const form::FixDirection&, Stage stage, OtherRules) {
  return kKeptByTriggers | kFoundationsMaySwap | kSpacesStayEmpty | kDrawsCommute |
         only_if(stage.direction_is_fixed, kRemovalIsMonotone);
}

// A suit leaves from any column alike, without a move of its own. None is ever left on top of a
// column, even in a typed position, since the referee's check takes it off. So to move a whole
// column to a space finishes none.
Traits kept_by(const form::RemoveSuits&, Stage, OtherRules) {
  return (kKeptByTriggers & ~kRemovalsAreMoves & ~kRunsMaySwapParents) | kFoundationsMaySwap |
         kSpacesStayEmpty;
}

// The cards of a grid can only leave play. Which of them show does not depend on any other pile.
Traits kept_by(const form::Grid& grid) {
  [[maybe_unused]] const auto& [covers] = grid;
  return (kKeptByRestrictions & ~kCardsMoveWhereTheyFit) | kColumnsMaySwap | kOnlyRemovals;
}

Traits kept_by(const form::Goal& goal, const Rules& rules) {
  [[maybe_unused]] const auto& [may_remain, lesser] = goal;
  // A line that meets a lesser goal may stop anywhere, and leave any card where it is.
  const Traits lost_by_lesser_goal =
      only_if(rules.lesser_goal != nullptr, kGoalIsAllCards | kOnlyRemovals | kEarlyPlaysAreFree);
  if (may_remain.empty()) return kAllProperties & ~lost_by_lesser_goal;
  // It asks which cards are left in each group of piles, and not where in the group.
  const Traits kept = kMovesAreUnconditional | kNoAutomaticMoves | kSpacesStayEmpty |
                      kColumnsMaySwap | kFoundationsMaySwap | kRemovalsAreMoves | kGoalIsMonotone |
                      only_if(rules.talon_may_remain, kOnlyRemovals);
  return kept & ~lost_by_lesser_goal;
}

Traits kept_by(const form::Tableau& tableau) {
  // The relations and the cards that fill spaces are covered by facts.
  const auto& [columns, parents, carriers, space_fillers, capacity] = tableau;
  if (!capacity) return kAllProperties;
  // A column with fewer cards has more room.
  return kKeptByRestrictions | kDrawsCommute | kColumnsMaySwap | kRemovalIsMonotone;
}

Traits kept_by(const form::Foundations& foundations) {
  // The cards that each takes are covered by facts.
  const auto& [acceptance, piles, are_numbered] = foundations;
  switch (acceptance) {
    case Acceptance::kNextCard:
      return kAllProperties;
    // Whether the other kinds of foundation take a card depends on other cards in play.
    case Acceptance::kWholeSuit:
      return kKeptByRestrictions | kDrawsCommute | kColumnsMaySwap | kOnlyMovesAndDeals;
    case Acceptance::kBeatenCard:
      return (kKeptByRestrictions & ~kCardsMoveWhereTheyFit) | kDrawsCommute | kColumnsMaySwap;
    case Acceptance::kPair:
      return (kKeptByRestrictions & ~kCardsMoveWhereTheyFit) | kColumnsMaySwap | kOnlyRemovals;
    default:
      return 0;
  }
}

// The routes

bool reaches_a_foundation(const Rules& rules, Pile from) {
  return std::any_of(rules.routes[from].begin() + kFoundation, rules.routes[from].end(),
                     [](const form::Transfer* transfer) { return transfer != nullptr; });
}

bool is_closed(const Rules& rules, int column) {
  return std::ranges::none_of(rules.routes, [&](const auto& routes) { return routes[column]; });
}

std::vector<Pile> sources_of(const Rules& rules) {
  std::vector<Pile> sources;
  for (Pile column = 0; column < rules.columns; ++column) sources.push_back(column);
  if (rules.form->reserve) sources.push_back(kReserve);
  if (rules.draws_to(Group::kWaste)) sources.push_back(kWaste);
  if (rules.form->cells) sources.push_back(kCell);
  if (rules.has_returns) sources.push_back(kFoundation);
  return sources;
}

// A transfer that is missing is a rule too. The arguments take for granted that a card in play may
// go to a foundation, a cell and any column. So a missing transfer costs every property, except in
// these cases, which the arguments allow for: no card moves between columns (which is a fact); a
// column is closed to all cards; whole suits leave, and do so only from a column; cards leave by
// another mechanism than a transfer; and a card that returns may not go to a cell.
Traits kept_by_gaps_in_routes(const Rules& rules) {
  // Every argument about a card that comes back takes the foundations to go up by suit.
  if (rules.has_returns && rules.foundations_are_numbered) {
    return kGoalProperties | kNoAutomaticMoves | kSpacesStayEmpty | kRemovalsAreMoves;
  }
  Traits kept = kAllProperties;
  const bool between_columns = moves_between_columns(rules);
  for (Pile from : sources_of(rules)) {
    const bool is_column = from < rules.columns;
    const bool may_leave_play =
        from != kFoundation && (is_column || rules.acceptance != Acceptance::kWholeSuit);
    const bool leaves_otherwise = rules.remove_pair || rules.removes_suits;
    if (may_leave_play && !leaves_otherwise && !reaches_a_foundation(rules, from)) return 0;
    if (rules.cells > 0 && from < kCell && !rules.routes[from][kCell]) return 0;
    for (int to = 0; to < rules.columns; ++to) {
      if (to == from || rules.routes[from][to] || (is_column && !between_columns)) continue;
      if (!is_closed(rules, to)) return 0;
      kept &= kKeptByRestrictions | kDrawsCommute | kColumnsMaySwap | kRemovalIsMonotone;
    }
  }
  if (rules.has_grid && !rules.remove_pair && !reaches_a_foundation(rules, kReserve)) return 0;
  // A stock that is never drawn is no talon.
  if (rules.form->stock && !rules.draw) {
    kept &= ~(kDrawsCommute | kOnlyRemovals | kOnlyMovesAndDeals);
  }
  return kept;
}

// Whether the guard is on every transfer from that group of piles, and on no other. It then keeps
// those cards out of play as a whole, and does not tell one use of a card from another.
bool only_locks(const Rules& rules, const form::Guard& guard, Group locked) {
  return std::ranges::all_of(rules.form->actions, [&](const form::Action& action) {
    const auto* transfer = std::get_if<form::Transfer>(&action);
    if (!transfer) return true;
    const bool has_guard = std::ranges::count(transfer->guards, guard) > 0;
    return has_guard == (transfer->sources.group == locked);
  });
}

// The arguments in `kept_by_guard_of_transfer` are made for a guard in one place. Elsewhere the
// same condition is another rule. For example, "to the foundations only once the stock is empty"
// makes a safe card wait, while other cards may already be built on it.
bool is_placed_as_argued(const Rules& rules, const form::Transfer& transfer,
                         const form::Guard& guard) {
  switch (guard.condition) {
    case Condition::kStockIsEmpty:
      return only_locks(rules, guard, Group::kReserve);
    case Condition::kAColumnIsEmpty:
      return only_locks(rules, guard, Group::kCells);
    case Condition::kTargetIsNotEmpty:
      return transfer.targets.group == Group::kTableau;
    case Condition::kFirstPassIsOver:
      return transfer.targets.group == Group::kFoundations;
    default:
      return false;
  }
}

Traits kept_by_places_of_guards(const Rules& rules) {
  for (const form::Action& action : rules.form->actions) {
    const auto* transfer = std::get_if<form::Transfer>(&action);
    if (!transfer) continue;
    for (const form::Guard& guard : transfer->guards) {
      if (!is_placed_as_argued(rules, *transfer, guard)) return 0;
    }
  }
  return kAllProperties;
}

// Whether the column has all the moves that the first column has, and no guard names it. A guard
// that waits for the end of the first pass is ignored, since the game has kColumnsMaySwap only
// after that.
bool is_ordinary(const Rules& rules, int column) {
  auto guards_that_count = [](const form::Transfer& transfer) {
    form::Guards guards = transfer.guards;
    std::erase(guards, form::Guard{Condition::kFirstPassIsOver, 0});
    return guards;
  };
  auto are_alike = [&](const form::Transfer* one, const form::Transfer* other) {
    if (one == other || !one || !other) return one == other;
    return one->extent == other->extent && guards_that_count(*one) == guards_that_count(*other);
  };
  for (const form::Action& action : rules.form->actions) {
    const auto* transfer = std::get_if<form::Transfer>(&action);
    if (!transfer) continue;
    for (const form::Guard& guard : transfer->guards) {
      if (guard.columns >> column & 1) return false;
    }
  }
  for (int pile = 1; pile < kPiles; ++pile) {
    if (pile == column) continue;
    if (!are_alike(rules.routes[column][pile], rules.routes[0][pile])) return false;
    if (!are_alike(rules.routes[pile][column], rules.routes[pile][0])) return false;
  }
  return are_alike(rules.routes[0][column], rules.routes[column][0]);
}

int ordinary_columns(const Rules& rules) {
  int columns = 0;
  while (columns < rules.columns && is_ordinary(rules, columns)) ++columns;
  return columns;
}

}  // namespace

TraitsByStage traits_of(const Rules& rules) {
  const auto& [pack, tableau, grid, reserve, cells, stock, foundations, actions, triggers, goal] =
      *rules.form;
  const Traits kept_by_piles = kept_by(tableau) & kept_by(foundations) & kept_by(goal, rules) &
                               (grid ? kept_by(*grid) : kAllProperties) &
                               kept_by_gaps_in_routes(rules) & kept_by_places_of_guards(rules);
  const int ordinary = ordinary_columns(rules);
  const Traits facts = facts_of(rules, Stage{});
  const Traits facts_once_directed = facts_of(rules, Stage{.direction_is_fixed = true});
  auto with_facts = [&](Traits properties, Stage stage) {
    const bool are_alike = properties & kColumnsMaySwap && ordinary == rules.columns;
    return (stage.direction_is_fixed ? facts_once_directed : facts) | properties |
           only_if(are_alike, kColumnsAreAlike);
  };

  TraitsByStage by_stage;
  for (int index = 0; index < Stage::kCount; ++index) {
    const Stage stage = Stage::from_index(index);
    Traits properties = kept_by_piles;
    for (const form::Action& action : actions) {
      properties &= std::visit([&](const auto& each) { return kept_by(each, stage); }, action);
    }
    const OtherRules others{with_facts(properties, stage), triggers.size() > 1};
    for (const form::Trigger& trigger : triggers) {
      properties &=
          std::visit([&](const auto& each) { return kept_by(each, stage, others); }, trigger);
    }
    by_stage[index] = {with_facts(properties, stage), properties & kColumnsMaySwap ? ordinary : 0};
  }
  return by_stage;
}

}  // namespace winnable
