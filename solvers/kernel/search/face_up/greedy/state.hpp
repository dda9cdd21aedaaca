// The positions of the greedy search. Unlike those of the complete search they keep the columns
// apart, so that a move's effect on the heuristic can be read off the two columns that it joins.
#pragma once

#include "search/face_up/state.hpp"

namespace winnable::face_up::greedy {

// A state is copied for every node, so it has room for no more columns than usual games have.
constexpr int kMostGreedyColumns = 10;
// What a column's bottom card lies on.
constexpr Card kFloor = kCards;

// A column in one word: its top run, and the card that the run lies on. That card and those below
// it are buried. They have not moved since the start, so the Game knows what they are.
class Column {
 public:
  Column() = default;
  constexpr Column(Card under, CardSet run) : word_(std::uint64_t{under} << kCards | run) {}

  // It is empty only in a space. The game builds down, so its lowest card is the top one.
  CardSet run() const { return word_ & up_to_rank(kRanks); }
  Card under() const { return static_cast<Card>(word_ >> kCards); }
  std::uint64_t word() const { return word_; }

  // As a set, which is empty for a space.
  CardSet top() const { return run() & ~(run() - 1); }
  // A card of the run, and those that lie on it.
  CardSet run_from(Card card) const { return word_ & up_to_card(card); }
  Column with(CardSet built) const { return {under(), run() | built}; }

 private:
  std::uint64_t word_;
};

// The run must not be empty.
inline int length_of(CardSet run) { return rank_of(highest(run)) - rank_of(lowest(run)) + 1; }

struct State {
  std::array<Column, kMostGreedyColumns> columns;
  CardSet foundations, cells;
  CardSet tops;                      // of the columns
  std::array<Pile, kCards> pile_of;  // for each card in play
  int free_cells;

  // A card that can be picked up, and those that move with it.
  CardSet run_from(Card card) const {
    return pile_of[card] == kCell ? only(card) : columns[pile_of[card]].run_from(card);
  }
  // The cards that can go to the foundations now.
  CardSet playable() const { return next_on_foundations(foundations) & (tops | cells); }
};

// What the columns of a state come to, all together.
struct Overview {
  CardSet runs = 0;         // the cards of the top runs
  CardSet first_cards = 0;  // of those runs
  CardSet bottoms = 0;      // the first cards that lie on the floor
  CardSet under_runs = 0;   // what the runs lie on, which may be the floor
  CardSet buildable = 0;    // the cards that fit on a top card, wherever they are
  int spaces = 0;
  Pile first_space = 0;
};

// All that stays the same during a search.
class Game {
 public:
  Game(const Position& position, const Deal& deal) : deal_(deal), columns_(position.columns()) {
    start_.foundations = position.on_foundations();
    start_.cells = set_of(position.cells());
    start_.free_cells = position.rules().cells - count(start_.cells);
    for (Card card : position.cells()) start_.pile_of[card] = kCell;
    uncovered_[kFloor] = {kFloor, 0};
    for (Pile index = 0; index < columns_; ++index) {
      Card under = kFloor;
      for (Card card : position.column(index)) {
        const bool is_built = under != kFloor && position.rules().builds(card, under);
        uncovered_[card] =
            is_built ? uncovered_[under].with(only(card)) : Column(under, only(card));
        start_.pile_of[card] = index;
        under = card;
      }
      start_.columns[index] = uncovered_[under];
      start_.tops |= uncovered_[under].top();
    }
  }

  const Deal& deal() const { return deal_; }
  const State& start() const { return start_; }
  int columns() const { return columns_; }

  // What is left of a column when these cards of its run have gone.
  Column without(Column column, CardSet cards) const {
    const CardSet rest = column.run() & ~cards;
    return rest ? Column(column.under(), rest) : uncovered_[column.under()];
  }

  // The card takes along those that lie on it, to a column or to a cell each.
  void play(State& state, Move move) const {
    const CardSet cards = state.run_from(move.card);
    if (move.from == kCell) {
      state.cells &= ~cards;
      ++state.free_cells;
    } else {
      Column& source = state.columns[move.from];
      source = without(source, cards);
      state.tops = (state.tops & ~cards) | source.top();
    }

    if (move.to == kFoundation) {
      state.foundations |= cards;
      return;
    }
    for (Card card : Each{cards}) state.pile_of[card] = move.to;
    if (move.to == kCell) {
      state.cells |= cards;
      state.free_cells -= length_of(cards);
    } else {
      Column& target = state.columns[move.to];
      state.tops &= ~target.run();
      target = target.with(cards);
      state.tops |= target.top();
    }
  }

  Overview overview_of(const State& state) const {
    Overview overview;
    for (Pile index = 0; index < columns_; ++index) {
      const Column column = state.columns[index];
      if (!column.run()) {
        if (overview.spaces++ == 0) overview.first_space = index;
        continue;
      }
      const CardSet first_card = only(highest(column.run()));
      overview.runs |= column.run();
      overview.first_cards |= first_card;
      overview.bottoms |= column.under() == kFloor ? first_card : 0;
      overview.under_runs |= only(column.under());
    }
    for (Place number = 0; number < deal_.parents_per_card(); ++number) {
      overview.buildable |= deal_.children(number, state.tops);
    }
    return overview;
  }

  // Plays safe cards to the foundations while there are any, and calls `on_move` with each move.
  template <typename OnMove>
  void play_safe_cards(State& state, OnMove on_move) const {
    while (const CardSet cards = state.playable() & deal_.safe(state.foundations)) {
      const Move move{state.pile_of[lowest(cards)], kFoundation, lowest(cards)};
      play(state, move);
      on_move(move);
    }
  }

 private:
  const Deal& deal_;
  int columns_;
  // For each card, and the floor: its column at the start, without the cards that lay on it.
  std::array<Column, kCards + 1> uncovered_{};
  State start_{};
};

}  // namespace winnable::face_up::greedy
