// Short winning lines, and proofs that none is shorter.
//
// The files of this folder, in the order to read them:
//
//   space                  what a game must offer the searches
//   visited                the states that a search has met
//   beam                   finds short lines, and proves nothing
//   a_star                 raises the lower bound until it meets the line
//   iterative_deepening    does so once A* has filled the memory
//   shorten                chooses the space, and lets those three take turns
//   forced_plays, blockers the cards that go home at once, and the moves that must be made
//   klondike, face_up, pairs   the packed spaces
//   real_piles             the space of any other game
#pragma once

#include <optional>

#include "model/position.hpp"
#include "search/reductions.hpp"
#include "support/budget.hpp"

namespace winnable::shortest {

// What counts as one move. layouts/lengths.py counts a player's line in the same ways.
enum class Counting { kActions, kFreeRedeals, kRuns };

enum class Aim {
  kPar,       // what beams of a fixed width find, which is the same on every machine
  kAnyLine,   // the first line that is short enough, or else the proof that there is none
  kShortest,  // a line that meets the lower bound
};

// The moves of a line, with no run counted as one.
inline int count_single_moves(const Line& line, Counting counting) {
  const bool redeals_are_free = counting == Counting::kFreeRedeals;
  return static_cast<int>(line.size() - (redeals_are_free ? std::ranges::count(line, kRedeal) : 0));
}

struct Task {
  Counting counting;
  Aim aim;
  Reductions reductions;
};

struct Shortening {
  int length;                     // of the line. Until there is one, the length to beat
  std::optional<Line> line = {};  // the shortest that was found
  int lower_bound = 0;            // no win is shorter. It is never above `length`

  bool is_settled(Aim aim) const { return lower_bound == length || (line && aim == Aim::kAnyLine); }
};

// Keeps `found` up to date, so that it still holds when the budget throws.
void shorten(const Position& position, Task task, Budget& budget, Shortening& found);

}  // namespace winnable::shortest
