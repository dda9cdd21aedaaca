#include "search/beam/links.hpp"

#include <algorithm>

#include "support/state_store.hpp"

namespace winnable::beam {
namespace {

// A random word for each card on each thing. After the cards come the piles, as the bottom of a
// link, and then the piles again, for the card on top of them.
constexpr int kBottoms = kCards, kTops = kBottoms + kPiles, kThings = kTops + kPiles;
const auto kHashes = [] {
  std::array<std::array<std::uint64_t, kCards + 1>, kThings> hashes;
  std::uint64_t counter = 0;
  for (auto& row : hashes) {
    for (std::uint64_t& hash : row) {
      hash = ++counter * kHashMultiplier;
      hash = (hash ^ hash >> 32) * kHashMultiplier;
      hash = (hash ^ hash >> 29) * kHashMultiplier;
      hash ^= hash >> 32;
    }
  }
  return hashes;
}();

// The weights of coming links are in so many parts of a link that is there.
constexpr int kComingShares = 16;

int cost_of_link(const Rules& rules, const Weights& weights, Card card, Card under,
                 bool is_face_up) {
  const bool is_built = rules.builds(card, under);
  if (is_built && is_face_up) {
    const bool is_in_run = rules.carries(under, card) || rules.has(kSingleCardsMove);
    return is_in_run ? 0 : weights.built_outside_run;
  }
  const int rise = rank_of(card) - rank_of(under);
  const int over_lower = rise > 0 ? weights.over_lower + weights.over_lower_gap * rise / 4 : 0;
  return weights.unbuilt_card + over_lower;
}

}  // namespace

LinkCosts::LinkCosts(const Rules& rules, const Weights& weights) : weights_(weights) {
  for (Card card : Each{rules.pack()}) {
    const int ranks_below_king = rules.ranks - rank_of(card);
    for (Card under : Each{rules.pack()}) {
      links_[under][card] =
          static_cast<std::int16_t>(cost_of_link(rules, weights, card, under, true));
      hidden_links_[under][card] = static_cast<std::int16_t>(
          cost_of_link(rules, weights, card, under, false) + weights.face_down_card);
    }
    links_[kTable][card] = static_cast<std::int16_t>(
        weights.column_in_use +
        (weights.low_bottom_card * ranks_below_king + weights.high_bottom_card * rank_of(card)) /
            4);
    tops_[card] = weights.low_top_card * ranks_below_king / 4;
    earlier_[card] = previous_in_suit(suit_up_to(card));
  }
}

Scorer::Scorer(const Position& position, const LinkCosts& costs)
    : position_(position), costs_(costs), columns_differ_(!position.has(kColumnsAreAlike)) {
  if (position.rules().draws_to(form::Group::kTableau)) coming_ = position.stock();
}

// The link of a card that lies, or is put, at this depth of a column.
inline Score Scorer::link(int index, int depth, Card card) const {
  if (depth == 0) {
    return {costs_.of(card, LinkCosts::kTable), 0,
            kHashes[kBottoms + (columns_differ_ ? index : 0)][card]};
  }
  const Cards below = position_.column(index).first(depth);
  const Card under = below.back();
  const bool is_hidden = depth <= position_.face_down(index);
  int cost = is_hidden ? costs_.on_face_down(card, under) : costs_.of(card, under);
  const Rules& rules = position_.rules();
  if (rules.has(kSingleCardsMove)) cost += cost_of_burying(below, card);
  const std::uint64_t hash = kHashes[under][card];
  const bool is_unbuilt = is_hidden || !rules.builds(card, under);
  return {cost, is_unbuilt ? static_cast<std::uint32_t>(hash >> 32) : 0, hash};
}

// What a card costs for all that lie under it. It is counted only where cards move singly, since
// the cards of a run would change their costs when it moves.
inline int Scorer::cost_of_burying(Cards below, Card card) const {
  const Weights& weights = costs_.weights();
  const CardSet cards = set_of(below);
  const int rise = std::max(rank_of(card) - rank_of(lowest(cards)), 0);
  return weights.blocker_gap * rise / 4 + (costs_.blocks(card, cards) ? weights.suit_blocker : 0);
}

// The term for a column's top card, or kTable for a space, after so many more deals.
inline Score Scorer::top(int index, int card, int deals) const {
  Score score{card == LinkCosts::kTable ? 0 : costs_.of_top(static_cast<Card>(card))};
  const int next = index + deals * position_.columns();
  if (next < std::ssize(coming_)) {
    score += {costs_.weights().coming_link * costs_.of(coming_[next], card) / kComingShares, 0,
              kHashes[kTops + index][card]};
  }
  return score;
}

inline Score Scorer::waste_link(Card card, CardSet below) const {
  const Weights& weights = costs_.weights();
  const int rise = below ? std::max(rank_of(card) - rank_of(lowest(below)), 0) : 0;
  const int by_rank =
      weights.waste_blocker_gap * rise + weights.low_waste_card * (kRanks - rank_of(card));
  const int blocker = costs_.blocks(card, below) ? weights.waste_suit_blocker : 0;
  return {weights.waste_card + by_rank / 4 + blocker, 0, kHashes[kBottoms + kWaste][card]};
}

inline Score Scorer::loose_card(Pile pile, Card card) const {
  const Weights& weights = costs_.weights();
  return {pile == kCell ? weights.cell_card : weights.reserve_card, 0,
          kHashes[kBottoms + pile][card]};
}

Score Scorer::whole() const {
  Score score{costs_.weights().card_in_play * position_.cards_to_clear()};
  for (int index = 0; index < position_.columns(); ++index) {
    const Cards column = position_.column(index);
    for (int depth = 0; depth < std::ssize(column); ++depth) {
      score += link(index, depth, column[depth]);
    }
    score += top(index, column.empty() ? LinkCosts::kTable : column.back());
  }
  CardSet below = 0;
  for (Card card : position_.waste()) {
    score += waste_link(card, below);
    below |= only(card);
  }
  for (Card card : position_.reserve()) score += loose_card(kReserve, card);
  for (Card card : position_.cells()) score += loose_card(kCell, card);
  return score;
}

// What the score loses where the card is picked up. `last` becomes the top card of those that move.
inline Score Scorer::taken_off(Pile from, Card card, Card& last) const {
  if (from == kWaste) {
    const Cards waste = position_.waste();
    return waste_link(card, set_of(waste.first(waste.size() - 1)));
  }
  if (from == kFoundation) return {-costs_.weights().card_in_play};
  if (from >= position_.columns()) return loose_card(from, card);
  const Cards column = position_.column(from);
  int depth = static_cast<int>(column.size()) - 1;
  while (column[depth] != card) --depth;
  last = column.back();
  return link(from, depth, card) + top(from, last) -
         top(from, depth == 0 ? LinkCosts::kTable : column[depth - 1]);
}

Score Scorer::change_by_draw() const {
  Score change;
  for (int index = 0; index < std::min<int>(position_.columns(), coming_.size()); ++index) {
    const Cards column = position_.column(index);
    change += link(index, static_cast<int>(column.size()), coming_[index]) +
              top(index, coming_[index], 1) -
              top(index, column.empty() ? LinkCosts::kTable : column.back());
  }
  if (position_.rules().draws_to(form::Group::kWaste)) {
    const Cards stock = position_.stock();
    CardSet below = set_of(position_.waste());
    for (Card card :
         stock.first(std::min<std::size_t>(position_.rules().cards_per_draw(), stock.size()))) {
      change += waste_link(card, below);
      below |= only(card);
    }
  }
  return change;
}

Score Scorer::change(Move move) const {
  if (move.is_draw_or_redeal()) return change_by_draw();
  Card last = move.card;
  Score change = Score{} - taken_off(move.from, move.card, last);
  if (move.goes_to_foundation()) {
    change.cost -= costs_.weights().card_in_play;
    // Numbered foundations differ, and so do the partners of a pair.
    if (move.to > kFoundation || move.is_pair()) change.hash += kHashes[kTops + move.to][move.with];
  } else if (move.to == kCell) {
    change += loose_card(kCell, move.card);
  } else {
    const Cards target = position_.column(move.to);
    change += link(move.to, static_cast<int>(target.size()), move.card) + top(move.to, last) -
              top(move.to, target.empty() ? LinkCosts::kTable : target.back());
  }
  return change;
}

}  // namespace winnable::beam
