// The rules of a building game, as far as the search needs them.
#pragma once

#include "cards.hpp"

namespace winnable {

constexpr int kMostDraw = 7;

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

  constexpr bool builds(Card card, Card seat) const {
    const int step = rank_of(seat) - rank_of(card);
    if (step != 1 && !(either_way && step == -1)) return false;
    return in_suit ? suit_of(card) == suit_of(seat) : colour_of(card) != colour_of(seat);
  }

  constexpr bool fills_space(Card card) const { return !kings_only || rank_of(card) == ranks; }
};

}  // namespace winnable
