#include "search/canfield/dead_end.hpp"

#include "search/slots_that_may_show.hpp"

namespace winnable::canfield {
namespace {

// All that might happen before the reserve is gone.
class Reach {
 public:
  Reach(const Game& game, const State& state, Slots shown)
      : game_(game), state_(state), built_(state.tableau & ~state.bottoms) {
    show(shown);
  }

  bool uses_up_reserve() {
    while (state_.reserve_size > 0) {
      const bool has_grown = place_cards();
      if (!pass_reserve_card() && !has_grown && !show_more_of_talon()) return false;
    }
    return true;
  }

 private:
  // Each of these three says whether it has found anything new.
  bool place_cards() {
    const State before = state_;
    const CardSet room =
        pairs_with_fewer(built_ & ~state_.foundations, to_children(state_.tableau));
    const CardSet uncovered = state_.tableau & (to_parents(room) | kAces);
    at_hand_ |= game_.reserve_top(state_);
    state_.foundations |= playable_in_turn(state_.foundations, uncovered | at_hand_);
    state_.tableau |= at_hand_ & room;
    with_place_ = room | state_.foundations;

    if (const CardSet leaving = state_.bottoms & with_place_) {
      state_.bottoms ^= leaving;
      empty_columns_ += count(leaving);
      has_refilled_ = true;
    }
    if (has_refilled_) state_.tableau |= from_reserve_;
    return state_.foundations != before.foundations || state_.tableau != before.tableau;
  }

  // A card that has no place can leave the reserve only as a refill. It then keeps its column until
  // it has one.
  bool pass_reserve_card() {
    const CardSet top = game_.reserve_top(state_);
    if (!(top & with_place_)) {
      if (empty_columns_ == 0) return false;
      --empty_columns_;
      state_.bottoms |= top;
    }
    from_reserve_ |= top;
    --state_.reserve_size;
    return true;
  }

  bool show_more_of_talon() {
    for (int slot : Each{shown_ & ~taken_}) {
      if (with_place_ & only(game_.card_in(slot))) taken_ |= Slots{1} << slot;
    }
    return taken_ && show(slots_that_may_show(state_.talon, taken_, game_.cards_per_draw(), true));
  }

  bool show(Slots slots) {
    const Slots fresh = slots & ~shown_;
    for (int slot : Each{fresh}) at_hand_ |= only(game_.card_in(slot));
    shown_ |= fresh;
    return fresh != 0;
  }

  const Game& game_;
  State state_;  // its tableau and foundations have all cards that might have been there
  const CardSet built_;
  CardSet at_hand_ = 0, from_reserve_ = 0, with_place_ = 0;
  Slots shown_ = 0, taken_ = 0;
  int empty_columns_ = 0;
  bool has_refilled_ = false;
};

}  // namespace

bool is_dead_end(const Game& game, const State& state, Slots shown) {
  return !Reach(game, state, shown).uses_up_reserve();
}

}  // namespace winnable::canfield
