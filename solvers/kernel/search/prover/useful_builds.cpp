#include "search/prover/useful_builds.hpp"

namespace winnable::prover {

bool UsefulBuilds::apply_to(const Position& position, Reductions reductions) {
  const Rules& rules = position.rules();
  const bool shuffles =
      position.will_gather() && rules.gather->order == form::GatherOrder::kShuffled;
  return reductions.use<kUsefulBuilds>(position) && !rules.draw && !rules.has_grid &&
         position.talon().empty() && position.reserve().empty() &&
         (position.has(kCardsMoveWhereTheyFit) || shuffles) &&
         (position.has(kBuildsOnSuitNeighbours) || position.has(kBuildsOnSameRank));
}

UsefulBuilds::UsefulBuilds(const Rules& rules) {
  for (Card parent : Each{rules.pack()}) {
    for (Card child : Each{rules.children_of[parent]}) parents_of_[child] |= only(parent);
  }
}

std::array<CardSet, kSuits> UsefulBuilds::by_suit(const Position& position) const {
  const Rules& rules = position.rules();

  const bool builds_by_rank = position.has(kBuildsOnSameRank);

  // What builds might uncover, if no parent were ever used up.
  std::array<Cards, kMostColumns> rest;
  std::array<CardSet, kCards> cards_over;  // set only for the uncovered cards
  CardSet uncovered = 0, buildable = 0, last_cards = 0;
  const auto uncover = [&](Cards column, CardSet over) {
    const Card card = column.back();
    cards_over[card] = over;
    uncovered |= only(card);
    // A card on a full column has room only once it has moved to a card that has some.
    if (std::ssize(column) < rules.capacity || !builds_by_rank) {
      buildable |= rules.children_of[card];
    }
  };
  form::Numbers unfinished = 0;
  for (int index = 0; index < position.columns(); ++index) {
    rest[index] = position.column(index);
    if (rest[index].empty()) continue;
    uncover(rest[index], 0);
    last_cards |= only(rest[index][0]);
    unfinished |= form::Numbers{1} << index;
  }
  for (CardSet before = 0; before != buildable;) {
    before = buildable;
    for (int index : Each{unfinished}) {
      Cards& column = rest[index];
      while (buildable & ~last_cards & only(column.back())) {
        const Card card = column.back();
        column = column.first(column.size() - 1);
        uncover(column, cards_over[card] | only(card));
      }
    }
  }

  std::array<CardSet, kSuits> useful{};
  for (Card target : Each{position.wanted() & uncovered}) {
    CardSet needed = only(target);
    for (CardSet done = 0; const CardSet fresh = needed & uncovered & ~done; done |= fresh) {
      for (Card card : Each{fresh}) needed |= cards_over[card] | parents_of_[card];
    }
    useful[suit_of(target)] = needed & ~last_cards;
  }
  return useful;
}

}  // namespace winnable::prover
