// Which cards may have to be released before a target card, for useful_cards.hpp. Only preparatory
// cards may be: those of a reserve, and some or all of those in the stacks.
//
// Claim. If some winning line releases only preparatory cards before the target T, then one does so
// whose first commitment is T itself or a card of useful_to(T).
//
// Needs. kDrawsCommute, and what commitments need.
//
// Argument. Take such a line with the fewest moves before T's. Each of them plays a card (to its
// foundation) or builds one (from a stack, the reserve or a foundation). None moves the cursor. A
// move uses up room of a pair if it builds one of the pair, or plays one of its parents from the
// tableau. Call a pair scarce if it would be overfull with all these builds made, all these parents
// gone and no card uncovered. A pair that is not scarce has room in any order of the moves. Now
// call T's move needed, and close under these rules:
//   1. If a needed move uses up room of a scarce pair, then all moves that give it room are needed:
//      (a) building one of its parents, (b) playing one of its cards from the tableau, and
//      (c) uncovering one of its parents or, for the kings, emptying a stack.
//   2. A needed play needs the play of the card before it in its suit.
//   3. A needed return needs the return of the card after it in its suit.
//   4. A needed return of a card that starts in the tableau needs its play.
//   5. A needed move of a card of a stack needs all moves of that card, and of those over it.
//
// Suppose that some moves are not needed, and put them off, in their order, until after T's move.
// No pair runs out of room. For a scarce pair of rule 1, we put off only moves that use room up, so
// its room ends where it did and is never less than that in between. For any other scarce pair, we
// bring forward only moves that give room. By rule 5 each stack is still taken from the top. The
// order on a foundation, or of one card's moves, could still break, but rules 2 to 5 leave just two
// ways. A card's build is not needed and its later play is; then by rule 1a its children are not
// scarce, and it can skip the tableau. Or its play is not needed and its later return is; then by
// rule 1b its pair is not scarce, and it can skip the foundation. In every case fewer moves come
// before T's, which is a contradiction.
//
// So all the moves are needed. We do not know them, but the rules are monotone: more moves make
// more pairs scarce and more moves needed. The code starts from every move that is possible if no
// room is ever used up, and keeps the needed ones until nothing changes. The line's moves survive
// each round.
//
// Example. See useful_cards.hpp.
#pragma once

#include "search/klondike/state.hpp"

namespace winnable::klondike {

class Preparations {
 public:
  // The preparatory cards are those of `reserve`, and those of `stacked` once they are heads.
  Preparations(const Deal& deal, const State& state, CardSet reserve, CardSet stacked);

  // The cards that might be built or played after some preparation. No other can be the target.
  CardSet may_follow() const {
    return room_ | possible_.played | next_on_foundations(state_.foundations | possible_.played);
  }

  // The cards of `among` that may be needed first. It errs only towards too many.
  CardSet useful_to(Card target, CardSet among) const;

 private:
  // Moves, as the cards that are played and those that are built.
  struct Moves {
    CardSet played = 0, built = 0;
    bool operator==(const Moves&) const = default;
  };

  Moves needed_for(Moves target, Moves possible) const;

  const Deal& deal_;
  const State& state_;
  CardSet reserve_;
  // What is possible before the target:
  Moves possible_;
  CardSet shown_;       // the cards that are face up, or may turn up
  CardSet room_;        // the pairs that may have room
  CardSet may_return_;  // from a foundation
};

}  // namespace winnable::klondike
