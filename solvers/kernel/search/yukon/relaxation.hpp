// Reduction kLooseColumns, loss-only: a relaxation that counts parents, and forgets which of them a
// card lies on.
//
// Claim. A position whose stock is dealt is lost if the following easier game is lost. Its state is
//   which cards have moved, and which of those are on the foundations. A card is covered while the
//   card that was dealt on it has not moved. The room of two twins is the number of their parents
//   that are in play and not covered, less the number of the twins that have moved and are in play.
//   In suit, a card counts alone, and the room of the kings is counted in the same way from the
//   columns.
//   - A face-up card that has not moved may move if it has room, unless the only such parent still
//     lies above it as it was dealt.
//   - A card that is not covered may go to its foundation, if its children have room to spare.
//   - Where suits leave whole, one leaves once none of its cards is covered and all but its king
//     have moved. Each of them then lies on its parent, as in a finished run.
//
// Needs. What state.hpp needs.
//
// Argument. Follow a winning line, and leave out the moves from one parent to another, or from one
//   space to another. In the real game, each card that has moved lies on a parent of its own, and
//   that parent is not covered in the sense above. So each remaining move finds the room that it
//   needs. The easier game forgets only which column a card has gone to, and in the real game that
//   can only forbid moves.
//
//   Three kinds of move are made at once, since they take no room that another move could want:
//   that of a card below a king, where building is in suit; that of a king, if there are spaces for
//   all kings; and that of a safe card to its foundation (general/safe_tops.hpp).
//
//   Where cards may return, the game is looser still: a card on its foundation goes on counting as
//   a parent. Then a card may always go there, and a return gains nothing. A move is made at once
//   if both twins have room. That game has far fewer states, so it is asked first even where no
//   card may return.
//
//   Verdicts are stored under the two sets of cards and the cards that the stock was dealt on. The
//   easier game depends on nothing else.
//
// Example. In Yukon with three columns, and all other cards on the foundations:
//
//     t1: <9H> <QC> <TH> JH | t2: <TD> <KS> JD | t3: <KH> <KD> <QH> <QD> <KC> QS
//
//   JH can move, but TH never has room, since the black jacks have gone. Nor can it go to its
//   foundation before 9H, which it keeps covered.
#pragma once

#include "search/yukon/state.hpp"
#include "support/state_store.hpp"

namespace winnable::yukon {

class Relaxation {
 public:
  enum class Verdict : std::uint32_t { kOpen, kWon, kLost };

  Relaxation(const Deal& deal, Budget& budget);

  // It gives up with kOpen once the budget has counted `last_node`. If it is asked again, it goes
  // on from where it was.
  Verdict decide(const State& state, std::uint64_t last_node);

 private:
  struct Loose {
    CardSet moved, gone;
    // These follow from `moved`.
    CardSet covered, face_down;
    int columns_as_dealt;
  };
  struct Choices {
    CardSet moves, removals;
  };

  void release(Loose& loose, Card card) const;
  void remove(Loose& loose, CardSet cards) const;
  CardSet without_those_under_their_parent(const Loose& loose, CardSet cards,
                                           CardSet parents) const;
  CardSet finished_suits(const Loose& loose) const;
  Choices make_harmless_moves(Loose& loose, bool parents_stay) const;
  Verdict search(Loose loose, bool parents_stay);

  const Deal& deal_;
  Budget& budget_;
  const bool builds_in_suit_;
  StateStore<2> known_;  // each note is a Verdict
  // For the state that is being asked about: what each card was dealt on, and the reverse.
  std::array<Card, kCards> under_{};
  std::array<Card, kCards + 1> over_{};
  std::uint64_t marks_ = 0;
  std::uint64_t last_node_ = 0;
};

}  // namespace winnable::yukon
