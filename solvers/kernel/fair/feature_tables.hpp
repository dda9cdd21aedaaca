// The inputs of the value function: facts, each a number below kFeatures, and some totals, such as
// the number of face-down cards. Totals say less, but their worth is learnt from far fewer games.
//
// A fact speaks of ranks and of relations that the rules define, and never of a suit or of a
// column's number. So one game teaches about all those that differ only in these. The fitted
// weights depend on the meaning of every number, and must be fitted again after any change.
#pragma once

#include <algorithm>
#include <cstdint>

#include "model/cards.hpp"

namespace winnable::fair {

using Feature = std::uint16_t;

namespace tables {

// A block of feature numbers, with one for each combination of some counts. A count that is too
// large for its dimension takes the last place.
template <int... Sizes>
struct Table {
  template <typename Previous>
  static constexpr Table after(Previous previous) {
    return {previous.end()};
  }
  constexpr int end() const { return first + (Sizes * ...); }
  template <typename... Counts>
  Feature operator()(Counts... counts) const {
    int index = 0;
    ((index = index * Sizes + std::min(static_cast<int>(counts), Sizes - 1)), ...);
    return static_cast<Feature>(first + index);
  }

  int first;
};

constexpr int kAnyRank = kRanks + 1;  // the last is that of an unseen card
constexpr int kFar = 7;               // from its foundation, in cards that must go first

enum Support {
  kTable,
  kFaceDown,
  kParentInSuit,
  kParent,
  kMate,
  kLowerCard,
  kOtherCard,
  kSupports
};
enum Freedom { kOnTop, kCarried, kBuried, kFreedoms };
// When a talon card can be taken, if no other is taken first.
enum Access { kThisPass, kNextPass, kOneOff, kFurtherOff, kNever, kAccesses };
enum Place { kHome, kBuilt, kUnbuilt, kInTalon, kInPool, kPlaces };
constexpr int kPairsOfPlaces = kPlaces * (kPlaces + 1) / 2;

// The first totals count the face-up cards by their Support.
enum Total {
  kOfFaceDown = kSupports,
  kOfSpaces,
  kOfStock,
  kOfWaste,
  kOfReserve,
  kOfCardsHome,
  kOfRedeals,
  kOfWholeColumns,  // whose face-up cards move as one
  kOfBreaksOverFaceDown,
  kOfOpenColumns,  // with no face-down card
  kOfBlocks,       // cards that lie over a lower one of their suit
  kOfFitting,      // cards that are not built, and could be
  kOfShownTalon
};

// The whole position.
constexpr Table<2 * kCards + 1> kCardsToClear{0};
constexpr auto kStockSize = Table<2 * kCards + 1>::after(kCardsToClear);
constexpr auto kWasteSize = Table<32, 4>::after(kStockSize);  // and the redeals left
constexpr auto kStockAndRedeals = Table<32, 4>::after(kWasteSize);
constexpr auto kAllFaceDown = Table<48>::after(kStockAndRedeals);
constexpr auto kSpaces = Table<6, 2>::after(kAllFaceDown);  // and whether the stock is empty
constexpr auto kReserveSize = Table<32>::after(kSpaces);
constexpr auto kCellsInUse = Table<8>::after(kReserveSize);
constexpr auto kFoundationRank = Table<kAnyRank + 1>::after(kCellsInUse);
constexpr auto kRanksOfSuitShowing = Table<kRanks + 1>::after(kFoundationRank);
// The pool.
constexpr auto kPoolCardsOfRank = Table<kRanks, 9>::after(kRanksOfSuitShowing);
constexpr auto kPoolShareThatFits = Table<12, 2>::after(kPoolCardsOfRank);  // foundation, column
constexpr auto kPoolCardDistance = Table<kFar>::after(kPoolShareThatFits);
// A column: its face-down cards, and the cards that are not built or not carried.
constexpr auto kColumnBreaks = Table<8, 6>::after(kPoolCardDistance);
constexpr auto kColumnPieces = Table<4, 10>::after(kColumnBreaks);
constexpr auto kColumnTop = Table<kAnyRank, 3, 3>::after(kColumnPieces);  // face down, breaks
// A face-up card of a column.
constexpr auto kColumnCard = Table<kAnyRank, kSupports, kFreedoms>::after(kColumnTop);
constexpr auto kDistanceAndDepth = Table<kFar + 1, 8, 2>::after(kColumnCard);  // and if built
constexpr auto kBlocksItsSuit = Table<kRanks>::after(kDistanceAndDepth);
constexpr auto kRunInSuit = Table<kRanks, kRanks, 2>::after(kBlocksItsSuit);  // rank, length, top
// One that is not built: where its parents are, and what lies under it.
constexpr auto kParentsAt = Table<32, 4, 2>::after(kRunInSuit);
constexpr auto kRankOnFaceDown = Table<kRanks, 7>::after(kParentsAt);
// A seen card of the talon.
constexpr auto kTalonRank = Table<kRanks, kAccesses>::after(kRankOnFaceDown);
constexpr auto kTalonUse = Table<16, kAccesses, 6>::after(kTalonRank);  // and how deep it lies
constexpr auto kTalonDistance = Table<kFar + 1, kAccesses, 6>::after(kTalonUse);
constexpr auto kWasteTop = Table<kAnyRank, 2>::after(kTalonDistance);  // the top or the second
// A card of the reserve or a cell.
constexpr auto kLooseRank = Table<kAnyRank>::after(kWasteTop);
constexpr auto kLooseUse = Table<16, kFar + 1>::after(kLooseRank);
// Where two twins are, and their parents. The ranks are in four groups.
constexpr auto kTwinsAndParents = Table<kPairsOfPlaces, kPairsOfPlaces + 1, 4>::after(kLooseUse);
// Games in which a card leaves with a mate: its partner, or the card that it is played on.
constexpr auto kGridPlace = Table<kCards, 2>::after(kTwinsAndParents);  // and if it is unseen
constexpr auto kRankAndCovers = Table<kRanks, 8>::after(kGridPlace);
constexpr auto kMatesOfCard = Table<4, 3, 5, 7>::after(kRankAndCovers);  // covers; free, all, talon
constexpr auto kMatesOfRank = Table<kRanks, 5, 9>::after(kMatesOfCard);  // on the table; talon

}  // namespace tables

constexpr int kFeatures = tables::kMatesOfRank.end();
constexpr int kTotals = tables::kOfShownTalon + 1;

}  // namespace winnable::fair
