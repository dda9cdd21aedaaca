// Two loss-only reductions, which leave out of a deal what has no part in its loss.
//
// A hard loss has a small cause, such as a few low cards that block each other. The search of the
// real game finds that cause again for every arrangement of the other cards. An easier game that
// keeps the cause has far fewer arrangements, and so proves the loss once for all of them.
//
// Reduction kLooseStock. Only the first slots of the talon keep their order, or none. The cards in
// the others are a reserve, of which any can be taken at any time without moving the cursor.
//
// Claim. A position that is lost in that game is lost in the real one.
//
// Needs. kDrawsCommute.
//
// Argument. Shadow a real winning line. The cards that it takes from the later slots are in the
// reserve, and can always be taken. Whether a draw shows one of the first slots depends only on the
// cursor and on the slots before that one. The two cursors differ only once the line has taken a
// later card. After that the line can come back to the first slots in two ways. It can take the
// last of them from the top of the waste, and the shadow can show that card from any cursor, since
// it is the last one in order. Or it can redeal, which makes the cursors agree again.
//
// Example. In draw 3 with no returns, and with the relaxation off:
//
//   t1: <KS> <KC> <JH> QH | t2: | t3: | stock: JS KH JD TS QC KD TC JC QD QS
//   | foundations: 9C TD TH 9S
//
// QH lies on both of its parents and on JH, so it never moves. The real search tries the talon in
// every order. With all of it as a reserve one node is enough, since no card is useful to QH.
//
// Reduction kFreePairs. Each card of some pairs has a column of its own, which no other card may
// fill. Such a free card moves there as soon as it is a head or in the reserve. Any pairs may be
// free, but the kings only together, since they share the spaces.
//
// Claim. A position that is lost in that game is lost in the real one.
//
// Needs. What state.hpp needs.
//
// Argument. More columns take no move away, so a real winning line wins that game too. They give
// the free pairs room at all times, and that is all that the search's other arguments see of them.
// In particular a parent of a free pair can always be uncovered. Moving a free card at once loses
// nothing: it stays face up with its run, takes no room from any other card, and can still make
// every move that it could before.
//
// Example. In draw 1 with no returns, and with the relaxation off:
//
//   t1: <9H> <JS> <JC> TH | t2: <QH> <KD> KC | t3: <QS> <QC> <JH> <KH> KS | t4: | t5: | t6:
//   | foundations: TC QD 8H TS
//
// TH lies on both of its parents and on 9H, so it never moves. The real search moves the kings in
// every order. Once they are free, they have all moved before the search starts.
#pragma once

#include "search/klondike/state.hpp"

namespace winnable::klondike {

struct Easing {
  int ordered_slots;
  CardSet free_pairs;

  // If this game is at least as easy as the other, a win of the other shows that it is won too.
  bool is_as_easy_as(Easing other) const {
    return ordered_slots <= other.ordered_slots && !(other.free_pairs & ~free_pairs);
  }
};

inline Deal eased(Deal deal, Easing easing) {
  deal.reserve |= deal.start.talon & ~first_slots(easing.ordered_slots);
  deal.free_pairs = deal.pack & (easing.free_pairs | deal.rivals(easing.free_pairs));
  return deal;
}

}  // namespace winnable::klondike
