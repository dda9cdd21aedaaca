// Simulated players, version 2, for games like Spider, which those of version 1 hardly ever win.
//
// A planner sees every card, and keeps a few lines in mind at once, as a player does who takes
// moves back. This folder is frozen for the same reason as players_v1/, and sees a game only
// through that one's view.hpp. So it shares no code with the solver's beam, which is free to
// change.
#pragma once

#include "difficulty/players_v1/skill_levels.hpp"

namespace winnable::planners {

// Whether the game has two packs, and suits that leave from on top of other cards.
bool take_on(const Position& position);

// As players::try_players.
std::optional<players::Trial> try_planners(const Position& position, int fewest, int most,
                                           Budget& budget);

}  // namespace winnable::planners
