#include "search/general/heuristic.hpp"

#include <algorithm>

namespace winnable::general {
namespace {

constexpr WeightName<Weights> kNames[] = {
    {"card_in_play", &Weights::card_in_play},
    {"talon_card", &Weights::talon_card},
    {"reserve_card", &Weights::reserve_card},
    {"cell_card", &Weights::cell_card},
    {"face_down_card", &Weights::face_down_card},
    {"blocker", &Weights::blocker},
    {"blocker_gap", &Weights::blocker_gap},
    {"card_over_wanted", &Weights::card_over_wanted},
    {"unbuilt_card", &Weights::unbuilt_card},
    {"built_outside_run", &Weights::built_outside_run},
    {"column_in_use", &Weights::column_in_use},
    {"low_bottom_card", &Weights::low_bottom_card},
    {"low_top_card", &Weights::low_top_card},
    {"waste_card", &Weights::waste_card},
    {"waste_blocker_gap", &Weights::waste_blocker_gap},
    {"idle_move", &Weights::idle_move},
};
static_assert(sizeof(Weights) == std::size(kNames) * sizeof(int), "a weight has no name");

// `python -m bench.fit_weights` fits a row, and prints it in this form.
// clang-format off

// Fitted on Spiderette and Simple Simon.
constexpr Weights kWholeSuitWeights{
    .card_in_play = 5, .talon_card = 0, .reserve_card = 0, .cell_card = 8, .face_down_card = 32,
    .blocker = 1, .blocker_gap = 1, .card_over_wanted = 0, .unbuilt_card = 28,
    .built_outside_run = 47, .column_in_use = 4, .low_bottom_card = 1, .low_top_card = 2,
    .waste_card = 0, .waste_blocker_gap = 0, .idle_move = 8};

// Fitted on Sir Tommy.
constexpr Weights kNoColumnMovesWeights{
    .card_in_play = 14, .talon_card = 0, .reserve_card = 6, .cell_card = 8, .face_down_card = 12,
    .blocker = 16, .blocker_gap = 12, .card_over_wanted = 1, .unbuilt_card = 0,
    .built_outside_run = 0, .column_in_use = 7, .low_bottom_card = 9, .low_top_card = 1,
    .waste_card = 3, .waste_blocker_gap = 5, .idle_move = 5};

// Fitted on Ladies Head over Heels.
constexpr Weights kFewPassesWithRunsWeights{
    .card_in_play = 12, .talon_card = 1, .reserve_card = 7, .cell_card = 8, .face_down_card = 12,
    .blocker = 2, .blocker_gap = 1, .card_over_wanted = 4, .unbuilt_card = 29,
    .built_outside_run = 3, .column_in_use = 5, .low_bottom_card = 1, .low_top_card = 2,
    .waste_card = 35, .waste_blocker_gap = 4, .idle_move = 4};

// Fitted on Catherine the Great.
constexpr Weights kFewPassesWeights{
    .card_in_play = 45, .talon_card = 1, .reserve_card = 5, .cell_card = 12, .face_down_card = 12,
    .blocker = 6, .blocker_gap = 1, .card_over_wanted = 4, .unbuilt_card = 1,
    .built_outside_run = 2, .column_in_use = 6, .low_bottom_card = 0, .low_top_card = 0,
    .waste_card = 2, .waste_blocker_gap = 2, .idle_move = 5};

// Fitted on Royal Retinue.
constexpr Weights kCellsWeights{
    .card_in_play = 9, .talon_card = 5, .reserve_card = 8, .cell_card = 14, .face_down_card = 9,
    .blocker = 4, .blocker_gap = 2, .card_over_wanted = 2, .unbuilt_card = 5,
    .built_outside_run = 7, .column_in_use = 2, .low_bottom_card = 2, .low_top_card = 1,
    .waste_card = 2, .waste_blocker_gap = 2, .idle_move = 5};

// Fitted on Canfield and East Haven.
constexpr Weights kRunsWeights{
    .card_in_play = 15, .talon_card = 1, .reserve_card = 13, .cell_card = 12, .face_down_card = 6,
    .blocker = 5, .blocker_gap = 1, .card_over_wanted = 4, .unbuilt_card = 1,
    .built_outside_run = 11, .column_in_use = 3, .low_bottom_card = 1, .low_top_card = 2,
    .waste_card = 2, .waste_blocker_gap = 2, .idle_move = 6};

// For all other games.
constexpr Weights kDefaultWeights{
    .card_in_play = 10, .talon_card = 5, .reserve_card = 6, .cell_card = 8, .face_down_card = 12,
    .blocker = 6, .blocker_gap = 1, .card_over_wanted = 2, .unbuilt_card = 4,
    .built_outside_run = 2, .column_in_use = 4, .low_bottom_card = 0, .low_top_card = 0,
    .waste_card = 2, .waste_blocker_gap = 1, .idle_move = 1};

// clang-format on

// Where foundations unlock cards, it seldom matters which of them is started first. This cost for
// each pair of foundations that was started out of order makes the search try one order first.
constexpr int kOutOfOrderCost = 200;

int cost_of_foundation_order(const Position& position) {
  const Rules& rules = position.rules();
  int cost = 0;
  for (std::size_t number = 0; number < rules.fixed.locked.size(); ++number) {
    if (position.tops()[number]) continue;
    for (std::size_t later = number + 1; later < rules.foundations.size(); ++later) {
      if (position.tops()[later]) cost += kOutOfOrderCost;
    }
  }
  return cost;
}

// The cards that the foundation takes after the highest of these.
CardSet taken_after(const Foundation& foundation, CardSet cards) {
  return foundation.takes[highest(cards) + 1];
}

bool goes_up_from_ace(const Foundation& foundation) {
  const CardSet first_cards = foundation.takes[0];
  return (first_cards & kAces) && (taken_after(foundation, first_cards) & of_rank(2));
}

int size_of(Cards cards) { return static_cast<int>(cards.size()); }

}  // namespace

constinit const std::span<const WeightName<Weights>> kWeightNames = kNames;

Weights weights_for(const Position& position) {
  const Rules& rules = position.rules();
  if (rules.acceptance == form::Acceptance::kWholeSuit) return kWholeSuitWeights;
  const bool runs_move = !rules.has(kSingleCardsMove);
  const bool passes_are_limited =
      position.redeals() != Position::kUnlimited && rules.draws_to(form::Group::kWaste);
  if (passes_are_limited && !position.talon().empty()) {
    if (!rules.has(kMovesBetweenColumns)) return kNoColumnMovesWeights;
    return runs_move ? kFewPassesWithRunsWeights : kFewPassesWeights;
  }
  if (rules.cells > 0) return kCellsWeights;
  return runs_move ? kRunsWeights : kDefaultWeights;
}

Heuristic::Heuristic(const Position& start, const Weights& weights)
    : weights_(weights),
      waits_are_ranks_(std::ranges::all_of(start.rules().foundations, goes_up_from_ace)) {
  for (Card card = 0; card < kCards; ++card) wait_[card] = rank_of(card);
}

void Heuristic::update_waits(const Position& position) {
  tops_of_waits_ = position.tops();
  wait_.fill(kRanks);
  const std::vector<Foundation>& foundations = position.rules().foundations;
  for (std::size_t number = 0; number < foundations.size(); ++number) {
    CardSet cards = foundations[number].takes[position.tops()[number]];
    for (int wait = 0; cards && wait < kRanks; ++wait) {
      for (Card card : Each{cards}) wait_[card] = std::min(wait_[card], wait);
      cards = taken_after(foundations[number], cards);
    }
  }
}

inline int Heuristic::cost_of_column(const Position& position, int index, CardSet wanted) const {
  const Rules& rules = position.rules();
  const Cards column = position.column(index);
  if (column.empty()) return 0;
  const int size = size_of(column);
  const int face_down = position.face_down(index);
  int cost = weights_.column_in_use + weights_.face_down_card * face_down +
             weights_.low_bottom_card * (rules.ranks - rank_of(column.front())) +
             weights_.low_top_card * (rules.ranks - rank_of(column.back()));
  int shortest_wait = kRanks;
  for (int depth = 0; depth < size; ++depth) {
    const Card card = column[depth];
    const int gap = wait_[card] - shortest_wait;
    shortest_wait = std::min(shortest_wait, wait_[card]);
    if (gap > 0) cost += weights_.blocker + weights_.blocker_gap * gap;
    if (wanted & only(card)) cost += weights_.card_over_wanted * (size - 1 - depth);
    if (depth > face_down && !rules.carries(column[depth - 1], card)) {
      const bool is_built = rules.builds(card, column[depth - 1]);
      cost += is_built ? weights_.built_outside_run : weights_.unbuilt_card;
    }
  }
  return cost;
}

inline int Heuristic::cost_of_waste(const Position& position) const {
  if (position.redeals() == Position::kUnlimited) return 0;
  int cost = weights_.waste_card * size_of(position.waste());
  if (position.redeals() > 0) return cost;
  int shortest_wait = kRanks;
  for (Card card : position.waste()) {
    cost += weights_.waste_blocker_gap * std::max(wait_[card] - shortest_wait, 0);
    shortest_wait = std::min(shortest_wait, wait_[card]);
  }
  return cost;
}

int Heuristic::of(const Position& position) {
  if (!waits_are_ranks_ && tops_of_waits_ != position.tops()) update_waits(position);
  const int locked = position.cards_locked();
  int cost = weights_.card_in_play * (position.cards_to_clear() + locked) +
             weights_.talon_card * size_of(position.talon()) +
             weights_.reserve_card * (size_of(position.reserve()) + locked) +
             weights_.cell_card * size_of(position.cells());
  const CardSet wanted = position.wanted();
  for (int index = 0; index < position.columns(); ++index) {
    cost += cost_of_column(position, index, wanted);
  }
  return cost + cost_of_foundation_order(position) + cost_of_waste(position);
}

}  // namespace winnable::general
