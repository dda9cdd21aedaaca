#include "fair/useful_moves.hpp"

#include <algorithm>

#include "fair/columns.hpp"
#include "search/general/safe_moves.hpp"

namespace winnable::fair {
namespace {

bool passes_over_a_space(const Position& position, Move move) {
  if (move.to >= kMostColumns || !position.column(move.to).empty()) return false;
  for (Pile earlier = 0; earlier < move.to; ++earlier) {
    if (position.column(earlier).empty()) return columns_look_alike(position);
  }
  return false;
}

// Whether part of a run in suit goes to another, without making a longer one than it leaves.
bool splits_run_in_vain(const Position& position, Move move) {
  if (!is_between_columns(move)) return false;
  const Cards target = position.column(move.to);
  if (target.empty() || !follows_in_suit(move.card, target.back())) return false;
  const int moving = cards_moved_by(position, move);
  const int run = top_run_in_suit(position, move.from);
  return moving < run && moving + top_run_in_suit(position, move.to) <= run;
}

}  // namespace

std::optional<Move> safe_move(const Position& position, const MoveList& moves) {
  for (Move move : moves) {
    const bool leaves_alone =
        position.rules().remove_pair && move.to == kFoundation && !move.is_pair();
    if (leaves_alone || general::is_forced(position, move)) return move;
  }
  return std::nullopt;
}

bool is_worth_trying(const Position& position, Move move) {
  if (passes_over_a_space(position, move)) return false;
  if (position.has(kSuitsLeaveWhole) && splits_run_in_vain(position, move)) return false;
  return !move.is_return() || !general::is_safe(position, move.card);
}

bool draws_can_wait(const Position& position) {
  const Rules& rules = position.rules();
  return rules.draws_to(form::Group::kWaste) && (rules.has(kDrawsCommute) || rules.remove_pair);
}

bool has_free_redeals(const Position& position) {
  return draws_can_wait(position) && position.redeals() == Position::kUnlimited;
}

bool can_look_for_free(const Position& position) {
  return has_free_redeals(position) &&
         position.waste().size() % position.rules().cards_per_draw() == 0 &&
         std::ranges::count(position.stock(), kUnseen) > 0;
}

bool takes_from_talon(const Position& position, Move move) {
  if (move.is_draw_or_redeal()) return false;
  auto is_talon = [](Pile pile) { return pile == kWaste || pile == kStock; };
  return is_talon(move.from) || (move.is_pair() && is_talon(position.pile_of(move.partner())));
}

bool space_bars_draw(const Position& position) {
  const form::Draw* draw = position.rules().draw;
  if (!draw || position.stock().empty()) return false;
  return std::ranges::count(draw->guards, form::Condition::kNoColumnIsEmpty,
                            &form::Guard::condition) > 0;
}

bool can_never_deal(const Position& position) {
  const int on_table = position.cards_left() - static_cast<int>(position.stock().size());
  return on_table < position.columns() && position.has(kNoReturns) && space_bars_draw(position);
}

}  // namespace winnable::fair
