// Which search takes a position, and with which reductions.
#pragma once

#include "search/reductions.hpp"

namespace winnable {

enum class SearchKind {
  kKlondike,
  kReserveAsStock,
  kCanfield,
  kFaceUp,
  kChains,
  kPairs,
  kYukon,
  kWaste,
  kGeneral
};

// The first search whose needs the game meets, and whose packed state can hold the position.
SearchKind choose_search(const Position& position, Reductions sound);

// Whether annealing takes the place of the general best-first search.
bool anneals(const Position& position, Reductions sound);

// What `winnable check` tells the author of a rule file. No search reads it.
struct SearchPlan {
  SearchKind kind;
  ReductionSet from_the_start;
  ReductionSet later;  // once the stock, the redeals or the choice of a direction are spent
};

SearchPlan plan_for(const Position& position);

}  // namespace winnable
