#include "explain/goals.hpp"

#include "search/klondike/applies.hpp"
#include "search/klondike/goal_search.hpp"
#include "search/removal/pair_game.hpp"
#include "search/removal/pair_search.hpp"
#include "support/require.hpp"

namespace winnable::explain {
namespace {

bool is_game_of_pairs(const Position& position) {
  return position.has(kPairTraits) && removal::PairGame::can_pack(position);
}

}  // namespace

bool has_goal_search(const Position& position) {
  return klondike::applies_to(position) || is_game_of_pairs(position);
}

bool can_clear(const Position& position, CardSet cards, Budget& budget) {
  require(has_goal_search(position), "no search can aim at cards of this position");
  if (is_game_of_pairs(position)) return removal::can_clear_pairs(position, cards, budget);
  return klondike::can_reach(position, {.played = cards}, budget);
}

}  // namespace winnable::explain
