// How good a view looks to a player who knows nothing of the game but its rules.
#pragma once

#include "fair/view.hpp"

namespace winnable::fair {

// Higher is better. Only differences count, and they are on about the scale of log-odds.
float rule_of_thumb(const View& view);

// About what a move between two columns adds to that.
float gain_of(const Position& position, Move move);

}  // namespace winnable::fair
