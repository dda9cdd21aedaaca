// Reduction kLooseParents, loss-only.
//
// Cards are alike if they take the same children: twins in alternating colours, and the cards of
// one rank in any suit. Most positions of such a game differ only in which of them carries which
// run. Call some cards loose, and give one key to all positions that differ only in which loose
// card carries which run. To make up for that, let the run on a loose card hop to an alike loose
// card that is uncovered, however long it is, if the first card then moves. Here a run is built
// cards with no card as dealt above them.
//
// Claim. If a search with hops expands one position for each key that it meets, and meets no win,
//   the position is lost.
//
// Needs. kFaceUpTraits and kParentsAreAlike.
//
// Argument. Take two positions with one key. Of any alike loose cards, the same ones lie under a
//   card that is as dealt, and equally many are uncovered. So a move of the first position can be
//   shadowed in the second. If it builds on a loose card, the shadow builds on an alike one that is
//   uncovered. If it picks up a loose card that carries a run in the second position, some alike
//   one is uncovered there, and the run first hops to it. Afterwards the keys are equal again.
//
//   A chain of kUseAtOnce is shadowed move by move. Its move to a space may uncover different loose
//   cards in the two positions, so successors.hpp lets the chain use any alike one. The forced
//   moves keep the keys equal too: all that is built on a safe card is safe and can be played
//   (kSafeMoves), so no run keeps a safe card from its foundation.
//
//   By induction, the search meets the key of every position that the search of the real game
//   would meet. A won position shares its key with no other.
//
//   A hop is real if the run can be moved card by card, by way of free cells and spaces. A win
//   whose hops are all real is a win of the real game. After any other, refinement.hpp tries again
//   with fewer loose cards.
//
// Example. In King Albert with three columns, these differ only in the king on which QC lies:
//
//     t1: QD TD KH QC JD | t2: KC | t3: KD | foundations: JC 9D QH KS
//     t1: QD TD KH | t2: KC | t3: KD QC JD | foundations: JC 9D QH KS
//
//   The second is won, starting with KH to its foundation. The first has no move, but is won by the
//   hop of QC and JD to KD. That hop is not real, so the red kings cease to be loose, and the next
//   search proves the loss.
#pragma once

#include "search/face_up/state.hpp"

namespace winnable::face_up {

class LooseParents {
 public:
  // With no loose cards, the game is the real one.
  LooseParents(const Deal& deal, CardSet cards) : deal_(&deal), cards_(cards) {
    CardSet have_loose_parent = 0;
    for (Place number = 0; number < deal.parents_per_card(); ++number) {
      children_[number] = deal.children(number, cards);
      const CardSet first_time = children_[number] & ~have_loose_parent;
      if (number & 1) first_low_bit_ |= first_time;
      if (number & 2) first_high_bit_ |= first_time;
      have_loose_parent |= first_time;
    }
  }

  const Deal& deal() const { return *deal_; }
  CardSet cards() const { return cards_; }

  // A card that is alike to no other loose one is not loose in effect, so it is left out as well.
  LooseParents without(Card card) const {
    const CardSet rest = cards_ & ~only(card);
    const CardSet alike_rest = rest & alike(only(card));
    return {*deal_, count(alike_rest) == 1 ? rest & ~alike_rest : rest};
  }

  // These cards, and the loose cards that are alike to a loose one of them.
  CardSet with_alike(CardSet cards) const { return cards | (cards_ & alike(cards & cards_)); }

  // The cards that are built on a loose one.
  CardSet built_on_loose(const State& state) const {
    CardSet cards = 0;
    for (Place number = 0; number < kSuits; ++number) {
      cards |= state.on_parent(number) & children_[number];
    }
    return cards;
  }

  // In the key, a card that is built on any of its loose parents is built on the first of them.
  Key key(State state) const {
    if (!cards_) return state.key();
    const CardSet merged = built_on_loose(state);
    state.low_bit = (state.low_bit & ~merged) | (first_low_bit_ & merged);
    state.high_bit = (state.high_bit & ~merged) | (first_high_bit_ & merged);
    return state.key();
  }

  // The uncovered cards that are worth building on. Of alike loose cards it keeps only one, since
  // any of them would give the same key. A card that is still as dealt is the last choice, because
  // it has yet to move.
  CardSet targets(const State& state) const {
    const CardSet uncovered = state.uncovered & cards_;
    const CardSet preferred = uncovered & state.placed();
    return (state.uncovered & ~cards_) | one_of_each(preferred | (uncovered & ~alike(preferred)));
  }

  // The hop that uncovers this card. There must be one.
  PackedMove hop_from(const State& state, Card card) const {
    const Card child = lowest(deal_->built_on(state, only(card)));
    const Card target = lowest(targets(state) & with_alike(only(card)));
    return {child, Deal::parent_number(child, target)};
  }

 private:
  // These cards, and all that are alike to one of them.
  CardSet alike(CardSet cards) const {
    const CardSet pairs = either_twin(cards);
    return deal_->parents_per_card() == kSuits ? pairs | other_colour(pairs) : pairs;
  }

  // Of the cards that are alike, keeps the lowest.
  CardSet one_of_each(CardSet cards) const {
    constexpr CardSet kSecondTwins = 0xAAAAAAAAAAAAAAAA, kSecondPairs = 0xCCCCCCCCCCCCCCCC;
    CardSet later = twins(cards) & kSecondTwins;
    if (deal_->parents_per_card() == kSuits) {
      later |= other_colour(either_twin(cards)) & kSecondPairs;
    }
    return cards & ~later;
  }

  const Deal* deal_;
  CardSet cards_;
  std::array<CardSet, kSuits> children_{};  // the cards whose parent of each number is loose
  CardSet first_low_bit_ = 0, first_high_bit_ = 0;  // the number of each card's first loose parent
};

}  // namespace winnable::face_up
