// Reduction kLazyCells, exact: the search of chains.hpp for games with cells, such as Worm Hole.
//
// Claim. A card need go to a cell only just before a card under it is played. Of the cards that are
//   left, the cells then hold those that lay over a card that has been played, and those that were
//   in a cell at the start. So a shape still tells the whole position, and the claim of chains.hpp
//   holds, apart from what it says of the length of a win.
//
// Needs. kOnlyRemovals, kOneSuitlessFoundation, kNoBuilding and kNothingFillsSpaces, and no grid.
//
// Argument. A card in a cell can go only to the foundation. Take a winning line, and put each move
//   to a cell off until a card under that card is played. If the card itself is played first, the
//   move is dropped: those that lay on it have gone, or go to cells just before. At any time the
//   cells hold only cards that they held in the old line, so there is room.
//
// Example. In Worm Hole with three fans:
//
//     t1: 5C 7D | t2: 6H | t3: 8S | foundations: 4S
//
//   Only 5C fits, so 7D goes to the cell and 5C is played. 6H and 8S are never tried in the cell.
#pragma once

#include "search/removal/places.hpp"

namespace winnable::removal {

class LazyCells {
 public:
  LazyCells(const Places& places, int cells) : places_(places), cells_(cells) {
    // A place is covered only by later ones.
    for (int place = count(places.all()) - 1; place >= 0; --place) {
      for (int upper : Each{places.covers(place)}) over_[place] |= only(upper) | over_[upper];
    }
  }

  bool exist() const { return cells_ > 0; }

  // What the cells hold just before the card of this place is played.
  PlaceSet held_before(int place, PlaceSet left, PlaceSet held) const {
    return held | (over_[place] & left);
  }

  // The candidates that can be uncovered, because the cells have room for all cards over them.
  PlaceSet within_reach(PlaceSet candidates, PlaceSet left, PlaceSet held) const {
    PlaceSet places = 0;
    for (int place : Each{candidates & left}) {
      if (count(held_before(place, left, held)) <= cells_) places |= only(place);
    }
    return places;
  }

  // Adds the moves that play the card of this place, the last first.
  void add_moves(int place, PlaceSet left, PlaceSet held, Line& line) const {
    const Pile source = held & only(place) ? kCell : places_.pile(place);
    line.push_back({source, kFoundation, places_.card(place)});
    for (int upper : Each{over_[place] & left & ~held}) {
      line.push_back({places_.pile(upper), kCell, places_.card(upper)});
    }
  }

 private:
  const Places& places_;
  const int cells_;
  std::array<PlaceSet, kMostPlaces> over_{};
};

}  // namespace winnable::removal
