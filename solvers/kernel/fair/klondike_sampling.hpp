// Advice for Klondike's shape with free redeals. The player soon knows the stock, and the game is
// about the order in which to take its cards. A search sees further into that than a value
// function.
//
// The unseen cards are dealt at random many times, and each commitment is played out on the same
// samples. A solver that sees a sample's cards would make every move look good. So a sample is
// searched in a player's order (search/klondike/players_order.hpp), and its win counts for less
// with each move of a head that the search had to undo. A player who has seen the card beneath
// cannot do that.
#pragma once

#include "fair/advice.hpp"
#include "fair/view.hpp"
#include "support/budget.hpp"

namespace winnable::fair {

bool klondike_sampling_applies_to(const View& view);

// The plan goes up to the next commitment or unseen card, and is empty if no sample is won. About
// `effort` samples are played out, over all the moves that are compared. If the budget throws,
// `advice` has the best plan so far.
void advise_by_klondike_sampling(const View& view, int effort, Budget& budget, Advice& advice);

}  // namespace winnable::fair
