// Cards, and sets of them as 52-bit masks.
//
// Two cards of the same rank and colour are twins, and form a pair. In alternating colours twins
// have the same two parents (the cards that they may be built on) and the same two children.
//
// The four cards of a rank take four adjacent bits, and the colours change places at every rank:
//
//   bit    0 1   2 3     4 5   6 7     8 9   10 11    ...
//   rank    aces          twos          threes
//   suit   0 1   2 3     2 3   0 1     0 1   2  3
//
// So twins are neighbours, and the parents of a pair are the pair four bits higher.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace winnable {

using Card = std::uint8_t;
using CardSet = std::uint64_t;

constexpr int kSuits = 4;  // 0 and 1 are black, 2 and 3 red
constexpr int kRanks = 13;
constexpr int kCards = kSuits * kRanks;
constexpr CardSet kAces = 0xF;
// Stands for a card that the player has not seen. Only the positions of fair/ have it. It is the
// last code of a rank above the king's. A foundation that ignores suits shows the last code of its
// top card's rank, and so leaves this one as it is.
constexpr Card kUnseen = kCards + kSuits - 1;

constexpr int rank_of(Card card) { return card / kSuits + 1; }
constexpr int colour_of(Card card) {
  const int is_second_pair = (card >> 1) & 1;
  const int is_even_rank = (card >> 2) & 1;
  return is_second_pair ^ is_even_rank;
}
constexpr int suit_of(Card card) { return 2 * colour_of(card) + (card & 1); }
constexpr Card make_card(int rank, int suit) {
  const int bit_in_rank = rank % 2 == 0 ? suit ^ 2 : suit;
  return static_cast<Card>(kSuits * (rank - 1) + bit_in_rank);
}

constexpr CardSet only(Card card) { return CardSet{1} << card; }
constexpr CardSet up_to_rank(int rank) { return (CardSet{1} << (kSuits * rank)) - 1; }
constexpr CardSet of_rank(int rank) { return kAces << (kSuits * (rank - 1)); }
constexpr CardSet of_suit(int suit) {
  constexpr CardSet kEveryOtherRank = 0x0101010101010101;
  const CardSet odd_ranks = kEveryOtherRank << make_card(1, suit);
  const CardSet even_ranks = kEveryOtherRank << make_card(2, suit);
  return (odd_ranks | even_ranks) & up_to_rank(kRanks);
}
constexpr std::array<CardSet, kSuits> kSuitSets{of_suit(0), of_suit(1), of_suit(2), of_suit(3)};

// The set must not be empty.
constexpr Card lowest(CardSet cards) { return static_cast<Card>(std::countr_zero(cards)); }
constexpr Card highest(CardSet cards) { return static_cast<Card>(63 - std::countl_zero(cards)); }

// Not std::popcount, which is a library call on processors that may lack the instruction.
constexpr int count(CardSet cards) {
  const CardSet by_pair = cards - ((cards >> 1) & 0x5555555555555555);
  const CardSet by_rank = (by_pair & 0x3333333333333333) + ((by_pair >> 2) & 0x3333333333333333);
  const CardSet by_byte = (by_rank + (by_rank >> 4)) & 0x0F0F0F0F0F0F0F0F;
  return static_cast<int>((by_byte * 0x0101010101010101) >> 56);  // the top byte gets the sum
}

// Replaces each card by its twin.
constexpr CardSet twins(CardSet cards) {
  constexpr CardSet kFirstTwins = 0x5555555555555555;
  return ((cards & kFirstTwins) << 1) | ((cards >> 1) & kFirstTwins);
}
// Replaces each card by one of the same rank and the other colour.
constexpr CardSet other_colour(CardSet cards) {
  constexpr CardSet kFirstPairs = 0x3333333333333333;
  return ((cards & kFirstPairs) << 2) | ((cards >> 2) & kFirstPairs);
}
// The whole pairs of which the set holds at least one card, and those of which it holds both.
constexpr CardSet either_twin(CardSet cards) { return cards | twins(cards); }
constexpr CardSet both_twins(CardSet cards) { return cards & twins(cards); }

// The pairs that have fewer cards in `few` than in `many`.
constexpr CardSet pairs_with_fewer(CardSet few, CardSet many) {
  const CardSet none_against_some = either_twin(many) & ~either_twin(few);
  const CardSet not_both_against_both = both_twins(many) & ~both_twins(few);
  return none_against_some | not_both_against_both;
}

// Replace each card by one of its two parents, or children, in alternating colours. Twins go to
// twins, so a whole pair gives both of its parents, or children.
constexpr CardSet to_parents(CardSet cards) { return cards << kSuits; }
constexpr CardSet to_children(CardSet cards) { return cards >> kSuits; }

// Replace each card by its neighbour in suit.
constexpr CardSet next_in_suit(CardSet cards) { return to_parents(other_colour(cards)); }
constexpr CardSet previous_in_suit(CardSet cards) { return to_children(other_colour(cards)); }

// A card and all cards with lower bits, which include all cards of lower rank.
constexpr CardSet up_to_card(Card card) { return 2 * only(card) - 1; }

// A card and all lower, or higher, cards of its suit.
constexpr CardSet suit_up_to(Card card) { return kSuitSets[suit_of(card)] & up_to_card(card); }
constexpr CardSet suit_from(Card card) { return kSuitSets[suit_of(card)] & ~(only(card) - 1); }

// Makes a set a range: `for (Card card : Each{cards})`, lowest first.
struct Each {
  CardSet rest;
  constexpr Each begin() const { return *this; }
  constexpr Each end() const { return {0}; }
  constexpr Card operator*() const { return lowest(rest); }
  constexpr void operator++() { rest &= rest - 1; }
  constexpr bool operator==(const Each&) const = default;
};

}  // namespace winnable
