// The normal form as look-up tables, which the move generator reads at every node.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "model/form.hpp"
#include "model/moves.hpp"
#include "model/traits.hpp"

namespace winnable {

// What a foundation shows: 0 for nothing, or its top card plus 1.
using Top = std::uint8_t;
constexpr Top kShut = kCards + 1;  // a rival has started, so it takes no more

struct Foundation {
  std::array<CardSet, kShut + 1> takes{};  // by what it shows
  bool ignores_suit = false;
  form::Numbers rivals = 0;  // the foundations that its next card shuts

  // What it shows once the card, its top one, has come back.
  Top top_under(Card card) const {
    const auto takes_card = [card](CardSet cards) { return (cards & only(card)) != 0; };
    return static_cast<Top>(std::ranges::find_if(takes, takes_card) - takes.begin());
  }
  // Where suits do not count, one card stands for its rank, so that a position has one key.
  Top top_for(Card card) const {
    const int last_of_its_rank = card | (kSuits - 1);
    return static_cast<Top>((ignores_suit ? last_of_its_rank : card) + 1);
  }
};

// The usual ways to build. They go down and do not wrap, but for kInSuitEitherWay.
enum class Build { kAlternating, kAnySuit, kInSuit, kInSuitEitherWay, kNothing, kOther };

// The cards that a deal fixes, and that are rules rather than a part of the position. For a player
// who has not seen them, locked cards are kUnseen, and there are no shuffles.
struct FixedCards {
  std::vector<std::optional<Card>> locked;  // for each foundation
  std::vector<std::vector<Card>> shuffles;  // the pack's order, by the redeals that are then left
  std::vector<std::optional<Card>> grid;    // for each place
};

struct Rules {
  // Throws std::invalid_argument for a form that the kernel cannot hold. The form must outlive it.
  Rules(const form::Form& form, FixedCards fixed);

  const form::Form* form;
  FixedCards fixed;
  int ranks;
  int suits;
  int copies;
  CardSet cards_of_pack = 0;

  int columns;
  // For each card, those that may be built on it, and those that it takes along if they lie on it.
  std::array<CardSet, kCards> children_of{}, carried_by{};
  Build build = Build::kOther;
  CardSet space_fillers;
  int capacity;

  int cells;
  form::Exposure reserve_exposure;
  bool has_grid;
  std::array<CardSet, kCards> covers_of{};  // for each card of the grid, those that lie on it

  form::Acceptance acceptance;
  std::vector<Foundation> foundations;
  bool foundations_are_numbered;
  // The foundations that take the same cards from the same piles as the one before them.
  form::Numbers like_previous = 0;

  // The actions and triggers of the form. Each is null if the game does not have it.
  std::array<std::array<const form::Transfer*, kPiles>, kPiles> routes{};  // [from][to]
  const form::RemovePair* remove_pair = nullptr;
  std::array<CardSet, kCards> partners_of{};
  const form::Draw* draw = nullptr;
  const form::Gather* gather = nullptr;
  const form::Refill* column_refill = nullptr;
  const form::Refill* reserve_refill = nullptr;
  const form::SetAside* set_aside = nullptr;
  const form::Unlock* unlock = nullptr;
  bool fixes_direction = false;
  bool removes_suits = false;
  bool has_returns = false;
  std::optional<int> passes = 1;
  // Whether a pass differs from the next by more than the number of redeals that are left.
  bool passes_differ = false;

  // The goal: the cards that may be left in the columns, how many those are, and the talon.
  CardSet may_remain = 0;
  int most_cards_that_remain = 0;
  bool talon_may_remain = false;
  // What counts as a win instead, if anything does, and the cards that it names.
  const form::LesserGoal* lesser_goal = nullptr;
  CardSet named_cards = 0;

  // What holds throughout the game, and what holds from each stage on.
  Traits traits = 0;
  TraitsByStage by_stage{};

  bool has(Traits needed) const { return (traits & needed) == needed; }
  CardSet pack() const { return cards_of_pack; }
  bool pairs_from(form::Group group) const {
    return remove_pair && std::ranges::count(remove_pair->sources, group) > 0;
  }
  bool draws_to(form::Group group) const { return draw && draw->target == group; }
  int cards_per_draw() const { return draw ? draw->cards : 1; }
  bool returns_to_cells() const { return routes[kFoundation][kCell] != nullptr; }
  bool builds(Card card, Card parent) const { return children_of[parent] & only(card); }
  bool carries(Card lower, Card upper) const { return carried_by[lower] & only(upper); }
  CardSet children(CardSet parents) const {
    if (build == Build::kAlternating) return either_twin(to_children(parents)) & cards_of_pack;
    CardSet cards = 0;
    for (Card parent : Each{parents}) cards |= children_of[parent];
    return cards;
  }

  bool shuffles() const { return gather && gather->order == form::GatherOrder::kShuffled; }

  // The same game with other cards in the places of the grid.
  Rules with_grid(std::vector<std::optional<Card>> cards) const;
  // The same game with a stock that is drawn singly and redealt without limit. The waste's top card
  // may go wherever a card of the reserve could.
  Rules with_reserve_as_stock() const;
  Rules without_lesser_goal() const;
};

}  // namespace winnable
