// Reduction kSafeMoves, exact, as the general search uses it. model/foundations.hpp has a shorter
// argument for one pack in alternating colours.
//
// Claim. If a position can be won, it can still be won after a safe card has gone to its
//   foundation, and without that card ever coming back. So the search tries no other move beside
//   it.
//
// Needs. kGoalIsMonotone, kRemovalIsMonotone and kRunsAreBuilt, and for each kind of safe card the
//   facts that its function names.
//
// Argument. Each function below picks some "spare" cards, the safe card among them, such that
//     (1) whatever may be built on a spare card is spare, and
//     (2) a spare card that is still in play fits a foundation whenever it is moved.
//   Take a winning line, and shadow it from the position in which the safe card has gone. When the
//   line moves a spare card, the shadow sends it to its foundation instead, or does nothing if it
//   is there already. What that card carries is built on it (kRunsAreBuilt), so it is spare by (1),
//   and goes first, from the top down. When the line makes any other move, the shadow makes the
//   same. Each pile of the shadow is thus the line's pile without some spare cards. So a card that
//   the line picks up can be picked up in the shadow, and a space or a free cell is one there too.
//   The parent that the line builds it on is there as well, since by (1) the parent of a card that
//   is not spare is not spare. No other rule misses the cards that have gone (kRemovalIsMonotone).
//   When the line meets the goal, so does the shadow, which has no more cards in play
//   (kGoalIsMonotone).
//
//   One rule with kRemovalIsMonotone does let the piles differ: that the reserve refills an emptied
//   column. traits.cpp allows it only with the traits that are named here.
//   - A refill comes early when the shadow empties a column in which the line still has spare
//     cards. The column then holds the reserve's card for later. If the line plays that card from
//     the reserve, the shadow plays it from the column (kMovesBetweenColumns,
//     kMovesAreUnconditional). If the line gets it as a refill, the shadow takes the two columns
//     for each other (kColumnsAreAlike).
//   - A refill is missed when the line moves a spare card to a space and off it again, since the
//     shadow leaves that space empty. The shadow then moves the card there (kAnyCardFillsSpaces).
//
// Example. In Klondike, the foundations show 2C 2S AD 2H, and 3H is free. It is safe: the cards
//   that could be built on it are 2C and 2S, and those on them are AD and AH. All four have gone.
//   With AS in place of 2S it is still safe, since 2S fits its foundation whenever it would be
//   built on 3H. With no spade on the foundations it is not: 2S may need it as a parent, to uncover
//   AS.
//
// Where any pile may be picked up, as in Yukon, kRunsAreBuilt fails and so does the claim. A spare
// card may then carry others off, and the shadow cannot follow.
#include "search/general/safe_moves.hpp"

#include "model/foundations.hpp"
#include "search/reductions.hpp"

namespace winnable::general {
namespace {

// With one pack that is built in suit, every card that fits a foundation is safe. Here the spare
// cards are those of its suit that the shadow has on the foundation, and the next one, which fits
// there. So the set grows as the line goes on. That gives (2). The argument uses (1) only for a
// parent that the shadow has removed. A card that is built on such a parent is its neighbour in
// suit, so it is either on the foundation too or is that next one.
bool is_safe_in_suit(const Position& position, Card card) {
  if (!position.has(kOnePack)) return false;
  // A run that rises would carry cards that do not fit yet.
  if (position.has(kBuildsInSuit)) {
    return position.has(kStandardFoundations) &&
           (position.has(kSingleCardsMove) || position.has(kBuildsDown));
  }
  // Where building wraps, a suit's last card may be built on its first. So the first is not safe,
  // and must not be able to come back.
  return rank_of(card) > 1 && position.has(kBuildsOnSuitNeighbours | kSingleCardsMove |
                                           kFoundationsGoRoundSuits | kNoReturns);
}

// The spare cards are the card, its children, their children and so on. That gives (1), and for (2)
// each must be on its foundation or next to go there.
//
// Without returns, a card that is on its foundation is never a parent again, so its children need
// not be looked at. With returns, the line may want a card back that lies under a spare one in the
// shadow's foundation. So all lower cards of a spare card's suit count as spare too. They are on
// the foundations, which gives (2). In the usual ways of building, their children are in turn lower
// cards of the suits of spare cards, which keeps (1). That is Theorem 1 of Blake and Gent.
bool has_only_spare_descendants(const Position& position, Card card) {
  const bool has_returns = !position.has(kNoReturns);
  if (!position.has(kStandardFoundations)) return false;
  if (has_returns && !position.has(kUsualBuilding) && !position.has(kNoBuilding)) return false;
  const CardSet gone = position.on_foundations();
  const CardSet gone_or_next = gone | next_on_foundations(gone);
  CardSet settled = has_returns ? 0 : gone;
  for (CardSet spare = only(card); spare; spare = position.rules().children(spare) & ~settled) {
    if (spare & ~gone_or_next) return false;
    settled |= spare;
  }
  return true;
}

}  // namespace

bool is_safe(const Position& position, Card card) {
  if (!Reductions{}.use<kSafeMoves>(position)) return false;
  return is_safe_in_suit(position, card) || has_only_spare_descendants(position, card);
}

bool is_forced(const Position& position, Move move) {
  // Taking a card from the waste changes which cards later draws of several will show.
  if (move.from == kWaste && position.rules().cards_per_draw() > 1) return false;
  return move.to == kFoundation && is_safe(position, move.card);
}

}  // namespace winnable::general
