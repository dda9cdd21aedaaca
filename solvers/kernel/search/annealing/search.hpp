// Reduction kAnnealing, win-only: simulated annealing, for games like Sir Tommy. Each card of the
// stock goes onto any of some piles, and from there only to a foundation.
//
// A plan says which pile each card goes to, and which place on which foundation it will take. Its
// cost is how often a card must be pulled out from under others to play the plan to its end. A plan
// that costs nothing is a win. The search changes a plan a little at a time, and keeps a change for
// the worse only now and then. Unlike a search move by move, it sees at once what an early choice
// does to the end of the game.
//
// Needs. kGoalIsAllCards and kCardsMoveWhereTheyFit, and what `applies_to` asks for.
#pragma once

#include <array>
#include <optional>
#include <random>
#include <vector>

#include "search/outcome.hpp"
#include "support/budget.hpp"
#include "support/small_list.hpp"

namespace winnable::annealing {

constexpr int kMostCards = 64;

bool applies_to(const Position& position);

class Search {
 public:
  Search(const Position& start, std::uint64_t seed, Budget& budget);

  // Tries `plans` more plans. It never proves a loss.
  std::optional<Outcome> run(std::uint64_t plans);

 private:
  // The cards in play are numbered in the order in which they come to their piles.
  using Number = std::uint8_t;

  struct Plan {
    std::array<Pile, kMostCards> pile_of;
    std::array<std::array<Number, kRanks>, kMostFoundations> card_at;  // [foundation][step]
  };
  struct Place {
    int foundation, step;
  };

  bool assign_places();
  void change(Plan& plan);
  template <typename OnArrival, typename OnPlay>
  int play(const Plan& plan, OnArrival on_arrival, OnPlay on_play) const;
  int cost_of(const Plan& plan) const;
  std::optional<Line> line_of(const Plan& plan) const;
  int random_below(std::size_t limit) { return static_cast<int>(random_() % limit); }

  const Position start_;
  Budget& budget_;
  std::mt19937 random_;
  SmallList<Card, kMostCards> cards_;
  int cards_in_piles_ = 0;  // at the start
  // For each foundation, the cards that could take each of its remaining places.
  std::vector<SmallList<CardSet, kRanks>> steps_;
  std::vector<Place> places_;
  Plan plan_{};
  std::optional<int> cost_;  // none if there is no plan at all
  std::uint64_t plans_tried_ = 0;
};

}  // namespace winnable::annealing
