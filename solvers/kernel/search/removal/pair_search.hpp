// The searches of games in which cards leave in pairs. pair_game.hpp says what they need.
#pragma once

#include "search/general/shortest.hpp"
#include "search/outcome.hpp"
#include "search/reductions.hpp"
#include "support/budget.hpp"

namespace winnable::removal {

Outcome solve_pairs(const Position& position, Reductions reductions, Budget& budget);

// Whether some line removes all of these cards. Each reduction of the search follows any line with
// one that removes at least the same cards, so it keeps this goal as it does a win.
bool can_clear_pairs(const Position& position, CardSet cards, Budget& budget);

// As general::shorten, with no greed: the first line that it finds is a shortest one.
void shorten_pairs(const Position& position, int known_length, Budget& budget,
                   general::Shortening& found);

}  // namespace winnable::removal
