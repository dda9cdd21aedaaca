#include "search/general/lazy_columns.hpp"

namespace winnable::general {

CardSet cards_that_matter(const Position& position) {
  const CardSet all = position.rules().pack();
  if (position.stock().empty() || !position.reserve().empty()) return all;

  // For each column, the cards that moves might uncover, or that are uncovered.
  std::array<Cards, kMostColumns> reached;
  CardSet uncovered = 0, wanted = position.wanted();
  for (int index = 0; index < position.columns(); ++index) {
    if (position.column(index).empty()) return all;
    reached[index] = position.column(index).last(1);
    uncovered |= only(reached[index][0]);
  }
  auto has_place = [&](Card card) { return (previous_in_suit(uncovered) | wanted) & only(card); };
  for (bool has_grown = true; has_grown;) {
    const CardSet wanted_before = wanted;
    wanted |= next_in_suit(uncovered & wanted);
    has_grown = wanted != wanted_before;
    for (int index = 0; index < position.columns(); ++index) {
      if (!has_place(reached[index][0])) continue;
      if (reached[index].size() == position.column(index).size()) return all;
      reached[index] = position.column(index).last(reached[index].size() + 1);
      uncovered |= only(reached[index][0]);
      has_grown = true;
    }
  }
  if (position.waste().empty() || !has_place(position.waste().back())) return 0;

  CardSet needed = kSuitSets[suit_of(position.waste().back())];
  for (CardSet before = 0; needed != before;) {
    before = needed;
    for (int index = 0; index < position.columns(); ++index) {
      bool is_above_needed = false;
      for (Card card : reached[index]) {
        if (is_above_needed) needed |= kSuitSets[suit_of(card)];
        is_above_needed |= (needed & only(card)) != 0;
      }
    }
  }
  return needed;
}

}  // namespace winnable::general
