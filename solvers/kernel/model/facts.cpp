#include "model/facts.hpp"

#include <algorithm>

#include "model/rules.hpp"

namespace winnable {
namespace {

using form::Acceptance;
using form::Group;

// The card's two neighbours in a suit whose ends are joined.
CardSet ring_neighbours(const Rules& rules, Card card) {
  const int rank = rank_of(card), suit = suit_of(card);
  const int higher = rank == rules.ranks ? 1 : rank + 1;
  const int lower = rank == 1 ? rules.ranks : rank - 1;
  return only(make_card(higher, suit)) | only(make_card(lower, suit));
}

bool goes_up_suit(const Rules& rules, const Foundation& foundation, int suit) {
  decltype(foundation.takes) expected{};
  Top top = 0;
  for (Card card : Each{kSuitSets[suit] & rules.pack()}) {
    expected[top] = only(card);
    top = card + 1;
  }
  return foundation.takes == expected && !foundation.ignores_suit && !foundation.rivals;
}

bool goes_round_suit(const Rules& rules, const Foundation& foundation) {
  int cards = 0;
  for (CardSet next = foundation.takes[0]; count(next) == 1 && cards < rules.ranks; ++cards) {
    const Card card = lowest(next);
    next = foundation.takes[card + 1];
    if (next & ~ring_neighbours(rules, card)) return false;
  }
  return cards == rules.ranks && foundation.takes[0] & kAces;
}

Traits facts_about_foundations(const Rules& rules, Stage stage) {
  const std::vector<Foundation>& piles = rules.foundations;
  const Traits facts = only_if(!rules.has_returns, kNoReturns) |
                       only_if(rules.acceptance == Acceptance::kWholeSuit, kSuitsLeaveWhole) |
                       only_if(rules.acceptance == Acceptance::kPair, kCardsLeaveInPairs);
  if (rules.foundations_are_numbered) return facts;

  bool go_up = std::ssize(piles) == rules.suits * rules.copies;
  for (int number = 0; go_up && number < std::ssize(piles); ++number) {
    go_up = goes_up_suit(rules, piles[number], number / rules.copies);
  }
  if (rules.acceptance != Acceptance::kNextCard) {
    return facts | only_if(go_up, kFoundationsGoUpBySuit);
  }
  // While the direction is open, each suit has a foundation for either way.
  const bool one_for_each_suit =
      rules.fixes_direction ? stage.direction_is_fixed : piles.size() == kSuits;
  const bool go_round = std::ranges::all_of(
      piles, [&](const Foundation& pile) { return goes_round_suit(rules, pile); });
  return facts | only_if(go_up, kFoundationsGoUpBySuit | kStandardFoundations) |
         only_if(one_for_each_suit && go_round, kFoundationsGoRoundSuits) |
         only_if(piles.size() == 1 && piles[0].ignores_suit, kOneSuitlessFoundation);
}

Traits facts_about_building(Build build) {
  switch (build) {
    case Build::kAlternating:
      return kUsualBuilding | kBuildsDown | kParentsAreAlike | kBuildsInAlternatingColours;
    case Build::kAnySuit:
      return kUsualBuilding | kBuildsDown | kParentsAreAlike;
    case Build::kInSuit:
      return kUsualBuilding | kBuildsDown | kBuildsInSuit;
    case Build::kInSuitEitherWay:
      return kUsualBuilding | kBuildsInSuit;
    case Build::kNothing:
      return kNoBuilding | kBuildsDown;
    default:
      return 0;
  }
}

Traits facts_about_runs(const Rules& rules) {
  Traits facts = kBuildsOnSuitNeighbours | kBuildsOnSameRank | kRunsAreBuilt | kBuiltRunsMove |
                 kSingleCardsMove | kAnyPileMoves;
  for (Card card : Each{rules.pack()}) {
    const CardSet children = rules.children_of[card], carried = rules.carried_by[card];
    if (children & ~ring_neighbours(rules, card)) facts &= ~kBuildsOnSuitNeighbours;
    const CardSet same_rank = of_rank(rank_of(card)) & rules.pack();
    if ((children | only(card)) != same_rank) facts &= ~kBuildsOnSameRank;
    if (carried & ~children) facts &= ~kRunsAreBuilt;
    if (children & ~carried) facts &= ~kBuiltRunsMove;
    if (carried) facts &= ~kSingleCardsMove;
    if (carried != rules.pack()) facts &= ~kAnyPileMoves;
  }
  return facts;
}

Traits facts_about_spaces(const Rules& rules) {
  const CardSet fillers = rules.space_fillers, kings = of_rank(rules.ranks);
  return only_if(fillers == rules.pack(), kAnyCardFillsSpaces | kUsualSpaces) |
         only_if(!(fillers & ~kings), kNoLowCardFillsSpaces | kUsualSpaces) |
         only_if(fillers == kings, kKingsFillSpaces) | only_if(!fillers, kNothingFillsSpaces);
}

bool reserve_refills_columns(const Rules& rules) {
  return rules.column_refill && rules.column_refill->sources == std::vector{Group::kReserve} &&
         rules.reserve_exposure == form::Exposure::kTop && rules.form->triggers.size() == 1;
}

bool waste_refills_reserve(const Rules& rules) {
  const bool draws_freely =
      rules.draws_to(Group::kWaste) && rules.cards_per_draw() == 1 && rules.draw->guards.empty();
  return rules.columns == 0 && draws_freely && rules.reserve_refill &&
         rules.reserve_refill->sources == std::vector{Group::kWaste, Group::kStock} &&
         rules.reserve_exposure == form::Exposure::kAll && rules.form->triggers.size() == 1;
}

}  // namespace

bool moves_between_columns(const Rules& rules) {
  return std::ranges::any_of(rules.form->actions, [](const form::Action& action) {
    const auto* transfer = std::get_if<form::Transfer>(&action);
    return transfer && transfer->sources.group == Group::kTableau &&
           transfer->targets.group == Group::kTableau;
  });
}

Traits facts_of(const Rules& rules, Stage stage) {
  return only_if(rules.copies == 1 && rules.suits == kSuits, kOnePack) |
         only_if(rules.cells == 0, kNoCells) |
         only_if(rules.reserve_exposure == form::Exposure::kAll && !rules.has_grid,
                 kReserveIsOpen) |
         only_if(reserve_refills_columns(rules), kReserveRefillsColumns) |
         only_if(waste_refills_reserve(rules), kWasteRefillsReserve) |
         only_if(rules.columns == 0, kNoBuilding | kNothingFillsSpaces) |
         only_if(moves_between_columns(rules), kMovesBetweenColumns) |
         facts_about_foundations(rules, stage) | facts_about_building(rules.build) |
         facts_about_runs(rules) | facts_about_spaces(rules);
}

}  // namespace winnable
