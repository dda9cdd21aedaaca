// The rules of one game, as the compiled referee has them. building/compiled_referee.py fills
// them in from the normal form, and numbers the cards and the piles.
//
// Nothing in this folder includes anything of the solvers' kernel, so that a mistake in the
// search's model cannot be repeated in the check of its lines.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

namespace layouts::referee {

inline constexpr int kCards = 52;

// From 0 to 51, or `kNoCard`.
using Card = std::uint8_t;
inline constexpr Card kNoCard = kCards;
using Cards = std::vector<Card>;
using CardSet = std::bitset<kCards>;
// A relation between cards: for each card, the cards that it is related to.
using Relation = std::array<CardSet, kCards>;

// Which cards a pile gives up, and which it takes. building/piles.py has a class for each.
enum class Kind {
  kColumn,
  kGridPlace,
  kStock,
  kSquaredPile,
  kOpenReserve,
  kFreeCells,
  kFoundationTops,
  kWasteFoundation,
  kWholeSuits,
};

// These two have the members of the normal form's enums that the compiled referee can play.
enum class Extent { kOneCard, kAnyRun, kWholeColumn, kOneCardOrWholeColumn };
enum class Condition { kStockIsEmpty, kWasteIsEmpty, kNoColumnIsEmpty, kTargetIsNotEmpty };

// Piles are named by their places in `Rules::piles`. The columns follow these, and then the grid.
enum PileNumber : int { kStock, kWaste, kReserve, kCells, kFoundations, kFirstColumn };

struct PileRules {
  Kind kind;
  // The most cards that a move may leave here, if there is a limit.
  std::optional<std::size_t> capacity;
  // The cards that may stay here in a game that is won.
  CardSet may_remain;
  // For a place of a grid: the places that lie on it.
  std::vector<int> covers;
  // When a transfer has taken a card from here, the first of these that has a card may refill it.
  std::vector<int> refill_sources;
  // Whether the card that shows here can leave as one of a pair.
  bool gives_pairs;
};

struct Transfer {
  Extent extent;
  std::vector<Condition> guards;
};

struct Draw {
  // Each of these piles in turn gets `cards` cards.
  std::vector<int> targets;
  std::size_t cards;
  std::vector<Condition> guards;
};

struct Pairs {
  Relation partners;
  // Whether a card of the grid counts as showing for a partner that alone covers it.
  bool overlap;
};

struct Rules {
  std::vector<PileRules> piles;
  // By source, and then by target.
  std::vector<std::vector<std::optional<Transfer>>> transfers;
  Relation parents;
  Relation carriers;
  CardSet space_fillers;
  // For each card, the foundations' top cards that it goes on, or `kNoCard`, in the order of
  // choice.
  std::array<Cards, kCards> cards_below;
  // Each suit from its highest card to its lowest, where suits leave whole.
  std::vector<Cards> whole_suits;
  bool removes_suits_at_once;
  std::optional<Draw> draw;
  // One more than there are redeals, unless they have no limit.
  std::optional<int> passes;
  std::optional<Pairs> pairs;
};

}  // namespace layouts::referee
