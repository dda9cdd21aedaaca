#include "model/position.hpp"

#include <algorithm>
#include <cstring>

#include "support/require.hpp"

namespace winnable {
namespace {

// A key holds a byte for each card, with a flag on the last of a segment and a byte for a segment
// that is empty, and a flag on the last face-down card. Then come the counters.
constexpr std::uint8_t kFaceDown = 0x40;
constexpr std::uint8_t kLast = 0x80;
constexpr std::uint8_t kEmpty = 0xFF;

}  // namespace

Position::Position(const Rules& rules, const Layout& layout) : rules_(&rules) {
  check_shape(rules, layout);
  columns_ = static_cast<std::uint8_t>(layout.columns.size());
  for (int index = 0; index < columns_; ++index) {
    append(index, layout.columns[index]);
    face_down_[index] = static_cast<std::uint8_t>(layout.face_down[index]);
  }
  // Where cards come to an open reserve, it is kept in order so that a position has one key.
  if (rules.reserve_refill || rules.unlock) {
    for (Card card : layout.reserve) insert_sorted(reserve_segment(), card);
  } else {
    append(reserve_segment(), layout.reserve);
  }
  append(talon_segment(), layout.waste);
  append(talon_segment(), layout.stock);
  for (Card card : layout.cells) insert_sorted(cells_segment(), card);
  waste_size_ = static_cast<std::uint8_t>(layout.waste.size());
  redeals_ = static_cast<std::uint16_t>(layout.redeals.value_or(kUnlimited));
  for (std::size_t number = 0; number < layout.foundations.size(); ++number) {
    const std::optional<Card> top = layout.foundations[number];
    if (top) tops_[number] = rules.foundations[number].top_for(*top);
  }
  sort_foundations();
  const char* fault = broken_invariant();
  require(!fault, fault);
}

bool Position::is_locked(std::size_t foundation) const {
  const bool is_full = !rules_->foundations[foundation].takes[tops_[foundation]];
  return rules_->fixed.locked[foundation] && !is_full;
}

int Position::cards_locked() const {
  int cards = 0;
  for_each_locked_card([&](Card) { ++cards; });
  return cards;
}

bool Position::won() const {
  if (rules_->lesser_goal) return cards_short_of_goal() == 0;
  const int in_columns = starts_[columns_];
  if (cards_to_clear() > in_columns || in_columns > rules_->most_cards_that_remain) return false;
  const CardSet remaining = set_of({cards_.data(), cards_.data() + in_columns});
  return !(remaining & ~rules_->may_remain) && cards_locked() == 0;
}

int Position::cards_short_of_goal() const {
  const auto& [most_left, counts_talon, named] = *rules_->lesser_goal;
  const int left = cards_left() + cards_locked() - (counts_talon ? 0 : std::ssize(talon()));
  if (named.empty()) return std::max(left - most_left, 0);

  std::array<int, kCards> too_many;
  too_many.fill(-rules_->copies);
  for (Card card : named) ++too_many[card];
  for_each_card([&](Card card) { ++too_many[card]; });
  for_each_locked_card([&](Card card) { ++too_many[card]; });
  int named_left = 0;
  for (Card card : Each{rules_->named_cards}) named_left += std::max(too_many[card], 0);
  return std::max(left - most_left, named_left);
}

CardSet Position::on_foundations() const {
  CardSet cards = 0;
  for (int suit = 0; suit < kSuits; ++suit) {
    cards |= kSuitSets[suit] & up_to_rank(height(suit, rules_->copies - 1));
  }
  return cards;
}

Pile Position::pile_of(Card card) const {
  const auto place =
      std::find(cards_.begin(), cards_.begin() + cards_left(), card) - cards_.begin();
  if (place == cards_left()) return kFoundation;
  int index = 0;
  while (starts_[index + 1] <= place) ++index;
  if (index < columns_) return static_cast<Pile>(index);
  if (index == reserve_segment()) return kReserve;
  if (index == cells_segment()) return kCell;
  return place - starts_[index] < waste_size_ ? kWaste : kStock;
}

void Position::erase(int segment, int offset, int size) {
  Card* gap = cards_.data() + starts_[segment] + offset;
  std::copy(gap + size, cards_.data() + cards_left(), gap);
  for (int index = segment + 1, last = segments(); index <= last; ++index) {
    starts_[index] -= static_cast<std::uint8_t>(size);
  }
}

void Position::append(int segment, Cards cards) {
  Card* gap = cards_.data() + starts_[segment + 1];
  Card* end = cards_.data() + cards_left();
  std::copy_backward(gap, end, end + cards.size());
  std::ranges::copy(cards, gap);
  for (int index = segment + 1, last = segments(); index <= last; ++index) {
    starts_[index] += static_cast<std::uint8_t>(cards.size());
  }
}

void Position::insert_sorted(int segment, Card card) {
  append(segment, {&card, 1});
  for (int at = starts_[segment + 1] - 1; at > starts_[segment] && cards_[at - 1] > card; --at) {
    std::swap(cards_[at - 1], cards_[at]);
  }
}

void Position::sort_foundations() {
  if (rules_->foundations_are_numbered) return;
  const form::Numbers like_previous = rules_->like_previous;
  for (int first : Each{like_previous}) {
    for (int at = first; like_previous >> at & 1 && tops_[at - 1] < tops_[at]; --at) {
      std::swap(tops_[at - 1], tops_[at]);
    }
  }
}

bool Position::same_cards(const Position& other) const {
  return waste_size_ == other.waste_size_ && starts_ == other.starts_ && tops_ == other.tops_ &&
         face_down_ == other.face_down_ && (!rules_->passes_differ || redeals_ == other.redeals_) &&
         std::equal(cards_.begin(), cards_.begin() + cards_left(), other.cards_.begin());
}

std::size_t Position::key_words() const {
  const std::size_t cards = rules_->suits * rules_->ranks * rules_->copies;
  const std::size_t counters = sizeof waste_size_ + sizeof redeals_ + rules_->foundations.size();
  const std::size_t bytes = cards + segments() + counters;
  return (bytes + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t);
}

Position::Key Position::key(bool ignore_column_order) const {
  // With one pack, the bottom cards alone put the columns in order.
  std::array<std::uint8_t, kMostColumns + 3> order;
  std::array<int, kMostColumns> bottoms;
  auto comes_after = [&](int first, int second) {
    if (bottoms[first] != bottoms[second] || bottoms[first] < 0) {
      return bottoms[first] > bottoms[second];
    }
    const Cards a = column(first), b = column(second);
    if (std::ranges::equal(a, b)) return face_down_[first] > face_down_[second];
    return std::ranges::lexicographical_compare(b, a);
  };
  const int alike = ignore_column_order ? alike_columns() : 0;
  for (int index = 0; index < segments(); ++index) {
    int at = index;
    if (index < alike) {
      bottoms[index] = column(index).empty() ? -1 : column(index)[0];
      for (; at > 0 && comes_after(order[at - 1], index); --at) order[at] = order[at - 1];
    }
    order[at] = static_cast<std::uint8_t>(index);
  }

  Key words{};
  auto* out = reinterpret_cast<std::uint8_t*>(words.data());
  for (int index : std::span(order).first(segments())) {
    std::uint8_t* first = out;
    for (Card card : segment(index)) *out++ = card;
    if (index < columns_ && face_down_[index]) first[face_down_[index] - 1] |= kFaceDown;
    if (out == first) {
      *out++ = kEmpty;
    } else {
      out[-1] |= kLast;
    }
  }
  *out++ = waste_size_;
  std::memcpy(out, &redeals_, sizeof redeals_);
  std::memcpy(out + sizeof redeals_, &tops_, rules_->foundations.size());
  return words;
}

void Position::load(std::span<const std::uint64_t> key) {
  const auto* in = reinterpret_cast<const std::uint8_t*>(key.data());
  face_down_ = {};
  std::uint8_t size = 0;
  for (int index = 0; index < segments(); ++index) {
    for (std::uint8_t byte = *in++; byte != kEmpty; byte = *in++) {
      cards_[size++] = byte & ~(kFaceDown | kLast);
      if (byte & kFaceDown) face_down_[index] = size - starts_[index];
      if (byte & kLast) break;
    }
    starts_[index + 1] = size;
  }
  waste_size_ = *in++;
  std::memcpy(&redeals_, in, sizeof redeals_);
  std::memcpy(&tops_, in + sizeof redeals_, rules_->foundations.size());
}

}  // namespace winnable
