#include "search/canfield/game.hpp"

namespace winnable::canfield {
namespace {

// Every nth slot, and the last.
Slots shown_by_draws(Slots stock, int cards_per_draw) {
  Slots shown = std::bit_floor(stock);
  while (stock) {
    for (int card = 1; card < cards_per_draw; ++card) stock &= stock - 1;
    const Slots rest = stock & (stock - 1);
    shown |= stock ^ rest;
    stock = rest;
  }
  return shown;
}

// How many cards must be at the bottom of a column, because their pair has too few parents.
int count_without_parent(CardSet tableau) {
  const CardSet parents = to_children(tableau);
  const CardSet some_against_none = either_twin(tableau) & ~either_twin(parents);
  const CardSet both_against_fewer = both_twins(tableau) & ~both_twins(parents);
  return (count(some_against_none) + count(both_against_fewer)) / 2;
}

}  // namespace

bool Game::can_pack(const Position& position) {
  const Cards talon = position.talon();
  if (talon.size() > kMostSlots) return false;
  const bool redeals_are_free =
      position.rules().draws_to(form::Group::kWaste) && position.redeals() == Position::kUnlimited;
  if (!talon.empty() && !redeals_are_free) return false;
  for (int index = 0; index < position.columns(); ++index) {
    const Cards column = position.column(index);
    if (position.face_down(index) > 0) return false;
    if (column.empty() && !position.reserve().empty()) return false;
    for (std::size_t depth = 1; depth < column.size(); ++depth) {
      if (!position.rules().builds(column[depth], column[depth - 1])) return false;
    }
  }
  return true;
}

Game::Game(const Position& position)
    : columns_(position.columns()),
      cards_per_draw_(position.rules().cards_per_draw()),
      first_waste_(first_slots(position.waste().size())) {
  start_.foundations = position.on_foundations();
  for (int slot = 0; Card card : position.talon()) {
    talon_[slot] = card;
    slot_of_[card] = Slots{1} << slot++;
    start_.talon |= slot_of_[card];
  }
  for (Card card : position.reserve()) reserve_tops_[++start_.reserve_size] = only(card);
  for (int index = 0; index < columns_; ++index) {
    start_.tableau |= set_of(position.column(index));
    if (start_.reserve_size > 0) start_.bottoms |= only(position.column(index)[0]);
  }
}

CardSet Game::with_room(const State& state) const {
  if (state.reserve_size == 0 && count_without_parent(state.tableau) < columns_) return ~CardSet{0};
  return pairs_with_fewer(state.tableau & ~state.bottoms, to_children(state.tableau));
}

Slots Game::shown(Slots talon, Slots waste) const {
  return std::bit_floor(waste) | shown_by_draws(talon & ~waste, cards_per_draw_) |
         shown_by_draws(talon, cards_per_draw_);
}

State Game::after(State state, PlannedMove move) const {
  const CardSet card = only(move.card), top = reserve_top(state);
  const bool brings_refill = state.bottoms & card;
  if (brings_refill) {
    state.bottoms ^= card | top;
    state.tableau |= top;
  }
  if (brings_refill || card == top) --state.reserve_size;
  if (state.reserve_size == 0) state.bottoms = 0;
  state.talon &= ~slot_of_[move.card];
  state.tableau &= ~card;
  (move.to_foundation ? state.foundations : state.tableau) |= card;
  return state;
}

}  // namespace winnable::canfield
