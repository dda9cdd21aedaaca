// The moves of an open game.
//
// Reduction kUseAtOnce, exact: a reserve card that comes to the tableau, and a card that takes the
// last space, hold their place until they are used. So such a move can wait until just before the
// first move that uses it, and the two are made as one. A reserve card is used by building on it. A
// move to a space is used by building on that card, or by playing or building on what it uncovers.
// Only the last space counts, since one move can be the first use of two spaces.
#pragma once

#include "position.hpp"

namespace winnable::open {

struct Step {
  Card card;
  Place to;
};

// The steps from a position to a child, but for the forced ones at the end.
struct Trail {
  Step last;
  const Trail* before;
};

template <typename Visit>
class Children {
 public:
  Children(const Deal& deal, Visit visit) : deal_(deal), visit_(visit) {}

  void of(const Position& p) { extend(p, deal_.spaces(p) > 0, {}, nullptr); }

 private:
  // What the steps so far have left unused.
  struct Unused {
    CardSet reserve_card = 0;  // the next step must build on it
    CardSet by_space = 0;      // some step must play or build on one of these
  };

  void extend(const Position& p, bool has_space, Unused unused, const Trail* trail) {
    const CardSet reserve = deal_.reserve(p), playable = p.tops | reserve;
    const CardSet waiting = deal_.use_at_once() ? reserve : 0;
    CardSet movers = playable;
    if (deal_.rules().returns) movers |= home_tops(p.home) & ~deal_.safe(p.home);

    const bool last_space = has_space && deal_.use_at_once() && deal_.spaces(p) == 1;
    for (Card card : Each{has_space ? movers & deal_.space_fillers() & ~p.floor() : 0}) {
      const Trail step{{card, kFloor}, trail};
      const Position next = after(p, step.last);
      if (only(card) & waiting) {
        extend(next, false, {.reserve_card = only(card)}, &step);
      } else if (last_space) {
        const CardSet uncovered = (next.tops & ~p.tops) | predecessors(only(card) & p.home);
        extend(next, false, {.by_space = only(card) | uncovered}, &step);
      } else {
        visit_(next, &step);
      }
    }

    const CardSet seats = unused.reserve_card ? unused.reserve_card : p.tops;
    const CardSet users = unused.by_space ? unused.by_space & movers : movers;
    for (Place seat : {kFirstSeat, kSecondSeat}) {
      const CardSet builders = movers & deal_.loads(seat, unused.by_space);
      for (Card card : Each{(builders | users | waiting) & deal_.loads(seat, seats)}) {
        const Trail step{{card, seat}, trail};
        const Position next = after(p, step.last);
        if (only(card) & waiting) {
          extend(next, false, {only(card), only(card) & builders ? 0 : unused.by_space}, &step);
        } else {
          visit_(next, &step);
        }
      }
    }

    for (Card card : Each{unused.reserve_card ? 0 : users & playable & next_home(p.home)}) {
      const Trail step{{card, kHome}, trail};
      visit_(after(p, step.last), &step);
    }
  }

  Position after(Position p, Step step) const {
    deal_.move(p, step.card, step.to);
    return p;
  }

  const Deal& deal_;
  Visit visit_;
};

}  // namespace winnable::open
