// Reduction kGreedySearch, win-only: a short first search, for face-up games with cells. Most deals
// of those are easy, and it wins them several times sooner than the complete search would.
//
// It is best first too, but its frontier holds moves and not states. A move is judged by the two
// piles that it joins (heuristic.hpp), and only the one in six or so that is chosen is ever made.
//
// Claim. A line that it finds wins. If it finds none, nothing follows: it leaves out moves
//   (moves.hpp), tells states apart only by a hash, and soon gives up.
//
// Needs. kFaceUpTraits and kBuildsDown, and what `applies_to` asks for.
//
// Argument. Each of its moves is a series of legal moves of single cards (line.hpp). A
//   run goes to a column only if the free cells, and the other spaces if any card fills those, can
//   hold all but its first card. It goes to the cells only if they can hold all of it.
//
// Example. In FreeCell with one cell, and three columns or two:
//
//     t1: JH KS QH | t2: KH | t3: | foundations: KC KD TH QS
//     t1: JH KS QH | t2: KH | foundations: KC KD TH QS
//
//   KS and QH are a run. In the first position it takes the space, which wins in one node. The
//   second is won only by parting QH from KS, so this search leaves it to the complete one.
#pragma once

#include "search/face_up/greedy/heuristic.hpp"
#include "search/outcome.hpp"
#include "support/budget.hpp"

namespace winnable::face_up::greedy {

bool applies_to(const Position& position);

// Returns nullopt if it gives up.
std::optional<Outcome> find_win(const Position& position, const Deal& deal, const Weights& weights,
                                Budget& budget);

}  // namespace winnable::face_up::greedy
