// The heuristic of the greedy search. It says what a move will cost without making the move.
#pragma once

#include <algorithm>

#include "search/face_up/greedy/state.hpp"
#include "support/named_weights.hpp"

namespace winnable::face_up::greedy {

// What each feature costs. ../heuristic.hpp says what blockers, wanted cards and crowds are.
struct Weights {
  int move;   // each move of one card so far, unless to a foundation
  int crowd;  // each doubling of the number of nodes that had the same buried cards

  int card_in_play;      // each card that is not on a foundation
  int buried_run;        // each run of buried cards, which may be a single card
  int buried_blocker;    // each buried card that lies above one of lower rank
  int run_blocker;       // each card of a top run that lies above a buried one of lower rank
  int card_over_wanted;  // each card that lies above a wanted one that is buried
  int cell_card;         // each card in a cell
  int missing_room;      // each by which the free cells and spaces are fewer than three

  // These look one move ahead. They count for the move at hand, and not for those after it.
  int splits_run;        // a cost, if a part of the run stays behind
  int uncovers_wanted;   // a gain, if the card that is uncovered is a wanted one
  int uncovers_movable;  // a gain, if it could be built on another column
};

extern const Weights kWeights;
extern const std::span<const WeightName<Weights>> kWeightNames;

class Heuristic {
 public:
  Heuristic(const Position& start, const Game& game, const Weights& weights);

  // What the way to a state adds to its cost. ../heuristic.hpp says why the size is squared.
  int of_history(int moves, std::uint64_t crowd_size) const {
    const auto half_doublings = static_cast<int>(std::bit_width(crowd_size * crowd_size));
    return weights_.move * moves + weights_.crowd * half_doublings / 2;
  }

  class Estimates;

 private:
  // What is known of a buried card together with those below it.
  struct Buried {
    int cost = 0;
    int height = 0;
    int lowest_rank = kRanks;
  };

  const Game& game_;
  Weights weights_;
  std::array<Buried, kCards + 1> buried_{};  // by card, and last the floor
};

// The costs of the states that the moves from one state lead to. They leave out the safe moves that
// may follow, and any change in which cards are wanted.
class Heuristic::Estimates {
 public:
  Estimates(const Heuristic& heuristic, const State& state, const Overview& overview)
      : heuristic_(heuristic),
        weights_(heuristic.weights_),
        state_(state),
        wanted_(next_on_foundations(state.foundations) & heuristic.game_.deal().pack()),
        buildable_(overview.buildable),
        room_(state.free_cells + overview.spaces) {
    const Deal& deal = heuristic.game_.deal();
    cost_ = weights_.card_in_play * count(deal.pack() & ~state.foundations) +
            weights_.cell_card * (deal.rules().cells - state.free_cells);
    // Each wanted card charges for its whole column, so the cards up to it are taken off again.
    for (Card card : Each{wanted_ & ~overview.runs & ~state.cells}) {
      cost_per_card_[state.pile_of[card]] += weights_.card_over_wanted;
      cost_ -= weights_.card_over_wanted * heuristic.buried_[card].height;
    }
    for (Pile index = 0; index < heuristic.game_.columns(); ++index) {
      column_costs_[index] = cost_of(state.columns[index], index);
      cost_ += column_costs_[index];
    }
  }

  // `cards` are those that move.
  int after(Move move, CardSet cards) const {
    int cost = cost_;
    int room = room_;
    if (move.from == kCell) {
      cost -= weights_.cell_card;
      ++room;
    } else {
      const Column source = state_.columns[move.from];
      const Column rest = heuristic_.game_.without(source, cards);
      cost += cost_of(rest, move.from) - column_costs_[move.from];
      room += rest.run() == 0;
      cost += weights_.splits_run * (cards != source.run());
      cost -= weights_.uncovers_wanted * ((rest.top() & wanted_) != 0);
      cost -= weights_.uncovers_movable * ((rest.top() & buildable_) != 0);
    }

    if (move.to == kFoundation) {
      cost -= weights_.card_in_play;
    } else if (move.to == kCell) {
      cost += weights_.cell_card * length_of(cards);
      room -= length_of(cards);
    } else {
      const Column target = state_.columns[move.to];
      cost += cost_of(target.with(cards), move.to) - column_costs_[move.to];
      room -= target.run() == 0;
    }
    return cost + weights_.missing_room * std::max(kEnoughRoom - room, 0);
  }

 private:
  static constexpr int kEnoughRoom = 3;

  int cost_of(Column column, Pile index) const {
    if (!column.run()) return 0;
    const Buried& buried = heuristic_.buried_[column.under()];
    const int length = length_of(column.run());
    const int blockers = std::clamp(rank_of(highest(column.run())) - buried.lowest_rank, 0, length);
    return buried.cost + weights_.run_blocker * blockers +
           cost_per_card_[index] * (buried.height + length);
  }

  const Heuristic& heuristic_;
  const Weights& weights_;
  const State& state_;
  CardSet wanted_, buildable_;
  int room_;
  int cost_;  // of the state, but for its missing room
  std::array<int, kMostGreedyColumns> cost_per_card_{}, column_costs_;
};

}  // namespace winnable::face_up::greedy
