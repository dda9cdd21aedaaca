// What the beam's features cost. They only order it, so no choice can make a verdict wrong.
#pragma once

#include <optional>

#include "model/position.hpp"
#include "support/named_weights.hpp"

namespace winnable::beam {

struct Weights {
  int move;          // each move of the line so far
  int card_in_play;  // each card that has yet to leave play
  int reserve_card;  // each card of the reserve
  int cell_card;     // each card in a cell

  // Links in the columns. An unbuilt card lies on a card that is not its parent, or on one that is
  // face down. A weight that says "more" adds to the one that it names.
  int built_outside_run;  // a link to a parent that does not take the card along
  int unbuilt_card;       // each unbuilt card
  int over_lower;         // more for an unbuilt card that lies on a lower rank
  int over_lower_gap;     // more for such a card, per four ranks between the two
  int column_in_use;      // a link to the table
  int low_bottom_card;    // more for that link, per four ranks that its card is below a king
  int high_bottom_card;   // more for that link, per four ranks of its card
  int low_top_card;       // per four ranks that a column's top card is below a king
  int face_down_card;     // each face-down card
  int coming_link;        // sixteenths of the links that the next deal to the columns would make

  // Only where cards move singly.
  int suit_blocker;      // each card of a column that lies above a lower one of its suit
  int blocker_gap;       // per four ranks that a card is higher than the lowest under it
  int possible_blocker;  // a card that is a suit blocker on only some of its foundations

  // The waste.
  int waste_card;          // each of its cards
  int low_waste_card;      // more, per four ranks that the card is below a king
  int waste_blocker_gap;   // more, per four ranks that it is higher than the lowest under it
  int waste_suit_blocker;  // more, if it lies above a lower card of its suit

  // These are not costs.
  int patience;        // the moves without a lower cost after which the beam draws
  int noise;           // the most that chance adds to a cost
  int family_share;    // a family's places in the beam, in sixteenths of the root of its width
  int head_start;      // the first search's nodes before any beam, in units of 64
  int complete_share;  // its nodes after that, for every 32 nodes of a beam
  int prover_share;    // the prover's nodes, for every 32 nodes of a beam
};

// Each starts with "beam.", since the complete search beside the beam has weights too.
extern const std::span<const WeightName<Weights>> kWeightNames;

// The weights that were fitted on the games that are most like this one.
Weights weights_for(const Position& position);

}  // namespace winnable::beam
