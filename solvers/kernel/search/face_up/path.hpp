// From the states on the way to a win, back to a player's moves.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "search/face_up/loose_parents.hpp"

namespace winnable::face_up {

// A path starts with the state after the first forced moves. Each later state is a successor of the
// one before it.
using Path = std::vector<State>;

// What a search that ran to its end has found, in a game that may have loose parents.
struct Ending {
  std::optional<Path> win;
};

// A loose card whose run would have had to hop, with too little room to do so.
struct StuckCard {
  Card card;
};

// The moves on the real piles, unless the path needs a hop that is not real.
std::variant<Line, StuckCard> follow(const Path& path, const Position& start,
                                     const LooseParents& loose);

}  // namespace winnable::face_up
