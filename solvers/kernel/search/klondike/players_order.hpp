// The order in which a good player would try commitments. It looks at no face-down card.
//
// The solver's own order need only find some win soon. This one is made to win without taking back
// the move of any head, since a player cannot do that (fair/klondike_sampling.hpp). It is for free
// redeals.
#pragma once

#include "search/klondike/state.hpp"

namespace winnable::klondike {

class PlayersOrder {
 public:
  PlayersOrder(const Deal& deal, const State& state)
      : deal_(deal),
        state_(state),
        blocked_heads_(state.heads & ~deal.bottoms & ~placeable(state)) {}

  // The priority of releasing the card in a way that leaves these foundations. The highest is tried
  // first.
  int priority(Card card, CardSet foundations) const;

 private:
  // The cards that have room, or a place on a foundation.
  CardSet placeable(const State& state) const;
  int worth_of_card(Card card, const State& after) const;
  int worth_of_sequels(const State& after) const;

  const Deal& deal_;
  const State& state_;
  const CardSet blocked_heads_;  // those that hide a card and cannot move
};

}  // namespace winnable::klondike
