// Reduction kFaceUpLines, exact for lengths: the space of games such as FreeCell and King Albert,
// in which one pack lies face up and cards move singly.
//
// Claim. A position is given by where each card lies: at home, in a cell, on the table, on one of
//   its parents, or else where it lay at the start. The steps are all legal moves, but for those
//   that only change the order of the columns, each with the forced plays that follow it.
//
// Needs. kFaceUpTraits and kEarlyPlaysAreFree, of the game without any lesser goal. To count runs,
//   also kBuildsDown and kUsualSpaces, with which a run's size alone says whether it can move.
//
// Argument. A card that moves comes to one of the first four places. The order of the columns does
//   not matter (kColumnsAreAlike), so the state does not have it.
//
// Example. With `t1: 9S 5D | t2: | t3:` in FreeCell, 5D has two steps: to a cell and to the table.
#pragma once

#include "search/shortest/blockers.hpp"
#include "search/shortest/forced_plays.hpp"
#include "search/shortest/space.hpp"

namespace winnable::shortest {

class FaceUpSpace {
 public:
  // Where a card lies. The places from kOnParent on are its parents, from the lowest.
  enum Place : std::uint8_t { kHome, kAsDealt, kInCell, kOnTable, kOnParent };
  struct Step {
    Card card;
    Place to;
  };
  // A key has one word for each of the three bits of a Place.
  using Successor = SuccessorOf<3, Step>;
  using Key = Successor::Key;
  using Store = StateStore<3>;

  static bool can_pack(const Position& position, Task task);
  FaceUpSpace(const Position& position, Task task, Budget& budget);

  std::size_t key_words() const { return std::tuple_size_v<Key>; }
  Successor start();
  void expand(const Key& key, int limit, std::vector<Successor>& successors, Budget& budget);
  Line line_of(const std::vector<Step>& steps);

 private:
  struct State {
    Key places;
    CardSet tops;        // of the columns
    CardSet blockers;    // of each group that blocks, the lowest card that does
    CardSet in_place;    // as Blockers::moves_for_cycles wants them
    CardSet over_lower;  // the cards that lie above any of a lower rank

    CardSet home(CardSet pack) const { return pack & ~(places[0] | places[1] | places[2]); }
    CardSet as_dealt() const { return places[0] & ~(places[1] | places[2]); }
    CardSet in_cells() const { return places[1] & ~(places[0] | places[2]); }
    CardSet on_table() const { return places[0] & places[1] & ~places[2]; }
    CardSet on_parents() const { return places[2]; }
    Place place_of(Card card) const;
    void set_place(Card card, Place place);
  };

  // A column, as far as a card that comes to lie on it is concerned.
  struct Column {
    CardSet cards = 0;
    CardSet top_group = 0;
  };

  CardSet under(const State& state, Card card) const;
  Place place_on(Card card, Card parent) const;
  State unpack(const Key& key);
  void put_on(State& state, Column& column, Card card) const;
  void take(State& state, Card card) const;
  State after(State state, Step step) const;
  int make_forced_plays(State& state, std::vector<Step>* steps) const;
  Successor successor(State state, Step step, int moves);
  int estimate(const State& state, int needed) const;

  const Position& position_;
  const Rules& rules_;
  const klondike::Goal goal_;
  const ForcedPlays forced_;
  const bool counts_runs_, gives_estimates_;
  const CardSet reserve_;
  Blockers blockers_;
  Key first_places_{};
  std::array<CardSet, kCards> parents_{};
  std::array<std::array<CardSet, 8>, kCards> under_{};  // by the card's place
  // Of the state that was unpacked last: what lies on each card, and the column of each top card.
  std::array<Card, kCards> above_;
  std::array<Column, kCards> column_of_;
};

}  // namespace winnable::shortest
