// The heuristic of the face-up search: a rough distance from the win. It only orders the search, so
// no choice of weights can make a verdict wrong.
#pragma once

#include <algorithm>

#include "search/face_up/state.hpp"
#include "support/named_weights.hpp"

namespace winnable::face_up {

// What each feature of a position costs. A blocker is a card that is still as dealt, above one of
// lower rank. A wanted card is one that a foundation takes next.
//
// A crowd is all the states met so far that have the same cards as dealt in their columns, and
// equally many spaces. A position that looks good but is lost has a great many neighbours that look
// as good. They make a large crowd, which costs more, so the search soon turns to other positions.
struct Weights {
  int idle_move;  // each move that takes no card as dealt from a column (next_idle_penalty)
  int crowd;      // each doubling of the state's crowd

  int card_as_dealt;      // each card of a column that is still as dealt
  int low_card_as_dealt;  // each of them up to a five
  int blocker;            // each blocker
  int suit_blocker;       // each blocker that lies above a lower card of its own suit

  int card_in_play;       // each card that is not on a foundation
  int column_in_use;      // each column that is not empty
  int low_bottom_card;    // each bottom card up to a nine
  int cell_card;          // each card in a cell
  int reserve_card_used;  // each card that has gone from the reserve to a column
  int missing_room;       // each by which the free cells and spaces are fewer than three
  int card_over_wanted;   // each card that lies above a wanted one
  int card_on_blocker;    // each card of a run that is built on a blocker
};

extern const std::span<const WeightName<Weights>> kWeightNames;

// The weights that were fitted on the games that are most like this one.
Weights weights_for(const Position& position);

// Scales most weights by a factor from 0.4 to 1.67, so that a search goes another way.
Weights varied(Weights weights, std::uint64_t seed);

// A state's cost is the sum of the three parts, and of its idle penalty.
class Heuristic {
 public:
  Heuristic(const Position& start, const Deal& deal, const Weights& weights);

  const Weights& weights() const { return weights_; }

  // A move changes this part only by the cards that it releases.
  int of_cards_as_dealt(CardSet cards) const {
    int cost = 0;
    for (Card card : Each{cards}) cost += cost_as_dealt_[card];
    return cost;
  }

  // The square has two binary digits for each doubling, which makes the steps finer.
  int of_crowd(std::uint64_t size) const {
    return weights_.crowd * static_cast<int>(std::bit_width(size * size)) / 2;
  }

  int of_the_rest(const State& state) const {
    const CardSet in_play = deal_.pack() & ~state.foundations;
    const CardSet as_dealt = deal_.as_dealt_in_columns(state);
    const CardSet used_reserve = deal_.dealt_in_reserve() & in_play & state.placed();
    const int room = deal_.free_cells(state) + deal_.spaces(state);

    const CardSet wanted = next_on_foundations(state.foundations) & in_play;
    CardSet over_wanted = 0;
    for (Card card : Each{wanted}) over_wanted |= deal_.dealt_above(card);
    over_wanted &= as_dealt;
    over_wanted |= deal_.runs_built_on(state, over_wanted | wanted);
    const CardSet on_blockers = deal_.runs_built_on(state, as_dealt & dealt_over_lower_);

    return weights_.card_in_play * count(in_play) +
           weights_.column_in_use * count(state.bottoms()) +
           weights_.low_bottom_card * count(state.bottoms() & kLowBottomCards) +
           weights_.cell_card * count(state.cells()) +
           weights_.reserve_card_used * count(used_reserve) +
           weights_.missing_room * std::max(kEnoughRoom - room, 0) +
           weights_.card_over_wanted * count(over_wanted) +
           weights_.card_on_blocker * count(on_blockers);
  }

 private:
  static constexpr CardSet kLowBottomCards = up_to_rank(9);
  static constexpr CardSet kLowCards = up_to_rank(5);
  static constexpr int kEnoughRoom = 3;

  const Deal& deal_;
  Weights weights_;
  CardSet dealt_over_lower_ = 0;
  std::array<int, kCards> cost_as_dealt_{};
};

}  // namespace winnable::face_up
