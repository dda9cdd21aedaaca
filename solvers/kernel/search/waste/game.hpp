// Reduction kWasteSearch, exact: the state and the steps of games such as Addition, in which every
// card comes from the waste and goes straight to a foundation.
//
// Claim. A position is the set of cards that are left, the heights of the foundations, and the
//   time: the pass and the cursor. What loses at one time loses at any later one. So the next card
//   to be played is played when it first shows.
//
// Needs. kOnlyRemovals, kGoalIsAllCards, kNoReturns and kNoCells. All cards in play must be in a
//   talon that is drawn singly in a limited number of passes, and each foundation must be numbered
//   and have one fixed series of cards or ranks to take (can_pack).
//
// Argument. No move changes the order of the talon, so the cards that are left and the cursor tell
//   what the waste and the stock hold. Nothing forbids a draw or a redeal, and they lead from the
//   earlier position to the later one, so a win of the later is a win of the earlier. To play a
//   card a pass later than it first shows leaves the cursor between the same two cards, with fewer
//   passes left. That is such a later position.
//
// Example. In Addition, with `stock: KC QD KH KS KD | foundations: JC JD TH 9S`, KC may go to f2
//   after one draw. It is not tried there again after five draws, a redeal and a draw.
#pragma once

#include "model/position.hpp"

namespace winnable::waste {

// An item is a card of the first position's talon, by its number in that talon.
using ItemSet = std::uint64_t;
// The items that are left, and above them four bits for each foundation's height.
using State = std::uint64_t;
// The item that was drawn last, plus the number of items for each redeal that was made.
using Time = int;

struct Step {
  int item, foundation;
};

class Game {
 public:
  static bool can_pack(const Position& position);
  explicit Game(const Position& start);

  int items() const { return items_; }
  int foundations() const { return static_cast<int>(series_.size()); }
  State start() const { return all_items(); }
  State goal() const { return goal_; }
  Time first_time() const { return std::max<Time>(std::ssize(position_.waste()) - 1, 0); }
  // One past the last time. More redeals than there are cards would be of no use.
  Time end_of_time() const { return items_ * (std::min(position_.redeals(), items_) + 1); }

  ItemSet left(State state) const { return state & all_items(); }
  ItemSet waste(State state, Time time) const { return left(state) & up_to_card(time % items_); }
  // The items that the foundation takes next, and those that it could have taken last.
  ItemSet next_on(int foundation, State state) const {
    return series_[foundation][height(foundation, state) + 1];
  }
  ItemSet last_on(int foundation, State state) const {
    return series_[foundation][height(foundation, state)];
  }

  State after(State state, Step step) const { return state + change_by(step); }
  State before(State state, Step step) const { return state - change_by(step); }
  Step step_between(State earlier, State later) const {
    const State heights = (later >> items_) - (earlier >> items_);
    return {lowest(left(earlier ^ later)), lowest(heights) / kBitsPerHeight};
  }

  // The real moves of a series of steps from the start, each made as early as it can be.
  Line line_of(std::span<const Step> steps) const;

 private:
  static constexpr int kBitsPerHeight = 4, kHeights = 1 << kBitsPerHeight;

  ItemSet all_items() const { return only(items_) - 1; }
  int shift_of(int foundation) const { return items_ + kBitsPerHeight * foundation; }
  int height(int foundation, State state) const {
    return (state >> shift_of(foundation)) % kHeights;
  }
  State change_by(Step step) const { return only(shift_of(step.foundation)) - only(step.item); }

  const Position& position_;
  const int items_;
  // For each foundation, the items that would take it to each height. Heights start from 0.
  std::vector<std::array<ItemSet, kHeights + 1>> series_;
  State goal_ = 0;
};

}  // namespace winnable::waste
