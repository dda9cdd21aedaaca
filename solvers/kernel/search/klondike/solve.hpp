// Decides a Klondike position, and turns a win into a player's moves.
//
// The files of this folder, in the order to read them:
//
//   state, talon            positions as sets of cards, and the words used for them
//   commitments             the moves of the search
//   safe_stock              talon cards that are played at once
//   preparations            the moves that a card may need before its own
//   useful_cards            cards that need not be tried
//   continuations           positions that differ only in the cursor
//   transposition_table     what is known to lose
//   search, restarts        the depth-first search, in many runs and on several threads
//   easing                  the same search without the talon's order, or with some cards free
//   easier_games            which of those games are played
//   relaxation/             a much easier game that proves losses: relaxed_game and relaxed_talon
//                           have its rules
//   goal_search             the same searches with less than a win as their goal, for `explain`
//   plan                    from a winning order of commitments to every play and build
//
// The examples in the comments are checked by tests/solvers/kernel/test_klondike_examples.py. They
// list each column from its bottom card, with face-down cards in angle brackets.
#pragma once

#include <optional>

#include "search/klondike/search.hpp"
#include "search/outcome.hpp"
#include "support/budget.hpp"

namespace winnable::klondike {

struct Decision {
  std::optional<ReleaseOrder> order;  // that meets the deal's goal, or none if no line does
  const char* method;
};

Decision decide(const Deal& deal, Budget& budget);

Outcome solve(const Position& position, Reductions reductions, Budget& budget);

// Whether the relaxation alone proves the position lost, within this many branchings.
bool relaxation_refutes(const Position& position, int branchings);

// Whether one game of easing.hpp proves it lost, within about this many nodes.
bool easier_game_refutes(const Position& position, int ordered_slots, CardSet free_pairs,
                         std::uint64_t nodes);

}  // namespace winnable::klondike
