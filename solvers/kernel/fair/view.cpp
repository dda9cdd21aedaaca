#include "fair/view.hpp"

#include <algorithm>
#include <bit>

#include "fair/columns.hpp"
#include "support/random.hpp"
#include "support/require.hpp"

namespace winnable::fair {
namespace {

float cards_built_in_suit(const Position& position) {
  float built = 0;
  for (int index = 0; index < position.columns(); ++index) {
    const Cards cards = position.column(index).subspan(position.face_down(index));
    for (std::size_t depth = 1; depth < cards.size(); ++depth) {
      if (follows_in_suit(cards[depth], cards[depth - 1])) ++built;
    }
  }
  return built;
}

std::uint64_t hash_of(Cards cards, std::uint64_t label) {
  constexpr int kBitsPerCard = 6;
  std::uint64_t packed = Random(label).next();
  for (Card card : cards) packed = std::rotl(packed, kBitsPerCard) + card + 1;
  return Random(packed).next();
}

}  // namespace

void View::list_moves(MoveList& moves) const {
  position.list_moves(moves);
  if (!stand_ins || !position.rules().remove_pair) return;
  // A card may pair with the one that covers it, but a player cannot count on an unseen one.
  const MoveList listed = moves;
  moves.clear();
  for (Move move : listed) {
    const CardSet cards = only(move.card) | (move.is_pair() ? only(move.partner()) : 0);
    if (move.is_draw_or_redeal() || !(cards & stand_ins)) moves.push_back(move);
  }
}

void View::play(Move move) {
  if (move == kRedeal && position.rules().shuffles()) {
    auto forget = [this](Cards cards) {
      for (Card card : cards) {
        if (card != kUnseen) ++pool[card];
      }
    };
    for (int index = 0; index < position.columns(); ++index) forget(position.column(index));
    forget(position.reserve());
  }
  position.play(move);
}

CardSet View::uncovered_stand_ins() const {
  if (!stand_ins) return 0;
  const CardSet in_grid = set_of(position.reserve());
  CardSet uncovered = 0;
  for (Card card : Each{stand_ins}) {
    if (!(position.rules().covers_of[card] & in_grid)) uncovered |= only(card);
  }
  return uncovered;
}

float View::share_home() const {
  if (position.won()) return 1;
  const Rules& rules = position.rules();
  auto left = static_cast<float>(position.cards_to_clear() + position.cards_locked());
  // Few lost games finish a suit, so a card that is built in suit counts as half-way there.
  if (rules.acceptance == form::Acceptance::kWholeSuit) {
    left -= 0.5f * cards_built_in_suit(position);
  }
  return 1 - left / static_cast<float>(count(rules.pack()) * rules.copies);
}

std::uint64_t View::hash() const {
  // The piles' hashes are added, so their order counts only through their labels.
  const Cards tops = Cards(position.tops()).first(position.rules().foundations.size());
  const std::uint64_t cursor = std::uint64_t{position.waste().size()} << 16 | position.redeals();
  std::uint64_t sum = hash_of(position.talon(), ~cursor) + hash_of(position.reserve(), 1 << 20) +
                      hash_of(position.cells(), 1 << 21) + hash_of(tops, 1 << 22);
  const bool are_alike = columns_look_alike(position);
  for (int index = 0; index < position.columns(); ++index) {
    const int place = are_alike ? 0 : index;
    sum += hash_of(position.column(index), place << 8 | position.face_down(index));
  }
  return sum;
}

Sample::Sample(const View& start, std::uint64_t number) : view_(start), number_(number) {
  shuffle_pool();
  if (!start.stand_ins) return;
  std::vector<std::optional<Card>> grid = start.position.rules().fixed.grid;
  view_.stand_ins = 0;
  // The lowest row is turned up first, so it gets the cards that are spread most evenly.
  for (auto place = grid.rbegin(); place != grid.rend(); ++place) {
    if (!*place || !(start.stand_ins & only(**place))) continue;
    *place = deal(/*from_front=*/false);
    view_.stand_ins |= only(**place);
  }
  rules_ = start.position.rules().with_grid(std::move(grid));
  view_.position = start.position.with_grid_of(*rules_);
}

void Sample::show(const View& later, bool after_draw) {
  const bool has_gathered = later.pool != view_.pool;
  view_ = later;
  if (has_gathered) shuffle_pool();
  for (Card card : Each{view_.uncovered_stand_ins()}) {
    view_.stand_ins &= ~only(card);
    --view_.pool[card];
  }
  view_.position.name_shown_cards([&] {
    const Card card = deal(after_draw);
    --view_.pool[card];
    return card;
  });
}

void Sample::shuffle_pool() {
  front_ = back_ = 0;
  for (Card card = 0; card < kCards; ++card) {
    for (int copy = 0; copy < view_.pool[card]; ++copy) shuffled_[back_++] = card;
  }
  if (back_ == 0) return;
  // As many samples in a row as the pool has cards share a shuffle, and each cuts it in another
  // place. All cards but the two ends are then shuffled again.
  const std::span cards = std::span(shuffled_).first(back_);
  const std::uint64_t seed_of_pass = Random(view_.position.redeals()).next();
  Random(seed_of_pass + number_ / cards.size()).shuffle(cards);
  std::ranges::rotate(cards, cards.begin() + number_ % cards.size());
  if (cards.size() > 2) Random(~seed_of_pass + number_).shuffle(cards.subspan(1, cards.size() - 2));
}

Card Sample::deal(bool from_front) {
  require(front_ < back_, "the pool has too few cards");
  return from_front ? shuffled_[front_++] : shuffled_[--back_];
}

}  // namespace winnable::fair
