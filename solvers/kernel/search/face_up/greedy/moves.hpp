// The moves of the greedy search. A run goes to a space or to the cells only as a whole, and no
// card comes back from a foundation.
#pragma once

#include "search/face_up/greedy/state.hpp"

namespace winnable::face_up::greedy {

// Calls `visit(move, cards)` with each move and the cards that it takes.
template <typename Visit>
void for_each_move(const Deal& deal, const State& state, const Overview& overview, Visit visit) {
  auto offer = [&](Card card, Pile target, int most_cards) {
    const CardSet cards = state.run_from(card);
    if (length_of(cards) <= most_cards) visit(Move(state.pile_of[card], target, card), cards);
  };
  // All cards of a run but its first are parked on the way.
  const int room = state.free_cells + (deal.any_card_fills_spaces() ? overview.spaces : 0);

  for (Card card : Each{state.playable()}) offer(card, kFoundation, 1);

  for (Place number = 0; number < deal.parents_per_card(); ++number) {
    for (Card card : Each{(overview.runs | state.cells) & deal.children(number, state.tops)}) {
      const Card parent = lowest(deal.parents(number, only(card)));
      offer(card, state.pile_of[parent], room + 1);
    }
  }

  if (state.free_cells > 0) {
    for (Card card : Each{overview.first_cards}) offer(card, kCell, state.free_cells);
  }

  if (overview.spaces > 0) {
    const int room_beside_it = deal.any_card_fills_spaces() ? room - 1 : room;
    const CardSet movers = (overview.first_cards & ~overview.bottoms) | state.cells;
    for (Card card : Each{movers & deal.rules().space_fillers}) {
      offer(card, overview.first_space, room_beside_it + 1);
    }
  }
}

}  // namespace winnable::face_up::greedy
