// Which moves the planner tries. These are rules of good play, and not reductions: one that is
// wrong for some position costs a plan, and never a verdict. Whether a game is stuck does not rest
// on them.
#pragma once

#include <optional>

#include "model/position.hpp"

namespace winnable::fair {

// One of the legal moves that does no harm whatever the unseen cards are, if there is such a move.
std::optional<Move> safe_move(const Position& position, const MoveList& moves);

bool is_worth_trying(const Position& position, Move move);

// Whether draws hinder no other move, so that they need be made only on the way to a card.
bool draws_can_wait(const Position& position);
// Whether they can wait, and the stock comes round without limit.
bool has_free_redeals(const Position& position);
// Whether a look through the unseen stock, and a redeal, would leave everything as it is.
bool can_look_for_free(const Position& position);
bool takes_from_talon(const Position& position, Move move);

bool space_bars_draw(const Position& position);
// Whether so many suits have left that the columns cannot be filled for the next deal.
bool can_never_deal(const Position& position);

}  // namespace winnable::fair
