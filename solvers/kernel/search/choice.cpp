#include "search/choice.hpp"

#include "search/annealing/search.hpp"
#include "search/canfield/game.hpp"
#include "search/face_up/greedy/search.hpp"
#include "search/face_up/state.hpp"
#include "search/klondike/state.hpp"
#include "search/removal/chains.hpp"
#include "search/removal/pair_game.hpp"
#include "search/waste/game.hpp"
#include "search/yukon/state.hpp"

namespace winnable {
namespace {

bool can_pack_reserve_as_stock(const Position& position) {
  if (position.reserve().empty() || !position.talon().empty()) return false;
  const Rules rules = position.rules().with_reserve_as_stock();
  return klondike::Deal::can_pack(position.with_reserve_as_stock(rules));
}

constexpr ReductionSet kOfKlondike = kCommitments | kSafeMoves | kSafeStock | kUsefulStock |
                                     kUsefulHeads | kSharedCursors | kFewerPasses | kRelaxation |
                                     kLooseStock | kFreePairs | kPlainRunsFirst;
constexpr ReductionSet kOfRealPiles =
    kColumnSymmetry | kFoundationSymmetry | kAllSafeMoves | kFreeStock | kWholeRuns | kLazyColumns |
    kLockedCards | kBeam | kProver | kDeadEnds | kFewerRedeals | kTalonClasses | kUsefulBuilds;

ReductionSet reductions_of(SearchKind kind) {
  switch (kind) {
    case SearchKind::kKlondike:
      return kOfKlondike;
    case SearchKind::kReserveAsStock:
      return kOfKlondike | kReserveAsStock;
    case SearchKind::kCanfield:
      return kCanfieldSearch | kSafeMoves | kDeadEnds;
    case SearchKind::kFaceUp:
      return kFaceUpSearch | kSafeMoves | kUseAtOnce | kLooseParents | kFixedParents |
             kGreedySearch;
    case SearchKind::kChains:
      return kRemovalSearch | kLazyCells | kRankCounts | kShapeSweep;
    case SearchKind::kPairs:
      return kPairSearch | kLooseTalon;
    case SearchKind::kYukon:
      return kYukonSearch | kLooseColumns | kOfRealPiles;
    case SearchKind::kWaste:
      return kWasteSearch | kWasteEndings;
    case SearchKind::kGeneral:
      break;
  }
  return kOfRealPiles | kBestFirst | kAnnealing;
}

// The reductions that find nothing to work on in this game, even where they would be sound.
ReductionSet idle_reductions(const Position& position, Reductions sound) {
  const Rules& rules = position.rules();
  const bool has_waste = rules.draws_to(form::Group::kWaste);
  const bool has_free_stock = has_waste && !rules.passes;
  const bool has_counted_redeals = has_waste && rules.passes > 1;
  const std::pair<ReductionSet, bool> has_work[] = {
      {kColumnSymmetry, rules.columns > 1},
      {kFoundationSymmetry, rules.foundations_are_numbered && rules.like_previous},
      {kSafeMoves, rules.has(kStandardFoundations) || rules.has(kFoundationsGoRoundSuits) ||
                       rules.fixes_direction},
      {kSafeTops, rules.has(kStandardFoundations | kAnyPileMoves)},
      {kFreeStock, has_free_stock},
      {kTalonClasses, has_free_stock && rules.cards_per_draw() > 1},
      {kFewerPasses | kFewerRedeals, has_counted_redeals},
      {kLazyColumns, has_waste && !has_free_stock},
      {kLockedCards, rules.unlock != nullptr},
      {kLazyCells, rules.cells > 0},
      {kLooseTalon, has_waste},
      {kShapeSweep, rules.talon_may_remain},
      {kUsefulBuilds,
       !rules.draw && (rules.has(kBuildsOnSuitNeighbours) || rules.has(kBuildsOnSameRank))},
      {kGreedySearch, sound.use(kGreedySearch) && face_up::greedy::applies_to(position)},
      {kAnnealing, anneals(position, sound)},
      {kBestFirst, !anneals(position, sound)},
  };
  ReductionSet idle = 0;
  for (const auto& [reductions, has_some] : has_work) {
    if (!has_some) idle |= reductions;
  }
  return idle;
}

}  // namespace

SearchKind choose_search(const Position& position, Reductions sound) {
  // The Klondike search is the one over commitments.
  if (sound.use(kCommitments)) {
    if (klondike::Deal::can_pack(position)) return SearchKind::kKlondike;
    if (sound.use(kReserveAsStock) && can_pack_reserve_as_stock(position)) {
      return SearchKind::kReserveAsStock;
    }
  }
  if (sound.use(kCanfieldSearch) && canfield::Game::can_pack(position)) {
    return SearchKind::kCanfield;
  }
  if (sound.use(kFaceUpSearch) && face_up::Deal::can_pack(position)) return SearchKind::kFaceUp;
  const Reduction chains = position.has(kNoCells) ? kRemovalSearch : kLazyCells;
  if (sound.use(chains) && removal::can_pack_chains(position)) return SearchKind::kChains;
  if (sound.use(kPairSearch) && removal::PairGame::can_pack(position)) return SearchKind::kPairs;
  if (sound.use(kYukonSearch) && yukon::Deal::can_pack(position)) return SearchKind::kYukon;
  if (sound.use(kWasteSearch) && waste::Game::can_pack(position)) return SearchKind::kWaste;
  return SearchKind::kGeneral;
}

// Annealing proves nothing, so it needs the prover beside it.
bool anneals(const Position& position, Reductions sound) {
  return sound.use(kAnnealing) && sound.use(kProver) && annealing::applies_to(position);
}

SearchPlan plan_for(const Position& position) {
  const Rules& rules = position.rules();
  const Reductions sound = Reductions{}.where_sound(position);
  const SearchKind kind = choose_search(position, sound);
  const ReductionSet useful = reductions_of(kind) & ~idle_reductions(position, sound);
  const Stage last{.talon_is_empty = true,
                   .is_last_pass = rules.passes.has_value(),
                   .first_pass_is_over = rules.passes != 1,
                   .direction_is_fixed = true};
  const Traits last_traits = rules.by_stage[last.index()].traits;
  SearchPlan plan{kind, useful & ~sound.switched_off, 0};
  for (const ReductionEntry& entry : kReductions) {
    if ((last_traits & entry.needs) == entry.needs) plan.later |= entry.reduction;
  }
  plan.later &= useful & ~plan.from_the_start;
  return plan;
}

}  // namespace winnable
