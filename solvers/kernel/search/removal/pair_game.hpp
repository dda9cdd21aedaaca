// Reduction kPairSearch, exact: the state and the steps of games such as Pyramid, in which cards
// leave in pairs. pair_search.cpp decides them, and shortest/pairs.hpp finds their shortest lines.
//
// Claim. A position is the set of cards that are left, the cursor of the talon, and the number of
//   redeals. Some shortest win, if there is any win, consists of the steps of `any_step`.
//
// Needs. kOnlyRemovals, kCardsLeaveInPairs, kNoBuilding, kNothingFillsSpaces, kNoCells and
//   kOnePack. Any talon must be drawn to a waste (can_pack).
//
// Argument. No card changes its place, and no draw changes the order of the talon, which gives the
//   first part. A step is some draws and redeals and then a removal. The steps leave out these
//   lines, each of which can be replaced by one that is no longer:
//   1. Draws before a removal of cards from the table alone. They can be put off until after it.
//   2. Any other step while a king is free on the table. A king is a card without partners. It must
//      go, and until then it only covers others.
//   3. A second redeal within one step, which shows nothing that the first did not.
//   4. With a draw of 1, a talon card that is paired with one on the table later than it could be.
//      Pairing it when it first shows leaves the cursor between the same two cards, in the same
//      pass or an earlier one.
//   5. With a draw of 1, and where the stock's top card may be used, the draw of a king. To remove
//      the king from the stock takes one move as well, and then it covers nothing in the waste.
//
// Example. With `row: 6C | row: -- -- | stock: 2D KH 7S JD`, one step is: draw 2D, remove KH, and
//   pair 7S with 6C. To draw 7S first and pair it from the waste is no step.
#pragma once

#include "search/removal/places.hpp"

namespace winnable::removal {

// The places of the table, and after them the cards of the talon in order.
using ItemSet = std::uint64_t;

struct PairState {
  ItemSet left;
  // As `left`, but with the first cards of each rank in the talon in place of those that it really
  // has. Positions that differ only in the suits and order of the talon thus have the same.
  ItemSet by_ranks;
  int cursor;  // the item on top of the stock, or one past the last item if that is empty
  int redeals;
};

struct PairStep {
  int draws = 0;  // the moves before the removal: draws, redeals and kings from the stock
  int first = 0, second = 0;  // the items that leave; a king is both
  PairState after;
};

class PairGame {
 public:
  static bool can_pack(const Position& position);
  explicit PairGame(const Position& start);

  const PairState& start() const { return start_; }
  const Rules& rules() const { return position_.rules(); }
  ItemSet table() const { return places_.all(); }
  ItemSet talon() const { return talon_; }
  ItemSet of_rank(int rank) const { return of_rank_[rank]; }
  ItemSet kings() const { return kings_; }
  ItemSet partners(int item) const { return partners_[item]; }
  bool draws_singly() const { return rules().cards_per_draw() == 1; }
  // The kings of the stock that are removed in passing, and so never lie in the way.
  ItemSet passing_kings() const { return passing_kings_; }
  // The items that a win must remove.
  ItemSet goal() const { return goal_; }
  void aim_at(CardSet cards);  // makes these the goal instead
  // Whether the goal is met with these items left. A lesser one may count them as well.
  bool meets_goal(ItemSet left) const {
    return !(left & goal_) && (!counted_ || count(left & counted_) <= most_left_);
  }
  bool is_won(const PairState& state) const { return meets_goal(state.left & ~passing_kings_); }
  ItemSet exposed(ItemSet left) const { return places_.exposed(left, table()); }

  // Calls `visit(first, second)` for the removals within the table, until it returns true.
  template <typename Visit>
  bool any_pair_on_table(ItemSet left, ItemSet exposed, Visit visit) const {
    for (int item : Each{exposed}) {
      ItemSet others = exposed & ~up_to_card(item);
      if (overlap_ && places_.pile(item) == kReserve) {
        others |= places_.exposed(left & ~only(item), places_.covered(item));
      }
      for (int other : Each{others & partners_[item]}) {
        if (visit(item, other)) return true;
      }
    }
    return false;
  }

  // Calls `visit(step)` until it returns true. Pairs within the talon come last.
  template <typename Visit>
  bool any_step(const PairState& state, Visit visit) const {
    const ItemSet free = exposed(state.left);
    if (const ItemSet kings = free & kings_) {
      return visit(step(state, 0, lowest(kings), lowest(kings)));
    }
    auto visit_pair = [&](int first, int second) { return visit(step(state, 0, first, second)); };
    if (any_pair_on_table(state.left, free, visit_pair)) return true;

    ItemSet wanted = 0;
    for (int item : Each{free}) wanted |= partners_[item];
    const bool with_table = any_stop(state, [&](const PairState& stop, int draws, ItemSet shown) {
      for (int item : Each{shown & wanted}) {
        for (int other : Each{free & partners_[item]}) {
          if (visit(step(stop, draws, item, other))) return true;
        }
      }
      if (draws_singly()) wanted &= ~shown;
      return false;
    });
    return with_table || any_stop(state, [&](const PairState& stop, int draws, ItemSet shown) {
             for (int king : Each{shown & kings_}) {
               if (visit(step(stop, draws, king, king))) return true;
             }
             const ItemSet partner = shown ? shown & partners_[lowest(shown)] : 0;
             return partner && visit(step(stop, draws, lowest(shown), lowest(partner)));
           });
  }

  // The real moves of a winning series of steps.
  Line line_of(std::span<const PairStep> steps) const;

 private:
  ItemSet stock_of(const PairState& state) const {
    return state.left & talon_ & ~(only(state.cursor) - 1);
  }
  int top_of(ItemSet stock) const { return stock ? lowest(stock) : items_; }

  // Calls `visit(state, draws, the talon's cards that show)` wherever draws can stop.
  template <typename Visit>
  bool any_stop(PairState state, Visit visit) const {
    const int first_cursor = state.cursor;
    bool has_redealt = false;
    for (int draws = 0;; ++draws) {
      ItemSet stock = stock_of(state);
      const ItemSet waste = state.left & talon_ & ~stock;
      const ItemSet stock_top = shows_stock_ ? stock & -stock : 0;
      const ItemSet waste_top = waste ? only(highest(waste)) : 0;
      if (visit(state, draws, (stock_top & ~passing_kings_) | waste_top)) return true;
      if (stock) {
        state.left &= ~(stock_top & passing_kings_);
        for (int card = 0; card < cards_per_draw_; ++card) stock &= stock - 1;
        state.cursor = top_of(stock);
        if (has_redealt && draws_singly() && state.cursor >= first_cursor) return false;
      } else {
        if (has_redealt || !waste || state.redeals == 0) return false;
        has_redealt = true;
        state.cursor = lowest(waste);
        if (state.redeals != Position::kUnlimited) --state.redeals;
      }
    }
  }

  PairStep step(PairState state, int draws, int first, int second) const {
    for (int item : Each{only(first) | only(second)}) {
      const ItemSet alike = state.by_ranks & talon_ & of_rank_[rank_index(cards_[item])];
      state.by_ranks &= ~only(talon_ & only(item) ? highest(alike) : item);
      state.left &= ~only(item);
    }
    state.cursor = top_of(stock_of(state));
    return {draws, first, second, state};
  }

  const Position& position_;
  const Places places_;
  const bool overlap_, shows_stock_;
  const int cards_per_draw_;
  int items_ = 0;
  std::array<Card, kCards> cards_{};
  std::array<ItemSet, kCards> partners_{};
  std::array<ItemSet, kRanks> of_rank_{};
  ItemSet talon_ = 0, kings_ = 0, passing_kings_ = 0, goal_ = 0, counted_ = 0;
  int most_left_ = 0;
  PairState start_{};
};

}  // namespace winnable::removal
