// Every shortcut that the kernel takes, with the traits that it needs (model/traits.hpp). Each is
// argued in the file that is named beside it, and can be switched off, so that tests can compare
// verdicts with it and without it.
#pragma once

#include <algorithm>
#include <cstdint>

#include "model/position.hpp"
#include "search/published.hpp"

namespace winnable {

using ReductionSet = std::uint64_t;

enum Reduction : ReductionSet {
  kColumnSymmetry = 1ULL << 0,       // general/symmetry.hpp
  kSafeMoves = 1ULL << 1,            // general/safe_moves.cpp, and ../model/foundations.hpp
  kBeam = 1ULL << 2,                 // beam/search.hpp
  kFaceUpSearch = 1ULL << 3,         // face_up/state.hpp
  kCommitments = 1ULL << 4,          // klondike/commitments.hpp
  kSafeStock = 1ULL << 5,            // klondike/safe_stock.hpp
  kUsefulStock = 1ULL << 6,          // klondike/useful_cards.hpp
  kSharedCursors = 1ULL << 7,        // klondike/transposition_table.hpp
  kFewerPasses = 1ULL << 8,          // klondike/transposition_table.hpp
  kRelaxation = 1ULL << 9,           // klondike/relaxation/relaxation.hpp
  kUseAtOnce = 1ULL << 10,           // face_up/successors.hpp
  kLooseStock = 1ULL << 11,          // klondike/easing.hpp
  kFreeStock = 1ULL << 12,           // general/pruned_moves.cpp
  kWholeRuns = 1ULL << 13,           // general/pruned_moves.cpp
  kRemovalSearch = 1ULL << 14,       // removal/chains.hpp
  kFixedParents = 1ULL << 15,        // face_up/state.hpp
  kFoundationSymmetry = 1ULL << 16,  // general/symmetry.hpp
  kReserveAsStock = 1ULL << 17,      // dispatch.cpp
  kRankCounts = 1ULL << 18,          // removal/rank_counts.hpp
  kPairSearch = 1ULL << 19,          // removal/pair_game.hpp
  kLooseTalon = 1ULL << 20,          // removal/loose_talon.hpp
  kShapeSweep = 1ULL << 21,          // removal/chain_sweep.hpp
  kYukonSearch = 1ULL << 22,         // yukon/state.hpp
  kLooseColumns = 1ULL << 23,        // yukon/relaxation.hpp
  kSafeTops = 1ULL << 24,            // general/safe_tops.hpp
  kLazyColumns = 1ULL << 25,         // general/lazy_columns.hpp
  kUsefulHeads = 1ULL << 26,         // klondike/useful_cards.hpp
  kFreePairs = 1ULL << 27,           // klondike/easing.hpp
  kPlainRunsFirst = 1ULL << 28,      // klondike/solve.cpp
  kProver = 1ULL << 29,              // prover/prover.hpp
  kDeadEnds = 1ULL << 30,            // prover/dead_end.hpp
  kFewerRedeals = 1ULL << 31,        // prover/continuations.hpp
  kTalonClasses = 1ULL << 32,        // prover/continuations.hpp
  kUsefulBuilds = 1ULL << 33,        // prover/useful_builds.hpp
  kSafeByRank = 1ULL << 34,          // general/safe_by_rank.hpp
  kLockedCards = 1ULL << 35,         // general/locked_cards.hpp
  kAnnealing = 1ULL << 36,           // annealing/search.hpp
  kBestFirst = 1ULL << 37,           // general/best_first.hpp
  kLooseParents = 1ULL << 38,        // face_up/loose_parents.hpp
  kWasteSearch = 1ULL << 39,         // waste/game.hpp
  kWasteEndings = 1ULL << 40,        // waste/endings.hpp
  kCanfieldSearch = 1ULL << 41,      // canfield/game.hpp
  kGreedySearch = 1ULL << 42,        // face_up/greedy/search.hpp
  kOnlyParents = 1ULL << 43,         // general/only_parents.hpp
  kGoalSearches = 1ULL << 44,        // dispatch.cpp
  kLazyCells = 1ULL << 45,           // removal/lazy_cells.hpp
  kOneRefill = 1ULL << 46,           // general/one_refill.hpp
  // These keep the length of a shortest line, and only the search for one uses them.
  kForcedPlays = 1ULL << 47,    // shortest/forced_plays.hpp
  kKlondikeLines = 1ULL << 48,  // shortest/klondike.hpp
  kFaceUpLines = 1ULL << 49,    // shortest/face_up.hpp
  kDominance = 1ULL << 50,      // shortest/visited.hpp
  kLengthBounds = 1ULL << 51,   // shortest/real_piles.cpp
  kFoldedDraws = 1ULL << 52,    // shortest/real_piles.cpp
};

// Each of these forces a move of the general search.
constexpr ReductionSet kAllSafeMoves =
    kSafeMoves | kSafeTops | kSafeByRank | kOnlyParents | kOneRefill;

// A game of ordinary play: cards are built, drawn to a waste and played to standard foundations,
// and nothing else happens.
constexpr Traits kOrdinaryTraits = kStandardFoundations | kGoalIsAllCards | kRunsAreBuilt |
                                   kReserveIsOpen | kDrawsCommute | kMovesAreUnconditional |
                                   kNoAutomaticMoves | kColumnsAreAlike;
constexpr Traits kKlondikeTraits = kOrdinaryTraits | kOnePack | kBuildsInAlternatingColours |
                                   kBuiltRunsMove | kKingsFillSpaces | kMovesBetweenColumns |
                                   kNoCells;
constexpr Traits kCanfieldTraits = kOnePack | kStandardFoundations | kGoalIsAllCards | kNoReturns |
                                   kNoCells | kBuildsInAlternatingColours | kRunsAreBuilt |
                                   kBuiltRunsMove | kMovesBetweenColumns | kAnyCardFillsSpaces |
                                   kReserveRefillsColumns | kDrawsCommute | kMovesAreUnconditional |
                                   kColumnsAreAlike | kRunsMaySwapParents;
constexpr Traits kFaceUpTraits =
    kOrdinaryTraits | kOnePack | kUsualBuilding | kSingleCardsMove | kMovesBetweenColumns;
constexpr Traits kFanTraits = kOnePack | kStandardFoundations | kGoalIsAllCards | kSingleCardsMove |
                              kNothingFillsSpaces | kNoReturns | kColumnsAreAlike;
constexpr Traits kRemovalTraits = kOnlyRemovals | kNoBuilding | kNothingFillsSpaces | kNoCells;
constexpr Traits kChainTraits = kRemovalTraits | kOneSuitlessFoundation;
constexpr Traits kPairTraits = kRemovalTraits | kCardsLeaveInPairs | kOnePack;
constexpr Traits kWasteTraits = kOnlyRemovals | kGoalIsAllCards | kNoReturns | kNoCells;
constexpr Traits kYukonTraits = kOnlyMovesAndDeals | kGoalIsAllCards | kOnePack | kAnyPileMoves |
                                kBuildsDown | kKingsFillSpaces | kMovesBetweenColumns | kNoCells;

struct ReductionEntry {
  Reduction reduction;
  const char* name;
  Traits needs;
  bool (*has_published_proof)(const Position&) = published::nowhere;
};

constexpr ReductionEntry kReductions[] = {
    {kColumnSymmetry, "column_symmetry", kColumnsMaySwap, published::column_symmetry},
    {kFoundationSymmetry, "foundation_symmetry", kFoundationsMaySwap},
    {kSafeMoves, "safe_moves", kGoalIsMonotone | kRemovalIsMonotone | kRunsAreBuilt,
     published::safe_moves},
    {kFreeStock, "free_stock", kDrawsCommute},
    {kWholeRuns, "whole_runs",
     kOnePack | kStandardFoundations | kGoalIsMonotone | kParentsAreAlike | kRunsAreBuilt |
         kBuiltRunsMove | kUsualSpaces | kNoCells | kRunsMaySwapParents | kColumnsAreAlike,
     published::whole_runs},
    {kLazyColumns, "lazy_columns",
     kOrdinaryTraits | kBuildsInSuit | kBuildsDown | kSingleCardsMove | kNoCells | kNoReturns},
    {kSafeByRank, "safe_by_rank", kFanTraits | kBuildsOnSameRank | kRemovalIsMonotone},
    {kOnlyParents, "only_parents",
     kOrdinaryTraits | kOnePack | kBuildsInSuit | kBuildsDown | kBuiltRunsMove | kNoCells |
         kNoLowCardFillsSpaces},
    {kOneRefill, "one_refill",
     kWasteRefillsReserve | kOnePack | kStandardFoundations | kNoReturns | kNoCells |
         kGoalIsAllCards | kMovesAreUnconditional | kCardsMoveWhereTheyFit},
    {kLockedCards, "locked_cards", kGoalIsAllCards | kCardsMoveWhereTheyFit | kNoReturns},
    {kGoalSearches, "goal_searches", kGoalIsMonotone},
    {kBeam, "beam", 0},
    {kAnnealing, "annealing", kGoalIsAllCards | kCardsMoveWhereTheyFit},

    {kBestFirst, "best_first", 0},
    {kProver, "prover", 0},
    {kDeadEnds, "dead_ends", kGoalIsAllCards | kCardsMoveWhereTheyFit},
    {kFewerRedeals, "fewer_redeals", kDrawsCommute | kMovesAreUnconditional},
    {kTalonClasses, "talon_classes", kDrawsCommute},
    {kUsefulBuilds, "useful_builds", kFanTraits | kNoCells | kNoAutomaticMoves},

    {kRemovalSearch, "removal_search", kChainTraits},
    {kShapeSweep, "shape_sweep", kChainTraits},
    {kRankCounts, "rank_counts", kChainTraits & ~kNoCells},
    {kLazyCells, "lazy_cells", kChainTraits & ~kNoCells},
    {kPairSearch, "pair_search", kPairTraits},
    {kLooseTalon, "loose_talon", kPairTraits},

    {kWasteSearch, "waste_search", kWasteTraits},
    {kWasteEndings, "waste_endings", kWasteTraits},

    {kCanfieldSearch, "canfield_search", kCanfieldTraits},

    {kYukonSearch, "yukon_search", kYukonTraits},
    {kLooseColumns, "loose_columns", kYukonTraits},
    {kSafeTops, "safe_tops", kOnlyMovesAndDeals | kGoalIsAllCards | kOnePack | kNoCells},

    {kFaceUpSearch, "face_up_search", kFaceUpTraits},
    {kUseAtOnce, "use_at_once", kFaceUpTraits},
    {kLooseParents, "loose_parents", kFaceUpTraits | kParentsAreAlike},
    {kFixedParents, "fixed_parents",
     kFaceUpTraits | kBuildsInSuit | kBuildsDown | kNoCells | kNoLowCardFillsSpaces},
    {kGreedySearch, "greedy_search", kFaceUpTraits | kBuildsDown},

    {kCommitments, "commitments", kKlondikeTraits},
    {kSafeStock, "safe_stock", kKlondikeTraits},
    {kUsefulStock, "useful_stock", kKlondikeTraits},
    {kUsefulHeads, "useful_heads", kKlondikeTraits},
    {kSharedCursors, "shared_cursors", kKlondikeTraits},
    {kFewerPasses, "fewer_passes", kKlondikeTraits},
    {kRelaxation, "relaxation", kKlondikeTraits},
    {kLooseStock, "loose_stock", kKlondikeTraits},
    {kFreePairs, "free_pairs", kKlondikeTraits},
    {kPlainRunsFirst, "plain_runs_first", kKlondikeTraits},
    {kReserveAsStock, "reserve_as_stock", kKlondikeTraits},

    {kForcedPlays, "forced_plays", kOrdinaryTraits | kEarlyPlaysAreFree},
    {kLengthBounds, "length_bounds", kGoalIsMonotone},
    {kFoldedDraws, "folded_draws", kDrawsCommute},
    {kDominance, "dominance", kKlondikeTraits | kEarlyPlaysAreFree},
    {kKlondikeLines, "klondike_lines", kKlondikeTraits | kEarlyPlaysAreFree},
    {kFaceUpLines, "face_up_lines", kFaceUpTraits | kEarlyPlaysAreFree},
};

// A fact stays true when a mechanism is added, so facts alone would let a shortcut into a game that
// nobody has thought about. The beam may go anywhere, since it never proves a loss, and so may the
// two searches that only order the moves that they are given.
static_assert(std::ranges::all_of(kReductions, [](const ReductionEntry& entry) {
  return (entry.needs & kProperties) != 0 || (entry.reduction & (kBeam | kBestFirst | kProver));
}));

// The reductions that a published proof covers in this position.
inline ReductionSet published_reductions(const Position& position) {
  ReductionSet covered = 0;
  for (const ReductionEntry& entry : kReductions) {
    if (entry.has_published_proof(position)) covered |= entry.reduction;
  }
  return covered;
}

// The reductions that a search may use.
struct Reductions {
  ReductionSet switched_off = 0;

  constexpr bool use(Reduction reduction) const { return !(switched_off & reduction); }

  // Also switches off the reductions whose needs the position does not meet. A packed search is
  // given the result, since it has no Position to ask.
  Reductions where_sound(const Position& position) const {
    Reductions sound = *this;
    for (const ReductionEntry& entry : kReductions) {
      if (!position.has(entry.needs)) sound.switched_off |= entry.reduction;
    }
    return sound;
  }

  // For a search on real piles, whose positions may gain traits as it goes.
  template <Reduction Which>
  bool use(Traits traits) const {
    constexpr Traits kNeeds =
        std::ranges::find(kReductions, Which, &ReductionEntry::reduction)->needs;
    return use(Which) && (traits & kNeeds) == kNeeds;
  }
  template <Reduction Which>
  bool use(const Position& position) const {
    return use<Which>(position.traits());
  }
};

}  // namespace winnable
