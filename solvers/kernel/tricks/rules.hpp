// A trick game as data, and a position of it as the caller gives it.
#pragma once

#include <array>
#include <vector>

#include "tricks/cards.hpp"

namespace winnable::tricks {

constexpr int kMostSeats = 10;
// Only the top ranks of a suit may be worth points.
constexpr int kCountingRanks = 5;

// The search is about one side, "ours". All the other seats combine against it.
struct Rules {
  int seats = 0;
  unsigned our_seats = 0;  // a bit for each
  Cards trumps = 0;        // a whole suit, or nothing
  bool must_trump = false;
  // Whether the holder of the ace of trumps may play any card.
  bool ace_frees = false;
  int trick_points = 0;
  std::array<int, kCountingRanks> rank_points{};
  // The ranks that make a marriage among the cards that we win, and its points in each suit. A
  // marriage that we have already, or can no longer get, has none.
  Holding marriage_ranks = 0;
  std::array<int, kSuits> marriage_points{};

  bool is_ours(int seat) const { return our_seats >> seat & 1; }
};

struct Deal {
  std::vector<Cards> hands;  // with the cards of `trick` still in them
  int leader = 0;
  std::vector<Card> trick;
};

}  // namespace winnable::tricks
