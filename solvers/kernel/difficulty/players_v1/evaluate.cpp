#include "difficulty/players_v1/evaluate.hpp"

#include <algorithm>
#include <utility>

namespace winnable::players {
namespace {

// What each thing costs. They are frozen with the rest.
constexpr int kCardInPlay = 7;
constexpr int kCardInFreeTalon = 2, kCardInLimitedTalon = 16;
constexpr int kCardInReservePile = 30, kCardInGrid = 12;
constexpr int kCardInOneOfFewCells = 24, kCardInOneOfManyCells = 14, kFewCells = 4;
constexpr int kFaceDownCard = 40, kPairOfFaceDownCards = 4;
constexpr int kColumnInUse = 26, kColumnInUseForWholeSuits = 20;
constexpr int kBreakInRun = 16;
constexpr int kUnbuiltCardBesideCells = 10;
constexpr int kBlocker = 3, kBlockerBesideCells = 14, kBlockerOfSuitlessFoundations = 12;
constexpr int kCardOnWantedCard = 8, kMostCardsCountedOnWantedCard = 3;
constexpr int kRankAheadOfOtherFoundations = 5, kFreeRanksAhead = 2;
// What each thing that is still to come is worth.
constexpr int kDrawToFoundation = 14, kGathering = 300, kDrawBesidePairs = 1, kPassBesidePairs = 30;

constexpr int kHighestRank = 13;

constexpr auto kCardHashes = [] {
  std::array<std::uint64_t, kCards> hashes;
  for (Card card = 0; card < kCards; ++card) hashes[card] = scramble(kCardNumbers[card] + 1) | 1;
  return hashes;
}();

// Which card lies on which says all about a pile.
std::uint64_t fingerprint_of(Cards cards, std::uint64_t salt) {
  std::uint64_t sum = salt, below = 1;
  for (Card card : cards) {
    sum += std::rotl(kCardHashes[card], 17) * below;
    below = kCardHashes[card];
  }
  return scramble(sum);
}

std::uint64_t fingerprint_of_tops(const View& view) {
  std::uint64_t sum = 0;
  for (int foundation = 0; foundation < 16; ++foundation) sum = 59 * sum + view.top_of(foundation);
  return scramble(sum);
}

int cost_of_breaks(const View& view, Cards cards) {
  int cost = 0;
  for (std::size_t depth = 1; depth < cards.size(); ++depth) {
    if (!view.builds(cards[depth], cards[depth - 1])) cost += kBreakInRun;
    if (!view.carries(cards[depth - 1], cards[depth])) cost += kBreakInRun;
  }
  return cost;
}

// What lies on other cards, and above all on those that are wanted soon.
int cost_of_covers(const View& view, Cards column, CardSet wanted) {
  const int size = static_cast<int>(column.size());
  int cost = size - 1, lowest_rank = kHighestRank;
  for (int depth = 0; depth < size; ++depth) {
    const Card card = column[depth];
    if (wanted & only(card)) cost += std::min(size - 1 - depth, kMostCardsCountedOnWantedCard);
    if (view.facts().has_like_suitless_foundations && rank_of(card) > lowest_rank) {
      cost += kBlockerOfSuitlessFoundations;
    }
    lowest_rank = std::min(lowest_rank, rank_of(card));
  }
  return cost;
}

int cost_of_column(const View& view, int index, CardSet wanted) {
  const Facts& facts = view.facts();
  const Cards column = view.column(index);
  if (column.empty()) return 0;
  const int face_down = view.face_down(index), size = static_cast<int>(column.size());
  int cost = face_down * (kFaceDownCard + kPairOfFaceDownCards * face_down);
  if (facts.removes_whole_suits) {
    return cost + kColumnInUseForWholeSuits + cost_of_breaks(view, column.subspan(face_down));
  }
  if (!facts.has_standard_foundations || facts.builds_nothing) {
    return cost + cost_of_covers(view, column, wanted);
  }
  if (!facts.moves_between_columns) {
    // Cards leave only for the foundations, so what counts is how much more the column can take.
    return cost + 2 * rank_of(column.front()) - rank_of(column.back());
  }
  if (facts.any_card_fills_spaces) cost += kColumnInUse;
  for (int depth = face_down, lowest_rank = kHighestRank; depth < size; ++depth) {
    const Card card = column[depth];
    if (rank_of(card) > lowest_rank) cost += facts.cells > 0 ? kBlockerBesideCells : kBlocker;
    if (facts.cells > 0 && depth > 0 && !view.builds(card, column[depth - 1])) {
      cost += kUnbuiltCardBesideCells;
    }
    if (!facts.moves_runs && wanted & only(card)) cost += kCardOnWantedCard * (size - 1 - depth);
    lowest_rank = std::min(lowest_rank, rank_of(card));
  }
  return cost;
}

int cost_of_talon(const View& view) {
  const Facts& facts = view.facts();
  if (facts.removes_pairs) {
    const int passes = view.has_free_redeals() ? 0 : view.redeals();
    return -(kDrawBesidePairs * view.stock_size() + kPassBesidePairs * passes);
  }
  if (facts.draws_to_waste) {
    const int per_card = view.has_free_redeals() ? kCardInFreeTalon : kCardInLimitedTalon;
    return per_card * static_cast<int>(view.talon().size());
  }
  // Where a draw does more than show a card, it is worth having, and a player puts it off.
  const int per_card = facts.draws_to_foundation ? kDrawToFoundation : 1;
  const int gatherings = view.will_gather() ? view.redeals() : 0;
  return -(per_card * view.stock_size() + kGathering * gatherings);
}

int lowest_height(const View& view) {
  int lowest = kHighestRank;
  for (int suit = 0; suit < 4; ++suit) {
    lowest = std::min(lowest, view.height(suit, view.facts().copies - 1));
  }
  return lowest;
}

// A foundation that runs ahead of the others takes away parents.
int cost_of_uneven_foundations(const View& view) {
  const Facts& facts = view.facts();
  if (facts.builds_in_suit || !facts.moves_between_columns || !facts.has_standard_foundations) {
    return 0;
  }
  int ranks_ahead = 0;
  for (int suit = 0, lowest = lowest_height(view); suit < 4; ++suit) {
    ranks_ahead += std::max(view.height(suit, 0) - lowest - kFreeRanksAhead, 0);
  }
  return kRankAheadOfOtherFoundations * ranks_ahead;
}

bool is_obvious(const View& view, Move move) {
  const Facts& facts = view.facts();
  if (move.to != kFoundation || (move.from == kWaste && facts.cards_per_draw > 1)) return false;
  if (facts.removes_pairs) return !move.is_pair();
  if (!facts.has_standard_foundations) return !facts.foundations_take_next_card;
  return rank_of(move.card) <= lowest_height(view) + kFreeRanksAhead ||
         (facts.builds_in_suit && facts.copies == 1);
}

bool moves_whole_column_to_space(const View& view, Move move) {
  return move.from < view.alike_columns() && move.to < view.alike_columns() &&
         view.column(move.to).empty() && view.column(move.from)[0] == move.card;
}

}  // namespace

Evaluation evaluate(const View& view) {
  const Facts& facts = view.facts();
  int cost =
      kCardInPlay * view.cards_left() + cost_of_talon(view) + cost_of_uneven_foundations(view);
  std::uint64_t fingerprint = 0;

  const CardSet wanted = view.wanted();
  for (int index = 0; index < view.columns(); ++index) {
    cost += cost_of_column(view, index, wanted);
    const int face_down = view.face_down(index);
    fingerprint += fingerprint_of(view.column(index).subspan(face_down), face_down);
  }

  // Each of the other piles has a salt of its own.
  const bool waste_size_counts = !view.has_free_redeals() || facts.cards_per_draw > 1;
  const std::uint64_t cursor = waste_size_counts ? view.waste_size() + 1 : 0;
  fingerprint += fingerprint_of(view.talon(), (cursor + 256 * view.redeals() + 1) << 8);

  const SortedCards reserve = view.reserve();
  fingerprint += fingerprint_of(reserve, std::uint64_t{1} << 40);
  if (facts.reserve_is_a_pile) cost += kCardInReservePile * static_cast<int>(reserve.size());
  if (facts.has_grid) cost += kCardInGrid * static_cast<int>(reserve.size());
  if (facts.cells > 0) {
    const SortedCards cells = view.cells();
    fingerprint += fingerprint_of(cells, std::uint64_t{1} << 41);
    const int per_card = facts.cells > kFewCells ? kCardInOneOfManyCells : kCardInOneOfFewCells;
    cost += per_card * static_cast<int>(cells.size());
  }
  if (facts.has_numbered_foundations) fingerprint += fingerprint_of_tops(view);
  return {cost, fingerprint};
}

void list_natural_moves(const View& view, MoveList& moves) {
  MoveList legal;
  view.list_moves(legal);
  moves.clear();
  std::optional<Move> obvious;
  for (Move move : legal) {
    const bool comes_first = !obvious || kCardNumbers[move.card] < kCardNumbers[obvious->card];
    if (comes_first && is_obvious(view, move)) obvious = move;
    if (!move.is_return() && !moves_whole_column_to_space(view, move)) moves.push_back(move);
  }
  if (obvious) {
    moves.clear();
    moves.push_back(*obvious);
  }
}

}  // namespace winnable::players
