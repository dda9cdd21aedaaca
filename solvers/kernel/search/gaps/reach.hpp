// What can still happen in a grid, found in an easier game in which nothing is used up: a place
// that was a gap stays one, and a card stays wherever it has been. Every line of the real game up
// to a redeal can be played there too. gaps_reach and persistent_gaps rest on that.
#pragma once

#include "search/gaps/grid.hpp"

namespace winnable::gaps {

// Reduction sleeping_cards, exact. This is known as a sleep set.
//
// Claim. Once a card's move is proved to lose, the card is asleep: further down the line it need
//   not be moved until a move that interferes with it wakes it.
//
// Needs. Nothing.
//
// Argument. A move concerns only its card, its gap, and the card's predecessor, which lies to the
//   left of that gap. So two legal moves can be made in either order, with the same result, unless
//   their cards are the same or are neighbours in suit. In that case they interfere. If a line
//   moves the sleeping card after moves that do not interfere with it, the card could have moved
//   before them, and that is known to lose.
//
//   Where any two may start any row, a move from or to the first two columns can give any two or
//   three another move, so it interferes with all of them.
//
// Example. Both 5C and 9H can move, and 5C loses. After 9H, 5C is not tried again.
//
// Returns the cards that interfere with these, if they move from or to these places.
inline CardSet interfering(const Grid& grid, CardSet cards, PlaceSet places) {
  const bool concerns_twos = (places & (kStarts | kSecondPlaces)) && !grid.has_fixed_suits();
  return cards | grid.neighbours(cards) | (concerns_twos ? kTwos | kThrees : 0);
}

class Reach {
 public:
  // The grid must outlive it.
  Reach(const Grid& grid, CardSet asleep);

  // Reduction gaps_reach, loss-only.
  //
  // Claim. A grid is lost unless the easier game can build some whole suit in each row, and each
  //   suit in some row.
  //
  // Needs. No redeal is left.
  //
  // Argument. The easier game can play any real win, and so builds those suits in those rows. By
  //   sleeping_cards, that win need not move a card that is still asleep.
  //
  // Example. Three gaps lie behind kings, and the fourth takes only a card that also lies behind a
  //   king. After that one move no card can move, in either game.
  bool rules_out_a_win() const;

  // Reduction persistent_gaps, exact.
  //
  // Claim. Choose some gaps that take a card. If moves into the other gaps, and into the gaps that
  //   those moves open, can never interfere with a move into a chosen gap, then only the moves into
  //   the chosen gaps need be tried.
  //
  // Needs. A redeal, if one is left, must wait until no card can move.
  //
  // Argument. A winning line ends this pass in a position in which no card can move. A chosen gap
  //   takes a card now, and goes on doing so until it is filled or a move interferes. So the line
  //   fills a chosen gap, and no move before the first such move interferes with it. That move can
  //   therefore be made first, in a line of the same length. This is a persistent set, in the words
  //   of Godefroid's partial-order methods.
  //
  // Example. One gap takes 5C. The only other that takes a card leads to moves of 9H and 4S, and
  //   then lies behind a king. Only 5C is tried.
  //
  // The `live` gaps are those that take a card that is awake. Returns one or two of them that meet
  // the claim, or else all of them.
  PlaceSet persistent_gaps(PlaceSet live) const;

 private:
  bool is_persistent(PlaceSet gaps) const;
  // Makes every move that these gaps lead to, and adds each card to the places that it gets to. It
  // stops and returns true if a `watched` card moves.
  bool moves_any(CardSet watched, PlaceSet gaps, CardsByPlace& cards) const;

  const Grid& grid_;
  const CardSet asleep_;
  const CardsByPlace lying_;
};

}  // namespace winnable::gaps
