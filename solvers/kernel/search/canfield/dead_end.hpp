// Reduction kDeadEnds, loss-only, as the Canfield search uses it: can the reserve ever be used up?
//
// Claim. If the test says no, then no line wins whose next talon card is one of `shown`, nor any
//   that takes none.
// Needs. What game.hpp needs.
// Argument. A win must use up the reserve. As in prover/dead_end.hpp, the test works out all that
//   might happen before then, if no place were ever used up. It keeps one real limit. While the
//   reserve lasts there is no space, so a card that is built now lies on one of its parents until
//   it is played. It therefore takes up a parent until the test finds that it might have been
//   played. A card that is built later takes up none.
// Example. With `t1: KC QD | t2: KH | reserve: KD JH JD TH QH`, QD keeps the only black king until
//   JD is played. So QH has no place, no column can be emptied for it, and JD stays under it.
#pragma once

#include "search/canfield/game.hpp"

namespace winnable::canfield {

bool is_dead_end(const Game& game, const State& state, Slots shown);

}  // namespace winnable::canfield
