// The rules of a building game, as far as the search needs them.
#pragma once

#include "cards.hpp"

namespace winnable {

constexpr int kMostDraw = 7;
constexpr int kMostCells = 10;

struct Rules {
  int ranks = kRanks;
  int copies = 1;
  bool in_suit = false;     // else in alternating colours
  bool either_way = false;  // else only down
  bool groups = false;
  bool kings_only = false;  // in a space
  bool between_columns = true;
  bool returns = false;
  int draw = 1;
  int cells = 0;

  // The cards that may be built on any of the seats.
  constexpr CardSet loads(CardSet seats) const {
    if (in_suit) return predecessors(seats) | (either_way ? successors(seats) : 0);
    return either_twin(lane_down(seats) | (either_way ? lane_up(seats) : 0));
  }
  constexpr bool builds(Card card, Card seat) const { return loads(only(seat)) & only(card); }

  constexpr CardSet space_fillers() const { return kings_only ? of_rank(ranks) : ~CardSet{0}; }
};

}  // namespace winnable
