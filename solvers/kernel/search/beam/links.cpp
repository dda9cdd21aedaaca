#include "search/beam/links.hpp"

#include <algorithm>
#include <vector>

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

// The weight `coming_link` is in sixteenths of what the link will cost once it is made.
constexpr int kComingShares = 16;

std::uint32_t family_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32); }

// The cards that the foundation takes at each step from when it is empty.
std::vector<CardSet> steps_of(const Foundation& foundation, int most_steps) {
  std::vector<CardSet> steps;
  for (CardSet next = foundation.takes[0]; next && std::ssize(steps) < most_steps;) {
    steps.push_back(next);
    next = foundation.takes[foundation.top_for(highest(next))];
  }
  return steps;
}

}  // namespace

LinkCosts::LinkCosts(const Rules& rules, const Weights& weights, std::uint64_t seed)
    : weights_(weights) {
  read_foundations(rules);
  const int most_bias = 2 * weights.unbuilt_card;
  const auto with_bias = [&](int cost, int under, Card card) {
    const std::uint64_t random = kHashes[under][card] * seed * kHashMultiplier >> 32;
    const int bias = cost == 0 ? 0 : static_cast<int>(random * most_bias >> 32);
    return static_cast<std::int16_t>(cost + bias);
  };
  for (Card card : Each{rules.pack()}) {
    const int below_king = rules.ranks - height(card);
    for (Card under : Each{rules.pack()}) {
      links_[under][card] = with_bias(cost_of_link(rules, card, under, true), under, card);
      hidden_links_[under][card] =
          with_bias(cost_of_link(rules, card, under, false) + weights.face_down_card, under, card);
    }
    const int by_rank =
        (weights.low_bottom_card * below_king + weights.high_bottom_card * height(card)) / 4;
    links_[kTable][card] = with_bias(weights.column_in_use + by_rank, kTable, card);
    tops_[card] = weights.low_top_card * below_king / 4;
  }
}

// Where a card's foundations disagree, it gets the mean of its heights, and as earlier cards those
// that they all take first.
void LinkCosts::read_foundations(const Rules& rules) {
  std::array<int, kCards> sums{};
  earlier_.fill(~CardSet{0});
  const bool follow_ranks =
      rules.has(kFoundationsGoUpBySuit) || rules.acceptance != form::Acceptance::kNextCard;
  for (std::size_t number = 0; !follow_ranks && number < rules.foundations.size(); ++number) {
    const Foundation& foundation = rules.foundations[number];
    CardSet taken = 0;
    int height = 0;
    for (CardSet step : steps_of(foundation, rules.ranks)) {
      ++height;
      for (Card card : Each{step}) {
        order_may_change_ |= foundations_of_[card] && earlier_[card] != taken;
        sums[card] += height;
        foundations_of_[card] |= form::Numbers{1} << number;
        earlier_[card] &= taken;
        taken_before_[number][card] = taken;
        taken_[number][foundation.top_for(card)] = taken | step;
      }
      taken |= step;
    }
    taken_[number][kShut] = taken;
  }
  for (Card card : Each{rules.pack()}) {
    const int foundations = count(foundations_of_[card]);
    heights_[card] = foundations ? sums[card] / foundations : rank_of(card);
    if (!foundations) earlier_[card] = previous_in_suit(suit_up_to(card));
    of_height_[heights_[card]] |= only(card);
    heights_are_ranks_ &= heights_[card] == rank_of(card);
  }
}

inline LinkCosts::Earlier LinkCosts::earlier(Card card, const Position::Tops& tops) const {
  if (!order_may_change_) return {earlier_[card], earlier_[card]};
  Earlier cards{.surely = ~only(card), .perhaps = 0};
  for (int number : Each{foundations_of_[card]}) {
    const CardSet taken = taken_[number][tops[number]];
    if (taken & only(card)) continue;
    cards.surely &= taken_before_[number][card] & ~taken;
    cards.perhaps |= taken_before_[number][card] & ~taken;
  }
  return cards;
}

int LinkCosts::cost_of_link(const Rules& rules, Card card, Card under, bool is_face_up) const {
  if (rules.builds(card, under) && is_face_up) {
    const bool is_in_run = rules.carries(under, card) || rules.has(kSingleCardsMove);
    return is_in_run ? 0 : weights_.built_outside_run;
  }
  const int rise = height(card) - height(under);
  const int over_lower = rise > 0 ? weights_.over_lower + weights_.over_lower_gap * rise / 4 : 0;
  return weights_.unbuilt_card + over_lower;
}

inline int LinkCosts::rise(Card card, CardSet below) const {
  if (!below) return 0;
  if (heights_are_ranks_) return std::max(rank_of(card) - rank_of(lowest(below)), 0);
  int lowest_height = 1;
  while (lowest_height < height(card) && !(of_height_[lowest_height] & below)) ++lowest_height;
  return height(card) - lowest_height;
}

Scorer::Scorer(const Position& position, const LinkCosts& costs)
    : position_(position),
      costs_(costs),
      columns_differ_(!position.has(kColumnsAreAlike)),
      refills_(position.rules().column_refill) {
  if (position.rules().draws_to(form::Group::kTableau)) coming_ = position.stock();
}

// The link of a card that lies, or is put, at this depth of a column.
inline Score Scorer::link(int index, int depth, Card card) const {
  if (depth == 0) {
    const std::uint64_t hash = kHashes[kBottoms + (columns_differ_ ? index : 0)][card];
    return {costs_.of(card, LinkCosts::kTable), refills_ ? family_of(hash) : 0, hash};
  }
  const Cards below = position_.column(index).first(depth);
  const Card under = below.back();
  const bool is_hidden = depth <= position_.face_down(index);
  int cost = is_hidden ? costs_.on_face_down(card, under) : costs_.of(card, under);
  const Rules& rules = position_.rules();
  if (rules.has(kSingleCardsMove)) cost += cost_of_burying(below, card);
  const std::uint64_t hash = kHashes[under][card];
  const bool is_unbuilt = is_hidden || !rules.builds(card, under);
  return {cost, is_unbuilt ? family_of(hash) : 0, hash};
}

// What a card costs for all that lie under it. It is counted only where cards move singly, since
// the cards of a run would change their costs when it moves.
inline int Scorer::cost_of_burying(Cards below, Card card) const {
  const Weights& weights = costs_.weights();
  const CardSet cards = set_of(below);
  const auto [surely, perhaps] = costs_.earlier(card, position_.tops());
  const int by_height = weights.blocker_gap * costs_.rise(card, cards) / 4;
  if (cards & surely) return by_height + weights.suit_blocker;
  return by_height + (cards & perhaps ? weights.possible_blocker : 0);
}

// The term for a column's top card, or kTable for a space, after `deals` more deals.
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
  const int by_rank = weights.waste_blocker_gap * costs_.rise(card, below) +
                      weights.low_waste_card * (kRanks - costs_.height(card));
  const int blocker =
      below & costs_.earlier(card, position_.tops()).surely ? weights.waste_suit_blocker : 0;
  const std::uint64_t hash = kHashes[kBottoms + kWaste][card];
  return {weights.waste_card + by_rank / 4 + blocker, refills_ ? family_of(hash) : 0, hash};
}

inline Score Scorer::top_of_waste() const {
  const Cards waste = position_.waste();
  return waste_link(waste.back(), set_of(waste.first(waste.size() - 1)));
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
inline Score Scorer::taken_off(Move move, Card& last) const {
  const Pile from = move.from;
  const Card card = move.card;
  if (from == kWaste) return top_of_waste();
  if (from >= kFoundation) return {-costs_.weights().card_in_play};
  if (from >= position_.columns()) return loose_card(from, card);
  const Cards column = position_.column(from);
  const int depth = depth_of(move, column);
  last = column.back();
  const Score lost = link(from, depth, card) + top(from, last);
  return lost - (depth == 0 ? emptied(from) : top(from, column[depth - 1]));
}

// What a column scores once its last card has left, less what a refill takes from another pile.
Score Scorer::emptied(int index) const {
  const auto refilled = [&](Card card) { return link(index, 0, card) + top(index, card); };
  if (const form::Refill* refill = position_.rules().column_refill) {
    const Cards waste = position_.waste(), stock = position_.stock(), reserve = position_.reserve();
    for (form::Group source : refill->sources) {
      if (source == form::Group::kStock && !stock.empty()) return refilled(stock.front());
      if (source == form::Group::kWaste && !waste.empty()) {
        return refilled(waste.back()) - top_of_waste();
      }
      if (source == form::Group::kReserve && !reserve.empty()) {
        return refilled(reserve.back()) - loose_card(kReserve, reserve.back());
      }
    }
  }
  return top(index, LinkCosts::kTable);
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
  Score change = Score{} - taken_off(move, last);
  if (move.goes_to_foundation()) {
    change.cost -= costs_.weights().card_in_play;
    // Numbered foundations differ, and so do the partners of a pair.
    if (move.to > kFoundation || move.is_pair()) {
      change.hash += kHashes[kTops + move.to][move.detail];
    }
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
