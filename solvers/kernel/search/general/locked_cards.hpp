// Reduction kLockedCards, loss-only, where each foundation frees a card when it is full.
//
// Claim. A play is left out if the foundations could then not be filled one after another, each
//   with cards of its own that are in play or that an earlier one has freed.
// Needs. kGoalIsAllCards and kCardsMoveWhereTheyFit, and kNoReturns.
// Argument. A win frees every locked card, so it fills all foundations that lock one, in some
//   order. Each takes the cards that it still lacks. Those cards must be free before it is full, so
//   none of them is locked by that foundation, or by one that is filled later.
// Example. In Ladies Head over Heels, f1 locks a 9H, and f1 and f2 both show 8H. The other 9H is
//   not tried on f2, since f1 would wait for ever for the card that it locks.
#pragma once

#include "model/position.hpp"

namespace winnable::general {

bool strands_a_locked_card(const Position& position, Move move);

}  // namespace winnable::general
