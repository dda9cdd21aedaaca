// Reduction kDeadEnds, loss-only, as the Canfield search uses it: can the reserve ever be used up?
//
// Claim. If the test says no, then no line wins whose next talon card is one of `shown`, nor any
//   that takes none.
// Needs. What game.hpp needs.
// Argument. It is that of prover/dead_end.hpp, with one more bound: a card that is built now keeps
// a
//   parent until it might have been played, since there is no space for it while the reserve lasts.
//   No other card uses up a parent.
// Example. With `t1: KC QD | t2: KH | reserve: KD JH JD TH QH`, QD keeps the only black king until
//   JD is played. So QH has no place, no column can be emptied for it, and JD stays under it.
#pragma once

#include "search/canfield/game.hpp"

namespace winnable::canfield {

bool is_dead_end(const Game& game, const State& state, Slots shown);

}  // namespace winnable::canfield
