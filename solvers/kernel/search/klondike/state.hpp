// The positions of the Klondike search. Read this file first, and then commitments.hpp.
//
// A column is a stack with a run on it. The stack is the face-down cards and the first face-up one,
// which is its head. The cards on the head are built cards. A king at the bottom of a column never
// needs to move to another, so once it is face up it counts as built, and the column has no stack.
// To release a card is to take it from its stack or from the talon, which happens only once.
//
// Part of reduction kCommitments, exact: counting parents.
//
// Claim. It does not matter which built card lies on which parent, so a State does not record it.
// Say that a pair of twins has room if fewer of its cards are built than it has face-up parents,
// and that kings have room if fewer are built than there are columns without a stack. A head, a
// card that shows or the top of a foundation can be built exactly when its pair has room. A face-up
// card can be uncovered exactly when the pair of its children has room.
//
// Needs. kOnePack, kBuildsInAlternatingColours, kRunsAreBuilt, kBuiltRunsMove, kKingsFillSpaces,
// kMovesBetweenColumns, kNoCells, kMovesAreUnconditional, kNoAutomaticMoves, kColumnsAreAlike.
//
// Argument. Only the cards of a pair can lie on its two parents, and each built card of the pair
// lies on one. So a pair has room exactly when one of its parents is uncovered. A head can go there
// with its run, whose cards keep their parents. If we want the other parent uncovered, its child
// can move across with its run, which leaves the State as it is. The same holds for kings and
// spaces. So the State decides which moves can change it, and what they change it to.
//
// Example.
//
//   t1: <KH> <KD> <JH> KS QH | t2: KC | foundations: QC QD TH QS
//
// The red queens have one built card and two parents. So KS counts as uncovered, and the search
// plays it in one move. Only when the win is written out does QH first move to KC.
#pragma once

#include <array>

#include "model/foundations.hpp"
#include "model/position.hpp"
#include "search/klondike/talon.hpp"
#include "search/reductions.hpp"

namespace winnable::klondike {

enum class Verdict { kWon, kLost, kUnfinished };

struct State {
  CardSet foundations, built, heads;
  std::uint64_t stack_lengths;  // one digit for each stack, in mixed radix
  Slots talon, waste;           // the waste is the part of the talon before the cursor
  std::int8_t king_columns;     // the columns without a stack: spaces, and those of built kings
  std::int8_t redeals;          // how many are left; always 1 if they are free

  CardSet face_up() const { return built | heads; }
  Slots stock() const { return talon & ~waste; }
  // With only runs left, a card of the lowest rank in play is uncovered and can be played.
  bool won() const { return !heads && !talon; }

  void play_to_foundations(CardSet cards) {
    foundations |= cards;
    built &= ~cards;
  }
  void return_to_tableau(CardSet cards) {
    foundations &= ~cards;
    built |= cards;
  }
};

constexpr int count_of_rank(CardSet cards, int rank) {
  // Hexadecimal digit n, from the right, is the number of bits that are set in n.
  constexpr std::uint64_t kBitCounts = 0x4332322132212110;
  const CardSet four_bits = (cards >> (kSuits * (rank - 1))) & 0xF;
  return static_cast<int>((kBitCounts >> (4 * four_bits)) & 0xF);
}

// What a search is after: a win, or less (goal_search.hpp).
struct Goal {
  CardSet played = 0;  // on the foundations, all at one time
  CardSet released = 0;
  int home = 0;  // how many cards are on the foundations at that time, at least

  bool is_met(CardSet played_cards, CardSet released_cards) const {
    if ((played & ~played_cards) || (released & ~released_cards)) return false;
    return home == 0 || count(played_cards) >= home;
  }
  int plays_left(CardSet foundations) const {
    const int named = count(played & ~foundations);
    return home == 0 ? named : std::max(named, home - count(foundations));
  }
  // Whether it might be met if no other cards were ever released.
  bool may_be_met_with(CardSet cards) const {
    return !(played & ~cards) && is_met(playable_in_turn(0, cards), cards);
  }
};

// The goal of the position's rules, which must have one pack and standard foundations.
Goal goal_of(const Position& position);

// Deal::key fits in this many bits. The transposition table keeps the redeals in the other five.
constexpr int kKeyBits = 59;

// All that stays the same during a search.
struct Deal {
  // Whether the position can be written as a State, and its keys fit.
  static bool can_pack(const Position& position);
  Deal(const Position& position, Reductions reductions);

  // The pairs of which one more card could be built.
  CardSet with_room(CardSet parents, CardSet built, int king_columns) const {
    const bool has_space = count_of_rank(built, ranks) < king_columns;
    return pairs_with_fewer(built, to_children(parents)) | (has_space ? kings : 0) | free_pairs;
  }
  CardSet with_room(const State& state) const {
    return with_room(state.face_up(), state.built, state.king_columns);
  }

  // The pairs of which more cards are built than there are parents, or columns, for.
  CardSet overfull(CardSet parents, CardSet built, int king_columns) const {
    const bool too_many_kings = count_of_rank(built, ranks) > king_columns;
    const CardSet without_parents = pairs_with_fewer(to_children(parents), built) & ~kings;
    return (without_parents | (too_many_kings ? kings : 0)) & ~free_pairs;
  }

  // The cards that compete with these for room: their twins, and for a king all kings.
  CardSet rivals(CardSet cards) const { return twins(cards) | ((cards & kings) ? kings : 0); }

  // The face-up cards that are uncovered, or would be once their child had moved to their twin.
  CardSet uncovered(const State& state) const {
    return state.face_up() & (to_parents(with_room(state)) | kAces);
  }

  CardSet safe(CardSet foundations) const {
    return reductions.use(kSafeMoves) ? safe_on_foundations(foundations, returns) : 0;
  }

  // The talon cards whose order counts, and the others.
  Slots in_order(const State& state) const { return state.talon & ~reserve; }
  CardSet in_reserve(const State& state) const { return cards_in(state.talon & reserve); }

  CardSet cards_in(Slots slots) const {
    return cards_by_byte[0][byte_of(slots, 0)] | cards_by_byte[1][byte_of(slots, 1)] |
           cards_by_byte[2][byte_of(slots, 2)] | cards_by_byte[3][byte_of(slots, 3)];
  }
  // The talon cards that show in the rest of this pass, and those that show after a redeal.
  Slots this_pass(const State& state) const {
    return last_slot(state.waste & ~reserve) | draw_table->shown(state.stock() & ~reserve);
  }
  Slots next_pass(const State& state) const {
    return state.redeals ? draw_table->shown(in_order(state)) : 0;
  }

  // Takes a head or a talon card from where it was dealt, and counts it as built.
  void release(State& state, Card card) const {
    state.built |= only(card);
    if (slot[card]) {
      state.talon ^= slot[card];
      if (!(slot[card] & reserve)) state.waste = state.talon & slots_before(slot[card]);
      return;
    }
    const CardSet new_head = card_under[card] & ~bottom_kings;
    state.stack_lengths -= length_unit[card];
    state.heads ^= only(card) | new_head;
    state.built |= card_under[card] & bottom_kings;
    if (!new_head) ++state.king_columns;
  }

  // The stacks, the talon and the foundations. Every other card is built, so the key tells apart
  // any two states that differ in more than the cursor and the redeals.
  std::uint64_t key(const State& state) const {
    const std::uint64_t unreleased = (state.stack_lengths << slot_count) | state.talon;
    return (unreleased << kHeightsBits) | pack_heights(state.foundations);
  }

  Reductions reductions;
  int ranks, cards_per_draw, slot_count;
  bool returns, free_redeals;
  CardSet pack, kings;
  Goal goal;
  CardSet bottom_kings = 0;  // the kings at the bottom of a column
  CardSet bottoms = 0;       // the bottom cards of the stacks
  // Both are empty in the deal as it is read. An easier game has more (easing.hpp).
  CardSet free_pairs = 0;  // the cards that always have room
  Slots reserve = 0;       // the talon cards that can be taken at any time
  const DrawTable* draw_table;

  // For each card of a stack:
  std::array<CardSet, kCards> card_under{};  // empty for the bottom card
  std::array<CardSet, kCards> cards_over{};  // all of them, up to the first head
  std::array<std::uint8_t, kCards> column{};
  std::array<std::uint8_t, kCards> count_under{};
  std::array<std::uint64_t, kCards> length_unit{};  // what it adds to State::stack_lengths

  std::array<Slots, kCards> slot{};  // empty for a card that does not start in the talon
  std::array<std::array<CardSet, 256>, kSlotBytes> cards_by_byte;
  State start{};
};

}  // namespace winnable::klondike
