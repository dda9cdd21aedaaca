// How many moves it takes, at least, to get the cards of some columns out of each other's way. The
// idea of counting cycles is that of Paul and Helmert (SoCS 2016).
//
// A group is the cards of a column that one move can take: a single card, or a run where that
// counts as one move. Call a move from a group's place an extra one, unless it plays a card that
// the goal needs.
//
// Claim. A line that meets the goal makes an extra move for each group that `blocks`. It makes at
//   least `moves_for_cycles` more for the other groups.
//
// Needs. kOnePack, kStandardFoundations and kNoAutomaticMoves.
//
// Argument. No move takes cards of two groups from their places, so the extra moves of different
//   groups are different. A card blocks if it lies above a lower card of its suit that the goal
//   needs, or if it is not needed itself and lies above one that is. It cannot leave by the play
//   that would be no extra move.
//
//   For the second part, make the game easier. The groups that block are gone, and an extra move
//   puts a whole group aside, where its cards are in nobody's way and can be played at any time. A
//   card that can be played is then played at once. Where none can, some suit's lowest card must be
//   the next to go, and the groups above it must be put aside. The search tries all four.
//
// Example. In FreeCell:
//
//     t1: TC QH | t2: JH QC | t3: KH KC JC | foundations: 9C KD TH KS
//
//   No card lies above a lower one of its suit. But TC waits for QH, that for JH, that for QC, and
//   that for TC. So one of the queens takes an extra move, and no win has fewer than eight.
#pragma once

#include "model/position.hpp"
#include "support/word_map.hpp"

namespace winnable::shortest {

class Blockers {
 public:
  // `needed` are the cards that the goal needs on the foundations.
  Blockers(CardSet needed, Budget& budget);

  // Whether the card takes an extra move, if these lie under it.
  bool blocks(Card card, CardSet below) const { return below & blocked_by_[card]; }

  // Adds a group to the top of a column that has the cards `below`.
  void add_group(Cards group, CardSet below);

  // `in_place` are the cards that still lie as they were added, and that the caller has not counted
  // among those that block.
  int moves_for_cycles(CardSet in_place);

 private:
  CardSet without_playable(CardSet left) const;

  std::array<CardSet, kCards> blocked_by_{};
  CardSet needed_;
  CardSet counted_ = 0;  // the needed cards of the groups that do not block
  std::array<CardSet, kCards> above_{}, group_{};
  WordMap<std::uint8_t> known_;  // by the cards that are left: the moves, plus 1
};

}  // namespace winnable::shortest
