#include "search/gaps/reach.hpp"

namespace winnable::gaps {

Reach::Reach(const Grid& grid, CardSet asleep)
    : grid_(grid), asleep_(asleep), lying_(grid.cards_by_place()) {}

bool Reach::rules_out_a_win() const {
  CardsByPlace cards = lying_;
  moves_any(0, grid_.gaps(), cards);
  CardSet kings = 0;
  for (Place start : Each{kStarts}) {
    CardSet ends = cards[start] & grid_.twos_for(start);
    for (int column = 1; column < grid_.ranks(); ++column) {
      ends = (ends << 1) & cards[start + column];
    }
    if (!ends) return true;
    kings |= ends;
  }
  return kings != grid_.kings();
}

PlaceSet Reach::persistent_gaps(PlaceSet live) const {
  if (count(live) <= 1) return live;
  for (Place gap : Each{live}) {
    if (is_persistent(only(gap))) return only(gap);
  }
  if (count(live) == 2) return live;
  for (Place second : Each{live}) {
    for (Place first : Each{live & (only(second) - 1)}) {
      const PlaceSet pair = only(first) | only(second);
      if (is_persistent(pair)) return pair;
    }
  }
  return live;
}

bool Reach::is_persistent(PlaceSet gaps) const {
  CardSet taken = 0;
  for (Place gap : Each{gaps}) taken |= grid_.cards_for(gap);
  CardsByPlace cards = lying_;
  return !moves_any(interfering(grid_, taken, gaps), grid_.gaps() & ~gaps, cards);
}

// Most of the search's time is spent here. It goes in rounds, since the gaps of one round do not
// wait for each other's results, and so a processor fills them side by side.
bool Reach::moves_any(CardSet watched, PlaceSet gaps, CardsByPlace& cards) const {
  const CardSet low_cards = grid_.has_fixed_suits() ? 0 : kTwos | kThrees;
  const CardSet kings = grid_.kings();
  CardSet asleep = asleep_, moved = 0;
  PlaceSet touched = 0, waiting = gaps;
  while (waiting) {
    CardSet moving = 0;
    PlaceSet filled = 0, vacated = 0;
    const auto fill = [&](Place gap, CardSet fitting) {
      const CardSet awake = fitting & ~asleep;
      cards[gap] |= awake;
      moving |= awake;
      filled |= PlaceSet{awake != 0} << gap;
    };
    for (Place gap : Each{waiting & kStarts}) fill(gap, grid_.twos_for(gap));
    for (Place gap : Each{waiting & ~kStarts}) {
      const CardSet successors = (cards[gap - 1] & ~kings) << 1;
      fill(gap, successors & ~cards[gap]);
    }
    if (moving & watched) return true;

    // A card that moves again leaves a place that it filled, which is a gap here already.
    for (Card card : Each{moving & ~moved}) vacated |= only(grid_.place_of(card));
    moved |= moving;
    gaps |= vacated;
    touched |= filled | vacated;
    waiting = vacated | (gaps & (filled << 1));
    if (waiting) continue;

    const CardSet waking = interfering(grid_, moved, touched) | (moved & low_cards ? low_cards : 0);
    if (asleep & waking) waiting = gaps;
    asleep &= ~waking;
  }
  return false;
}

}  // namespace winnable::gaps
