// Reduction kSafeStock, exact. Taking a talon card moves the cursor and changes what later draws
// show, so the argument for safe moves (model/foundations.hpp) does not cover it by itself.
//
// Claim. No win is lost by playing a safe talon card at once in these three cases:
//   1. Any card of a reserve, which in draw 1 with free redeals is the whole talon.
//   2. In draw 1 with limited redeals, the top of the waste or the first card of the stock.
//   3. In a larger draw with free redeals, the last card, provided that every card which could be
//      taken next also shows after a redeal.
//
// Needs. kDrawsCommute, and what safe moves need.
//
// Argument. Shadow a winning line as for safe moves. It remains to show that the shadow, which has
// played the card first, can still take the other talon cards in the line's order.
//   1. Taking it does not move the cursor, and no draw counts it.
//   2. Taking either card leaves the cursor between the same other cards. The shadow then draws as
//      the line does, less the one draw that showed the card, and needs no more redeals.
//   3. The last card always shows, and no other card's place in a draw depends on it. By the
//      proviso, a redeal shows the line's next card, and from then on the two cursors agree. When
//      the line takes the last card, the shadow draws to the end, and has the same card showing.
//
// Example. In draw 2 with free redeals and no returns:
//
//   t1: <QD> QH | t2: JH | stock: TH JD KD KH KS 9H | foundations: KC TD 8H QS
//
// JD and 9H both show and are safe. 9H is the last card, so it is played at once. Playing JD at
// once loses: TH shows only right after JD has been taken, and by then 9H must have been played.
#pragma once

#include "search/klondike/state.hpp"

namespace winnable::klondike {

// The slots that the claim covers. `next_slots` holds those that could be taken next.
inline Slots harmless_to_take(const Deal& deal, const State& state, Slots next_slots) {
  if (!deal.reductions.use(kSafeStock)) return 0;
  const Slots in_order = deal.in_order(state);
  const Slots in_reserve = state.talon & deal.reserve;
  if (deal.cards_per_draw == 1) {
    return in_reserve | last_slot(state.waste & in_order) | first_slot(state.stock() & in_order);
  }
  if (!deal.free_redeals) return in_reserve;
  const Slots lost_by_redeal = next_slots & in_order & ~deal.next_pass(state);
  return in_reserve | (lost_by_redeal ? 0 : last_slot(in_order));
}

// The heads, or else the talon cards, that are played at once and without an alternative.
inline CardSet forced_cards(const Deal& deal, const State& state, Slots next_slots) {
  const CardSet safe = next_on_foundations(state.foundations) & deal.safe(state.foundations);
  if (safe & state.heads) return safe & state.heads;
  if (!(safe & deal.cards_in(state.talon))) return 0;
  return safe & deal.cards_in(harmless_to_take(deal, state, next_slots));
}

}  // namespace winnable::klondike
