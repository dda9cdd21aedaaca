// Open-hand play: what each card is worth when all hands are seen.
#pragma once

#include <vector>

#include "support/budget.hpp"
#include "tricks/rules.hpp"

namespace winnable::tricks {

enum class Aim {
  kBestCard,   // the value of the best card
  kEachCard,   // the value of every card
  kLine,       // those, and a line of best play to the end
  kNarrowing,  // bounds for every card, the cheapest first, for when exact values are out of reach
};

// Bounds on our points from the current trick on, if the seat to play plays this card.
struct CardValue {
  Card card;
  int low, high;
};

struct Analysis {
  std::vector<CardValue> cards;  // all the legal ones
  std::vector<Card> line;        // empty unless it is complete
};

// What is proved stands in `analysis` even when the budget throws.
void analyse(const Rules& rules, const Deal& deal, Aim aim, Budget& budget, Analysis& analysis);

}  // namespace winnable::tricks
