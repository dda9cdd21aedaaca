// Reduction kRelaxation, loss-only: an easier game, which is far cheaper to search.
//
// In the relaxed game nothing is used up. A card that could once be a parent stays one, even after
// it is played. A card that could once be played counts as played whenever that helps. A talon card
// that could once show stays available. One real limit is kept: a built card occupies a parent
// until it can be played. So the only choice left is which card gets a parent that two could use.
//
// Claim. If the relaxed game is lost, so is the real one.
//
// Needs. kStandardFoundations, kGoalIsAllCards, kDrawsCommute, and what state.hpp needs.
//
// Argument. It has two halves. relaxed_game.hpp shows that the relaxed game can follow any real
// line, so a real win gives a relaxed win. relaxation.cpp shows why its search of the relaxed game
// may leave out most orders of the builds.
//
// Example.
//
//   t1: <KH> <JD> <TH> QH | t2: <KC> <KD> <JH> <TD> QD | t3: KS | foundations: QC 9D 9H QS
//
// Both queens want KS, and the game would be won if they could share it. If QH takes it, TH is
// played, but QH occupies KS until JH is played, and JH lies under QD. If QD takes it, TD is
// played, but QD occupies KS until JD is played, and JD lies under QH. Two branchings prove the
// loss.
#pragma once

#include "search/klondike/continuations.hpp"
#include "support/budget.hpp"

namespace winnable::klondike {

// kLost proves that all of these continuations lose. kWon says only that the relaxed game is won,
// so that more branchings would not help.
Verdict solve_relaxed(const Deal& deal, const State& state, Continuations continuations,
                      int most_branchings, Budget& budget);

// Whether that proves the deal's own start lost. False if the reduction is switched off.
bool relaxed_start_is_lost(const Deal& deal, int most_branchings, Budget& budget);

}  // namespace winnable::klondike
