// Which cards of a talon can show in a relaxed game, which knows which cards may have been taken,
// but not which of them were, nor in what order. A slot is a card's place in the talon, as a bit.
#pragma once

#include <bit>

namespace winnable {

// Returns every slot that can show once a real line has taken one or more cards, all of them in
// `taken`. It may return more. The caller must add the slots that show before the line takes any.
//
// A real card shows in one of three ways: it is the last one left; or the card after it has just
// been taken; or a whole number of draws leads to it, from a redeal or from a slot that has just
// been taken. The loop walks the talon with the set of all phases that such draws can be in. Bit n
// of `phases` says that n cards of an unfinished draw may have been counted. One redeal counts as
// any number of them.
template <typename Slots>
Slots slots_that_may_show(Slots slots, Slots taken, int cards_per_draw, bool may_redeal) {
  constexpr unsigned kBetweenDraws = 1;
  const unsigned all_phases = (1u << cards_per_draw) - 1;
  unsigned phases = may_redeal ? kBetweenDraws : 0;
  Slots shown = std::bit_floor(slots);
  Slots previous = 0;
  for (Slots rest = slots; rest; rest ^= previous) {
    const Slots slot = rest & (~rest + 1);
    const bool may_be_taken = taken & slot;
    // If the previous card is gone as well, it has added the one before it in the same way.
    if (may_be_taken) shown |= previous;
    if (phases == all_phases) return shown | rest;
    const unsigned if_counted = ((phases << 1) | (phases >> (cards_per_draw - 1))) & all_phases;
    if (if_counted & kBetweenDraws) shown |= slot;
    // A card that may be taken is still there, or is gone, or is where the draws start.
    phases = may_be_taken ? if_counted | phases | kBetweenDraws : if_counted;
    previous = slot;
  }
  return shown;
}

}  // namespace winnable
