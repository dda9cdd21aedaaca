#include "table.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace winnable {
namespace {

// A key holds a byte for each card and for the end of each segment, then the counters.
constexpr std::uint8_t kFaceDown = 0x40;
constexpr std::uint8_t kEndOfSegment = 0x80;
constexpr std::size_t kCounterBytes = 2 * kSuits + 3;

void require(bool condition, const char* what) {
  if (!condition) throw std::invalid_argument(what);
}

void check(const Rules& rules, const Layout& layout) {
  require(rules.ranks >= 1 && rules.ranks <= kRanks, "ranks out of range");
  require(rules.copies == 1 || rules.copies == 2, "copies out of range");
  require(rules.draw >= 1 && rules.draw <= kMostDraw, "draw out of range");
  require(std::ssize(layout.cells) <= rules.cells && rules.cells <= kMostCells, "too many cells");
  require(layout.columns.size() <= kMostColumns, "too many columns");
  require(layout.face_down.size() == layout.columns.size(), "face_down does not fit the columns");
  const int redeals = layout.redeals.value_or(0);
  require(redeals >= 0 && redeals < Table::kUnlimited, "redeals out of range");

  std::array<int, kCards> seen{};
  auto note = [&](Cards cards) {
    for (Card card : cards) {
      require(rank_of(card) <= rules.ranks, "not a card of the pack");
      ++seen[card];
    }
  };
  for (std::size_t index = 0; index < layout.columns.size(); ++index) {
    const int hidden = layout.face_down[index];
    require(hidden == 0 || (hidden > 0 && hidden < std::ssize(layout.columns[index])),
            "a column's top card must be face up");
    note(layout.columns[index]);
  }
  for (Cards pile : {layout.reserve, layout.cells, layout.stock, layout.waste, layout.foundations})
    note(pile);
  for (Card top : layout.foundations) {
    for (Card card : Each{suit_up_to(top) & ~only(top)}) ++seen[card];
  }
  for (Card card : Each{up_to_rank(rules.ranks)}) {
    require(seen[card] == rules.copies, "a card is missing or repeated");
  }
}

}  // namespace

Table::Table(const Rules& rules, const Layout& layout) : rules_(&rules) {
  check(rules, layout);
  columns_ = static_cast<std::uint8_t>(layout.columns.size());
  for (int index = 0; index < columns_; ++index) {
    append(index, layout.columns[index]);
    face_down_[index] = static_cast<std::uint8_t>(layout.face_down[index]);
  }
  append(columns_, layout.reserve);
  append(columns_ + 1, layout.waste);
  append(columns_ + 1, layout.stock);
  for (Card card : layout.cells) put_in_cell(card);
  waste_size_ = static_cast<std::uint8_t>(layout.waste.size());
  redeals_ = static_cast<std::uint16_t>(layout.redeals.value_or(kUnlimited));
  for (Card top : layout.foundations) {
    auto& [higher, lower] = heights_[suit_of(top)];
    lower = static_cast<std::uint8_t>(rank_of(top));
    if (lower > higher) std::swap(higher, lower);
  }
}

CardSet Table::home() const {
  CardSet cards = 0;
  for (int suit = 0; suit < kSuits; ++suit) cards |= kSuitSets[suit] & up_to_rank(height(suit));
  return cards;
}

Pile Table::pile_of(Card card) const {
  const auto place =
      std::find(cards_.begin(), cards_.begin() + cards_left(), card) - cards_.begin();
  if (place == cards_left()) return kFoundation;
  int index = 0;
  while (starts_[index + 1] <= place) ++index;
  if (index < columns_) return static_cast<Pile>(index);
  if (index == columns_) return kReserve;
  if (index == columns_ + 2) return kCell;
  return place - starts_[index] < waste_size_ ? kWaste : kStock;
}

bool Table::fits_home(Card card) const {
  const auto [higher, lower] = heights_[suit_of(card)];
  return higher + 1 == rank_of(card) || (rules_->copies == 2 && lower + 1 == rank_of(card));
}

bool Table::fits_column(Card card, int index) const {
  const Cards cards = column(index);
  return cards.empty() ? rules_->space_fillers() & only(card) : rules_->builds(card, cards.back());
}

CardSet Table::with_a_place() const {
  if (has_free_cell()) return ~CardSet{0};
  CardSet tops = 0, cards = 0;
  for (int index = 0; index < columns_; ++index) {
    column(index).empty() ? cards = rules_->space_fillers() : tops |= only(column(index).back());
  }
  for (int suit = 0; suit < kSuits; ++suit) {
    for (int copy = 0; copy < rules_->copies; ++copy) {
      cards |= only(make_card(height(suit, copy) + 1, suit));
    }
  }
  return cards | rules_->loads(tops);
}

bool Table::is_home_top(Card card) const {
  const auto [higher, lower] = heights_[suit_of(card)];
  return higher == rank_of(card) || lower == rank_of(card);
}

// Where in the column the card lies if it can be picked up, else -1.
int Table::depth_of(Card card, int index) const {
  const Cards cards = column(index);
  for (int depth = static_cast<int>(cards.size()) - 1; depth >= face_down_[index]; --depth) {
    if (cards[depth] == card) return depth;
    if (!rules_->groups || depth == 0 || !rules_->builds(cards[depth], cards[depth - 1])) break;
  }
  return -1;
}

bool Table::is_legal(Move move) const {
  const auto [from, to, card] = move;
  if (move == kDraw) return !stock().empty();
  if (move == kRedeal) return stock().empty() && waste_size_ > 0 && redeals_ > 0;
  if (from == to) return false;
  const bool fits = to == kFoundation ? fits_home(card)
                    : to == kCell     ? has_free_cell() && from != kFoundation
                                      : to < columns_ && fits_column(card, to);
  if (!fits) return false;
  if (from == kCell) return std::ranges::count(cells(), card) > 0;
  if (from == kWaste) return waste_size_ > 0 && waste().back() == card;
  if (from == kReserve) return std::ranges::count(reserve(), card) > 0;
  if (from == kFoundation) return rules_->returns && is_home_top(card);
  if (from >= columns_ || depth_of(card, from) < 0) return false;
  return to >= columns_ ? column(from).back() == card : rules_->between_columns;
}

void Table::list_targets(Pile from, Card card, bool alone, MoveList& moves) const {
  if (alone && from != kFoundation && fits_home(card)) moves.push_back({from, kFoundation, card});
  for (Pile to = 0; to < columns_ && (from >= columns_ || rules_->between_columns); ++to) {
    if (to != from && fits_column(card, to)) moves.push_back({from, to, card});
  }
  if (alone && from != kFoundation && from != kCell && has_free_cell()) {
    moves.push_back({from, kCell, card});
  }
}

void Table::list_moves(MoveList& moves) const {
  moves.clear();
  const CardSet placeable = with_a_place();
  for (Pile from = 0; from < columns_; ++from) {
    const Cards cards = column(from);
    const int top = static_cast<int>(cards.size()) - 1;
    for (int depth = top; depth >= face_down_[from]; --depth) {
      if (depth < top && !(rules_->groups && rules_->builds(cards[depth + 1], cards[depth]))) break;
      if (placeable & only(cards[depth])) list_targets(from, cards[depth], depth == top, moves);
    }
  }
  if (waste_size_ > 0) list_targets(kWaste, waste().back(), true, moves);
  for (Pile from : {kReserve, kCell}) {
    CardSet loose = 0;
    for (Card card : from == kCell ? cells() : reserve()) loose |= only(card);
    for (Card card : Each{loose & placeable}) list_targets(from, card, true, moves);
  }
  if (rules_->returns) {
    CardSet tops = 0;
    for (int suit = 0; suit < kSuits; ++suit) {
      for (int rank : heights_[suit]) tops |= rank ? only(make_card(rank, suit)) : 0;
    }
    for (Card card : Each{tops & placeable}) list_targets(kFoundation, card, true, moves);
  }
  for (Move turn : {kDraw, kRedeal}) {
    if (is_legal(turn)) moves.push_back(turn);
  }
}

void Table::play(Move move) {
  const auto [from, to, card] = move;
  if (move == kDraw) {
    waste_size_ += static_cast<std::uint8_t>(std::min<std::size_t>(rules_->draw, stock().size()));
    return;
  }
  if (move == kRedeal) {
    waste_size_ = 0;
    if (redeals_ != kUnlimited) --redeals_;
    return;
  }

  auto& heights = heights_[suit_of(card)];
  std::array<Card, 2 * kCards> hand;
  hand[0] = card;
  int size = 1;
  if (from == kFoundation) {
    --heights[heights[1] == rank_of(card)];
  } else if (from == kWaste) {
    erase(columns_ + 1, --waste_size_, 1);
  } else if (from == kReserve || from == kCell) {
    const int index = columns_ + (from == kCell ? 2 : 0);
    const Cards cards = segment(index);
    erase(index, static_cast<int>(std::ranges::find(cards, card) - cards.begin()), 1);
  } else {
    const int depth = depth_of(card, from);
    size = static_cast<int>(column(from).size()) - depth;
    std::ranges::copy(column(from).subspan(depth), hand.begin());
    erase(from, depth, size);
    if (depth > 0 && depth == face_down_[from]) --face_down_[from];
  }

  if (to == kFoundation) {
    ++heights[heights[0] + 1 != rank_of(card)];
  } else if (to == kCell) {
    put_in_cell(card);
  } else {
    append(to, Cards(hand.data(), size));
  }
}

void Table::put_in_cell(Card card) {
  append(columns_ + 2, Cards(&card, 1));
  std::sort(cards_.begin() + starts_[columns_ + 2], cards_.begin() + cards_left());
}

void Table::erase(int segment, int offset, int size) {
  Card* gap = cards_.data() + starts_[segment] + offset;
  std::copy(gap + size, cards_.data() + cards_left(), gap);
  for (int index = segment + 1; index <= columns_ + 3; ++index) {
    starts_[index] -= static_cast<std::uint8_t>(size);
  }
}

void Table::append(int segment, Cards cards) {
  Card* gap = cards_.data() + starts_[segment + 1];
  Card* end = cards_.data() + cards_left();
  std::copy_backward(gap, end, end + cards.size());
  std::ranges::copy(cards, gap);
  for (int index = segment + 1; index <= columns_ + 3; ++index) {
    starts_[index] += static_cast<std::uint8_t>(cards.size());
  }
}

bool Table::same_cards(const Table& other) const {
  return waste_size_ == other.waste_size_ && starts_ == other.starts_ &&
         face_down_ == other.face_down_ &&
         std::equal(cards_.begin(), cards_.begin() + cards_left(), other.cards_.begin());
}

std::size_t Table::key_words() const {
  const std::size_t cards = kSuits * rules_->ranks * rules_->copies;
  return (cards + columns_ + 3 + kCounterBytes + 7) / 8;
}

Table::Key Table::key(bool ignore_column_order) const {
  std::array<std::uint8_t, kMostColumns> order;
  auto comes_after = [&](int first, int second) {
    const Cards a = column(first), b = column(second);
    const auto cards =
        std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end());
    return cards != 0 ? cards > 0 : face_down_[first] > face_down_[second];
  };
  for (std::uint8_t index = 0; index < columns_; ++index) {
    int at = index;
    for (; ignore_column_order && at > 0 && comes_after(order[at - 1], index); --at) {
      order[at] = order[at - 1];
    }
    order[at] = index;
  }

  Key words{};
  auto* out = reinterpret_cast<std::uint8_t*>(words.data());
  for (int place = 0; place < columns_ + 3; ++place) {
    const int index = place < columns_ ? order[place] : place;
    int hidden = place < columns_ ? face_down_[index] : 0;
    for (Card card : segment(index)) *out++ = hidden-- > 0 ? card | kFaceDown : card;
    *out++ = kEndOfSegment;
  }
  *out++ = waste_size_;
  std::memcpy(out, &redeals_, sizeof redeals_);
  std::memcpy(out + sizeof redeals_, &heights_, sizeof heights_);
  return words;
}

void Table::load(std::span<const std::uint64_t> key) {
  const auto* in = reinterpret_cast<const std::uint8_t*>(key.data());
  face_down_ = {};
  std::uint8_t size = 0;
  for (int index = 0; index < columns_ + 3; ++index, ++in) {
    for (; *in != kEndOfSegment; ++in) {
      if (*in & kFaceDown) ++face_down_[index];
      cards_[size++] = *in & ~kFaceDown;
    }
    starts_[index + 1] = size;
  }
  waste_size_ = *in++;
  std::memcpy(&redeals_, in, sizeof redeals_);
  std::memcpy(&heights_, in + sizeof redeals_, sizeof heights_);
}

}  // namespace winnable
