// The traits of a game: what a shortcut may assume of its rules.
//
// Every reduction, packed search and relaxation names the traits that it needs
// (search/reductions.hpp), and is used only where the game has them all. They are worked out only
// in facts.cpp and traits.cpp, for the kernel and for the proofs in Python alike.
//
// A trait is a fact or a property. A fact is read off the pack, the piles or their relations. A
// property says that nothing else in the game gets in the way, so it holds only if every action,
// guard and trigger, and the goal, is listed in traits.cpp as keeping it. A new mechanism is in no
// list. It therefore costs its game all properties, and with them every shortcut, until someone
// argues that it keeps one.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace winnable {

struct Rules;

using Traits = std::uint64_t;
constexpr Traits trait_number(int number) { return Traits{1} << number; }

enum Trait : Traits {
  // Facts about the pack and the piles.

  kOnePack = trait_number(0),
  kNoCells = trait_number(1),
  // Any card of the reserve can be picked up, if there is a reserve.
  kReserveIsOpen = trait_number(2),
  // The reserve is a pile, whose top card fills each column that is emptied. No other card moves by
  // itself.
  kReserveRefillsColumns = trait_number(28),
  // There are no columns. The stock is drawn singly to a waste, at any time, and each card that
  // leaves an open reserve is replaced from the waste, or else from the stock. No other card moves
  // by itself.
  kWasteRefillsReserve = trait_number(29),

  // Facts about the foundations.

  // There is one for each suit of each pack, and it goes up from the lowest rank.
  kFoundationsGoUpBySuit = trait_number(3),
  // They go up by suit, and take one card at a time.
  kStandardFoundations = trait_number(4),
  // Each suit has one, which goes from the lowest rank round the suit, in a direction that is
  // fixed.
  kFoundationsGoRoundSuits = trait_number(5),
  // There is only one, and on it only ranks count.
  kOneSuitlessFoundation = trait_number(6),
  // No card comes back from a foundation.
  kNoReturns = trait_number(7),
  // They take a whole suit at once.
  kSuitsLeaveWhole = trait_number(25),
  // They take two cards at once, which must be partners.
  kCardsLeaveInPairs = trait_number(26),

  // Facts about building.

  kNoBuilding = trait_number(8),
  // Down in alternating colours, down in any suit, down in suit, or both ways in suit. None wraps.
  kUsualBuilding = trait_number(9),
  // Down in one of those ways, or not at all.
  kBuildsDown = trait_number(10),
  // Down on either card of the other colour.
  kBuildsInAlternatingColours = trait_number(11),
  // Down in alternating colours or in any suit. So two parents of one card take all the same cards.
  kParentsAreAlike = trait_number(12),
  // A card is built only on its neighbours in suit, of which the ace may be one to the king.
  kBuildsOnSuitNeighbours = trait_number(13),
  // Down in suit or both ways in suit, without wrapping.
  kBuildsInSuit = trait_number(14),
  // A card is built on any other of its rank, and on no card of another.
  kBuildsOnSameRank = trait_number(27),

  // Facts about moves between columns.

  kMovesBetweenColumns = trait_number(15),
  // A card takes along only cards that are built on it.
  kRunsAreBuilt = trait_number(16),
  // A card takes along any card that is built on it.
  kBuiltRunsMove = trait_number(17),
  // A card takes none along.
  kSingleCardsMove = trait_number(18),
  kAnyCardFillsSpaces = trait_number(19),
  // Each king fills a space, and no other card does. A king is a card of the highest rank.
  kKingsFillSpaces = trait_number(20),
  // No card below a king fills a space.
  kNoLowCardFillsSpaces = trait_number(21),
  kNothingFillsSpaces = trait_number(22),
  // Either any card fills a space, or no card below a king does.
  kUsualSpaces = trait_number(23),
  // A card takes along whatever lies on it.
  kAnyPileMoves = trait_number(24),

  // Properties.

  // The game is won when, and only when, no card is left in play.
  kGoalIsAllCards = trait_number(32),
  // A card or a run that can be picked up may go to any pile that it fits, at any time.
  kMovesAreUnconditional = trait_number(33),
  // No card moves unless the player moves it.
  kNoAutomaticMoves = trait_number(34),
  // A column that is emptied stays so until the player fills it, draws or redeals.
  kSpacesStayEmpty = trait_number(35),
  // A draw or a redeal only changes which card of the talon shows. No other move hinders it, and it
  // hinders none but those from the waste.
  kDrawsCommute = trait_number(36),
  // A column's number matters only through the transfers that name it.
  kColumnsMaySwap = trait_number(37),
  // kColumnsMaySwap holds, and all columns have the same transfers. So their order never matters.
  kColumnsAreAlike = trait_number(38),
  // A foundation's number matters only through its cards and the transfers that name it.
  kFoundationsMaySwap = trait_number(39),
  // A card that leaves play early is missed only by the cards that could have been built on it.
  // Every other move stays legal, and the stock gives the cards that it would have. So does the
  // reserve, or else the player can make up for it (search/general/safe_moves.cpp).
  kRemovalIsMonotone = trait_number(40),
  // Nothing looks at how long a column is, or at which of two alike parents is uncovered, but for a
  // move of that parent itself.
  kRunsMaySwapParents = trait_number(41),
  // Each card that leaves play takes a move of its own. So does each suit, where suits leave whole.
  kRemovalsAreMoves = trait_number(42),
  // Besides moves to the columns and the cells, all that can happen is that cards which show leave
  // play, singly or in pairs, that the stock is drawn to the waste or the foundation, and that the
  // waste is turned over. Nothing forbids a move that fits. The game is won when no card is left,
  // or else when none is left outside the talon.
  kOnlyRemovals = trait_number(43),
  // All that can happen is that a card or a pile goes to a column, a cell or a foundation that it
  // fits, from anywhere and at any time, and that the stock is dealt to the columns: at any time,
  // or else when no move is left.
  kOnlyMovesAndDeals = trait_number(44),
  // A card leaves a column only when it is picked up and fits a parent, a space, a cell or a
  // foundation, or in a run or a whole suit. One comes to a column only so, or by a deal or a
  // refill. A foundation gets only the cards that it takes next.
  kCardsMoveWhereTheyFit = trait_number(45),
  // The goal asks only which cards are left in play, and a position that meets it would still do so
  // with fewer of them. So a reduction stays sound if it can follow any line with one that takes at
  // least the same cards out of play.
  kGoalIsMonotone = trait_number(46),
  // Every win plays each card to a foundation by a move of its own, and a card that has gone early
  // costs no other card a move. A forced play keeps the length of a line only with this.
  kEarlyPlaysAreFree = trait_number(47),
};

constexpr Traits kProperties = ~(kGoalIsAllCards - 1);

constexpr std::pair<Trait, const char*> kTraitNames[] = {
    {kOnePack, "one_pack"},
    {kNoCells, "no_cells"},
    {kReserveIsOpen, "reserve_is_open"},
    {kReserveRefillsColumns, "reserve_refills_columns"},
    {kWasteRefillsReserve, "waste_refills_reserve"},
    {kFoundationsGoUpBySuit, "foundations_go_up_by_suit"},
    {kStandardFoundations, "standard_foundations"},
    {kFoundationsGoRoundSuits, "foundations_go_round_suits"},
    {kOneSuitlessFoundation, "one_suitless_foundation"},
    {kNoReturns, "no_returns"},
    {kSuitsLeaveWhole, "suits_leave_whole"},
    {kCardsLeaveInPairs, "cards_leave_in_pairs"},
    {kNoBuilding, "no_building"},
    {kUsualBuilding, "usual_building"},
    {kBuildsDown, "builds_down"},
    {kBuildsInAlternatingColours, "builds_in_alternating_colours"},
    {kParentsAreAlike, "parents_are_alike"},
    {kBuildsOnSuitNeighbours, "builds_on_suit_neighbours"},
    {kBuildsInSuit, "builds_in_suit"},
    {kBuildsOnSameRank, "builds_on_same_rank"},
    {kMovesBetweenColumns, "moves_between_columns"},
    {kRunsAreBuilt, "runs_are_built"},
    {kBuiltRunsMove, "built_runs_move"},
    {kSingleCardsMove, "single_cards_move"},
    {kAnyCardFillsSpaces, "any_card_fills_spaces"},
    {kKingsFillSpaces, "kings_fill_spaces"},
    {kNoLowCardFillsSpaces, "no_low_card_fills_spaces"},
    {kNothingFillsSpaces, "nothing_fills_spaces"},
    {kUsualSpaces, "usual_spaces"},
    {kAnyPileMoves, "any_pile_moves"},
    {kGoalIsAllCards, "goal_is_all_cards"},
    {kMovesAreUnconditional, "moves_are_unconditional"},
    {kNoAutomaticMoves, "no_automatic_moves"},
    {kSpacesStayEmpty, "spaces_stay_empty"},
    {kDrawsCommute, "draws_commute"},
    {kColumnsMaySwap, "columns_may_swap"},
    {kColumnsAreAlike, "columns_are_alike"},
    {kFoundationsMaySwap, "foundations_may_swap"},
    {kRemovalIsMonotone, "removal_is_monotone"},
    {kRunsMaySwapParents, "runs_may_swap_parents"},
    {kRemovalsAreMoves, "removals_are_moves"},
    {kOnlyRemovals, "only_removals"},
    {kOnlyMovesAndDeals, "only_moves_and_deals"},
    {kCardsMoveWhereTheyFit, "cards_move_where_they_fit"},
    {kGoalIsMonotone, "goal_is_monotone"},
    {kEarlyPlaysAreFree, "early_plays_are_free"},
};

// How far a game has come. A mechanism that is spent keeps more properties: once Spiderette's stock
// is dealt, the order of its columns no longer matters.
struct Stage {
  bool talon_is_empty = false;
  bool is_last_pass = false;
  bool first_pass_is_over = false;
  bool direction_is_fixed = false;

  static constexpr int kCount = 16;
  constexpr int index() const {
    return talon_is_empty | is_last_pass << 1 | first_pass_is_over << 2 | direction_is_fixed << 3;
  }
  static constexpr Stage from_index(int index) {
    return {(index & 1) != 0, (index & 2) != 0, (index & 4) != 0, (index & 8) != 0};
  }
};

struct StageTraits {
  Traits traits;
  int alike_columns;  // see Position::alike_columns
};

using TraitsByStage = std::array<StageTraits, Stage::kCount>;

TraitsByStage traits_of(const Rules& rules);

}  // namespace winnable
