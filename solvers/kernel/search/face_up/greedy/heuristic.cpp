#include "search/face_up/greedy/heuristic.hpp"

namespace winnable::face_up::greedy {
namespace {

constexpr WeightName<Weights> kNames[] = {
    {"greedy.move", &Weights::move},
    {"greedy.crowd", &Weights::crowd},
    {"greedy.card_in_play", &Weights::card_in_play},
    {"greedy.buried_run", &Weights::buried_run},
    {"greedy.buried_blocker", &Weights::buried_blocker},
    {"greedy.run_blocker", &Weights::run_blocker},
    {"greedy.card_over_wanted", &Weights::card_over_wanted},
    {"greedy.cell_card", &Weights::cell_card},
    {"greedy.missing_room", &Weights::missing_room},
    {"greedy.splits_run", &Weights::splits_run},
    {"greedy.uncovers_wanted", &Weights::uncovers_wanted},
    {"greedy.uncovers_movable", &Weights::uncovers_movable},
};
static_assert(sizeof(Weights) == std::size(kNames) * sizeof(int), "a weight has no name");

}  // namespace

constinit const std::span<const WeightName<Weights>> kWeightNames = kNames;

// `python -m bench.fit_weights --greedy` fits the row, and prints it in this form. It counts only
// nodes, so it leaves `move` alone, which keeps the lines short.
// clang-format off

// Fitted on FreeCell. The games that build in suit gain nothing from a row of their own.
constinit const Weights kWeights{
    .move = 10, .crowd = 49, .card_in_play = 76, .buried_run = 21, .buried_blocker = 41,
    .run_blocker = 25, .card_over_wanted = 21, .cell_card = 79, .missing_room = 60,
    .splits_run = 101, .uncovers_wanted = 120, .uncovers_movable = 56};

// clang-format on

Heuristic::Heuristic(const Position& start, const Game& game, const Weights& weights)
    : game_(game), weights_(weights) {
  for (int index = 0; index < start.columns(); ++index) {
    Card under = kFloor;
    for (Card card : start.column(index)) {
      Buried buried = buried_[under];
      const bool starts_run = under == kFloor || !start.rules().builds(card, under);
      if (starts_run) buried.cost += weights.buried_run;
      if (rank_of(card) > buried.lowest_rank) buried.cost += weights.buried_blocker;
      ++buried.height;
      buried.lowest_rank = std::min(buried.lowest_rank, rank_of(card));
      buried_[card] = buried;
      under = card;
    }
  }
}

}  // namespace winnable::face_up::greedy
