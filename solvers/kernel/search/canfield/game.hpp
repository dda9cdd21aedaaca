// Reduction kCanfieldSearch, exact: a search that counts parents, for games in which every column
// is a run and a reserve pile refills them.
//
// Claim. It does not matter which card lies on which parent, so a State does not record it. While
//   the reserve lasts, it records which cards are at the bottom of the columns. After that it does
//   not even record those, and the fewest columns that could hold the runs count as in use.
//
// Needs. kCanfieldTraits, and a position that `Game::can_pack`.
//
// Argument. Say that a pair of twins has room if fewer of its cards are built than it has parents
//   in the tableau. As in klondike/state.hpp, a pair has room exactly when one of its parents is
//   uncovered, and a card can be uncovered exactly when its children have room. A run that moves
//   from one parent to another empties no column, and so brings no refill. While the reserve lasts
//   there is no space, and a bottom card that leaves is replaced by the reserve's top card.
//
//   Once the reserve is gone, a move between columns can always be taken back, since any card fills
//   the space that it leaves. So every bottom card that has room can go onto a parent at no cost. A
//   pair then has as many bottom cards left as it has more cards than parents in the tableau. If
//   those bottom cards are fewer than the columns, there is a space, so any card has room and any
//   card can be uncovered. Otherwise no arrangement of the same cards has a space or a bottom card
//   with room, and the counts are the real ones. A draw can wait until the card that it shows is
//   taken (kDrawsCommute).
//
// Example. With no reserve, and with `t1: KC QD | t2: JS | stock: JD TS KD QS KS`, the state holds
//   only that three cards are in the tableau. Only KC has no parent, so a column counts as empty,
//   and a king has room. JS goes onto QD only when the win is written out.
#pragma once

#include <array>

#include "model/foundations.hpp"
#include "search/expand_plan.hpp"

namespace winnable::canfield {

// A set of places in the talon. Each card keeps the slot that it has at the start.
using Slots = std::uint64_t;
constexpr Slots first_slots(std::size_t count) { return (Slots{1} << count) - 1; }

using Key = std::array<std::uint64_t, 2>;

struct State {
  CardSet foundations, tableau;
  CardSet bottoms;  // empty once the reserve is
  Slots talon;
  int reserve_size;

  bool won() const { return !tableau && !talon && reserve_size == 0; }
};

class Game {
 public:
  static constexpr int kMostSlots = 42;

  // Redeals must be free, and each column must be one face-up run. While the reserve has cards, no
  // column may be empty.
  static bool can_pack(const Position& position);
  explicit Game(const Position& position);

  const State& start() const { return start_; }
  Slots first_waste() const { return first_waste_; }

  Card card_in(int slot) const { return talon_[slot]; }
  int cards_per_draw() const { return cards_per_draw_; }
  CardSet reserve_top(const State& state) const { return reserve_tops_[state.reserve_size]; }

  // The cards that could be put on a parent or into a space.
  CardSet with_room(const State& state) const;

  // The cards of the tableau and the reserve that could go to their foundations.
  CardSet playable(const State& state, CardSet room) const {
    const CardSet uncovered = state.tableau & (to_parents(room) | kAces);
    return (uncovered | reserve_top(state)) & next_on_foundations(state.foundations);
  }

  // The slots that draws and redeals could show, from this waste.
  Slots shown(Slots talon, Slots waste) const;

  // The state after the move and any refill that it brings. The move must not build a card that
  // lies on a parent already.
  State after(State state, PlannedMove move) const;

  // Every other card is in the tableau, so this tells any two states apart.
  static Key key(const State& state) {
    const std::uint64_t counts =
        (std::uint64_t(state.reserve_size) << kHeightsBits) | pack_heights(state.foundations);
    return {(counts << kMostSlots) | state.talon, state.bottoms};
  }

 private:
  int columns_, cards_per_draw_;
  State start_{};
  Slots first_waste_;
  std::array<Card, kMostSlots> talon_{};
  std::array<Slots, kCards> slot_of_{};             // empty for a card of another pile
  std::array<CardSet, kCards + 1> reserve_tops_{};  // by the reserve's size
};

}  // namespace winnable::canfield
