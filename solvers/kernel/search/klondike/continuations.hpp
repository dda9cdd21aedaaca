// Reduction kSharedCursors, exact.
//
// Claim. States that differ only in the cursor can share one entry of the transposition table. The
// entry lists the continuations that are known to lose, and a search tries only the others.
//
// Needs. kDrawsCommute.
//
// Argument. Sort the lines from a state by the first talon card that they take. Until then they
// make only moves that do not depend on the cursor. Taking the card puts the cursor at its slot,
// wherever it was before. So "every line that takes this slot next loses" is true or false for all
// cursors alike. The same goes for the lines that take no card, and for those that redeal first.
// The cursor decides only which of these classes are available, and a state is lost when all of
// its classes are.
//
// Example. In draw 2 with free redeals and no returns:
//
//   t1: <KS> <KC> <TD> <JH> QH | t2: | t3: | stock: QD KH JD KD | foundations: QC 9D TH QS
//
// Only the red kings can move. After KD and then KH, both QD and JD can be taken next, and both
// lose. After KH and then KD the cursor is elsewhere, and only JD can. That is known to lose, so
// the search takes four nodes and not five.
//
// Switching the reduction off leaves the entries shared, but searches a state in full unless all
// of its continuations are known to lose.
#pragma once

#include "search/klondike/state.hpp"

namespace winnable::klondike {

// A set of classes of lines. A slot's bit stands for the lines that take that slot next, without
// spending a limited redeal first. Where the whole talon is a reserve, the cursor does not matter,
// and the bits stand for columns instead. A column's bit is then for the lines in which its head is
// the next target (useful_cards.hpp) to move.
using Continuations = Slots;

// The lines that take no talon card, or that spend a limited redeal first.
constexpr Continuations kAnyCursor = Continuations{1} << kMostSlots;

inline Continuations all_continuations(const Deal& deal, const State& state) {
  if (!deal.in_order(state)) return ~Continuations{0};
  return kAnyCursor | deal.this_pass(state) | (deal.free_redeals ? deal.next_pass(state) : 0);
}

// The classes that are open in `state`, which releasing `card` has led to.
inline Continuations after_release(const Deal& deal, const State& state, Card card,
                                   Continuations before) {
  const bool cursor_has_moved = deal.slot[card] & ~deal.reserve;
  return cursor_has_moved || !deal.in_order(state) ? all_continuations(deal, state) : before;
}

}  // namespace winnable::klondike
