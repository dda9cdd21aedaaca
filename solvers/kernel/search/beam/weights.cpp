#include "search/beam/weights.hpp"

namespace winnable::beam {
namespace {

constexpr WeightName<Weights> kNames[] = {
    {"beam.move", &Weights::move},
    {"beam.card_in_play", &Weights::card_in_play},
    {"beam.built_outside_run", &Weights::built_outside_run},
    {"beam.unbuilt_card", &Weights::unbuilt_card},
    {"beam.high_unbuilt_card", &Weights::high_unbuilt_card},
    {"beam.over_lower", &Weights::over_lower},
    {"beam.over_lower_gap", &Weights::over_lower_gap},
    {"beam.suit_blocker", &Weights::suit_blocker},
    {"beam.blocker_gap", &Weights::blocker_gap},
    {"beam.built_on_unbuilt", &Weights::built_on_unbuilt},
    {"beam.built_card", &Weights::built_card},
    {"beam.first_unbuilt_card", &Weights::first_unbuilt_card},
    {"beam.family_share", &Weights::family_share},
    {"beam.column_in_use", &Weights::column_in_use},
    {"beam.low_bottom_card", &Weights::low_bottom_card},
    {"beam.high_bottom_card", &Weights::high_bottom_card},
    {"beam.low_top_card", &Weights::low_top_card},
    {"beam.face_down_card", &Weights::face_down_card},
    {"beam.hiding_column", &Weights::hiding_column},
    {"beam.coming_link", &Weights::coming_link},
    {"beam.waste_card", &Weights::waste_card},
    {"beam.low_waste_card", &Weights::low_waste_card},
    {"beam.waste_blocker_gap", &Weights::waste_blocker_gap},
    {"beam.waste_suit_blocker", &Weights::waste_suit_blocker},
    {"beam.reserve_card", &Weights::reserve_card},
    {"beam.cell_card", &Weights::cell_card},
    {"beam.patience", &Weights::patience},
    {"beam.noise", &Weights::noise},
    {"beam.head_start", &Weights::head_start},
    {"beam.complete_share", &Weights::complete_share},
};
static_assert(sizeof(Weights) == std::size(kNames) * sizeof(int), "a weight has no name");

// `python -m bench.fit_weights --beam` fits a row, and prints it in this form.
// clang-format off

// Fitted on Spider.
constexpr Weights kWholeSuitWeights{
    .move = 3, .card_in_play = 0, .built_outside_run = 52, .unbuilt_card = 42, .high_unbuilt_card = 0, .over_lower = 0, .over_lower_gap = 10, .suit_blocker = 0, .blocker_gap = 0, .built_on_unbuilt = 0, .built_card = 0, .first_unbuilt_card = 0, .family_share = 16, .column_in_use = 35, .low_bottom_card = 2, .high_bottom_card = 7, .low_top_card = 2, .face_down_card = 17, .hiding_column = 0, .coming_link = 7, .waste_card = 0, .low_waste_card = 0, .waste_blocker_gap = 0, .waste_suit_blocker = 0, .reserve_card = 0, .cell_card = 0, .patience = 6, .noise = 41, .head_start = 0, .complete_share = 1};

// Fitted on Eight Sages.
constexpr Weights kNoColumnMovesWeights{
    .move = 0, .card_in_play = 60, .built_outside_run = 20, .unbuilt_card = 0, .high_unbuilt_card = 0, .over_lower = 0, .over_lower_gap = 0, .suit_blocker = 0, .blocker_gap = 0, .built_on_unbuilt = 0, .built_card = 0, .first_unbuilt_card = 0, .family_share = 16, .column_in_use = 0, .low_bottom_card = 0, .high_bottom_card = 48, .low_top_card = 20, .face_down_card = 4, .hiding_column = 0, .coming_link = 8, .waste_card = 40, .low_waste_card = 0, .waste_blocker_gap = 16, .waste_suit_blocker = 0, .reserve_card = 40, .cell_card = 40, .patience = 2, .noise = 4, .head_start = 0, .complete_share = 1};

// Fitted on Forty Thieves.
constexpr Weights kDefaultWeights{
    .move = 0, .card_in_play = 11, .built_outside_run = 8, .unbuilt_card = 25, .high_unbuilt_card = 0, .over_lower = 15, .over_lower_gap = 1, .suit_blocker = 20, .blocker_gap = 0, .built_on_unbuilt = 0, .built_card = 0, .first_unbuilt_card = 0, .family_share = 16, .column_in_use = 49, .low_bottom_card = 3, .high_bottom_card = 0, .low_top_card = 0, .face_down_card = 12, .hiding_column = 0, .coming_link = 8, .waste_card = 48, .low_waste_card = 4, .waste_blocker_gap = 6, .waste_suit_blocker = 18, .reserve_card = 24, .cell_card = 24, .patience = 5, .noise = 2, .head_start = 0, .complete_share = 1};

// clang-format on

}  // namespace

constinit const std::span<const WeightName<Weights>> kWeightNames = kNames;

Weights weights_for(const Position& position) {
  if (position.has(kSuitsLeaveWhole)) return kWholeSuitWeights;
  return position.has(kMovesBetweenColumns) ? kDefaultWeights : kNoColumnMovesWeights;
}

}  // namespace winnable::beam
