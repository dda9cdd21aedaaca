// The foundations of one pack, as the set of all cards that lie on them.
#pragma once

#include "model/cards.hpp"

namespace winnable {

constexpr CardSet next_on_foundations(CardSet foundations) {
  return (next_in_suit(foundations) | kAces) & ~foundations;
}
constexpr CardSet foundation_tops(CardSet foundations) {
  return foundations & ~previous_in_suit(foundations);
}

// The cards of `available` that the foundations would take, one after another.
constexpr CardSet playable_in_turn(CardSet foundations, CardSet available) {
  CardSet playable = 0;
  for (CardSet suit : kSuitSets) {
    const CardSet missing = suit & ~(foundations | available);
    const CardSet below_first_missing = (missing - 1) & ~missing;
    playable |= suit & below_first_missing;
  }
  return playable & ~foundations;
}

constexpr int kBitsPerHeight = 4;
constexpr int kHeightsBits = kSuits * kBitsPerHeight;

// The heights of the four foundations as one number, with suit 0 in the highest bits.
constexpr std::uint64_t pack_heights(CardSet foundations) {
  std::uint64_t heights = 0;
  for (CardSet suit : kSuitSets) {
    // Shifted by a rank, so that bit 0 can stand for an empty foundation.
    const CardSet shifted = ((foundations & suit) << kSuits) | 1;
    heights = (heights << kBitsPerHeight) | (highest(shifted) / kSuits);
  }
  return heights;
}

constexpr CardSet unpack_heights(std::uint64_t heights) {
  CardSet foundations = 0;
  for (int suit = kSuits - 1; suit >= 0; --suit) {
    const auto height = static_cast<int>(heights % (1 << kBitsPerHeight));
    foundations |= kSuitSets[suit] & up_to_rank(height);
    heights >>= kBitsPerHeight;
  }
  return foundations;
}

// Reduction kSafeMoves, exact, in alternating colours: the cards that are safe. The Klondike and
// face-up searches use this form, and their own traits include all that it needs. So does the
// Canfield search, whose refills are argued in search/general/safe_moves.cpp.
//
// Claim. Call a card of rank r safe if both foundations of the other colour have reached r - 2 and
// both of its own colour r - 3. Without returns, also call it safe if both of the other colour have
// reached r - 1. No win is lost by playing a safe card from the tableau to its foundation at once,
// nor by never returning one. (Blake and Gent, JAIR 85: Theorem 1 and Corollary 3.)
//
// Needs. kOnePack, kStandardFoundations, kGoalIsAllCards, kBuildsInAlternatingColours,
// kRunsAreBuilt, kMovesAreUnconditional, kNoAutomaticMoves.
//
// Argument. Let S hold the card, the safe cards that are on the foundations, their children, the
// children of those, and so on. By the two bounds, the card that comes before any card of S in its
// suit is safe and on its foundation already. So every card of S can be played at any time.
//
// Take a winning line, and shadow it: make the same moves, with one change. A card of S that the
// line moves, or moves within a run, goes to its foundation if it is not there yet, and stays
// there. Whatever lies on it is in S too, and goes first. The moves of all other cards stay legal.
// They are never built on a card of S, since S holds all children of its cards. They are covered by
// no more cards than in the line. The foundations are at least as high, and no card of S lies above
// them there. Each card leaves the stock when it does in the line, so the draws are the same. So
// the shadow wins too.
//
// In the case without returns both children are on the foundations for good, so the line builds
// nothing on the card, and the same shadow works with S as that card alone.
//
// Example. With no returns:
//
//   t1: <KH> <KC> <JH> QH | t2: KS | t3: <KD> <QD> <QC> JD | foundations: JC TD TH QS
//
// JD and KS can both be played. JD is safe, and so in turn are QC, QD and KD. KS is not, since the
// red jacks are in play, and playing it loses: QH must move onto it to free JH.
constexpr CardSet safe_on_foundations(CardSet foundations, bool returns) {
  const CardSet played_pairs = both_twins(foundations);
  // Two steps to the parents keep the colour, and three change it.
  const CardSet two_ranks_up = to_parents(to_parents(other_colour(played_pairs)));
  const CardSet other_colour_is_within_two = two_ranks_up | up_to_rank(2);
  const CardSet own_colour_is_within_three = to_parents(two_ranks_up) | up_to_rank(3);
  const CardSet safe = other_colour_is_within_two & own_colour_is_within_three;
  const CardSet children_are_played = to_parents(played_pairs);
  return returns ? safe : safe | children_are_played;
}

}  // namespace winnable
