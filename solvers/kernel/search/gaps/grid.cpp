#include "search/gaps/grid.hpp"

#include <algorithm>

#include "support/require.hpp"

namespace winnable::gaps {
namespace {

constexpr int kBitsPerPlace = 6, kPlacesPerWord = 10;
// The floating twos and the redeals take the bits that are spare in the last word.
constexpr int kFloatingShift = 48, kRedealsShift = kFloatingShift + kSuits;
constexpr std::size_t kMostRedeals = 255;

void move_in_key(Grid::Key& key, Card card, Place from, Place to) {
  const std::uint64_t change = from ^ to;
  key[card / kPlacesPerWord] ^= change << (card % kPlacesPerWord * kBitsPerPlace);
}

bool is_pack(const std::vector<Card>& cards, int ranks) {
  CardSet set = 0;
  for (Card card : cards) {
    if (card < kMostCards && home_column(card) < ranks) set |= only(card);
  }
  return std::ssize(cards) == kSuits * ranks && count(set) == kSuits * ranks;
}

int checked_ranks(const Layout& layout) {
  require(layout.rows.size() == kRows, "the grid has a wrong size");
  const int ranks = static_cast<int>(layout.rows.front().size()) - 1;
  require(ranks >= 2 && ranks <= kMostRanks, "the grid has a wrong size");
  std::vector<Card> cards;
  for (const auto& row : layout.rows) {
    require(std::ssize(row) == ranks + 1, "the grid has a wrong size");
    for (std::optional<Card> card : row) {
      if (card) cards.push_back(*card);
    }
  }
  require(is_pack(cards, ranks), "the grid must hold each card once");
  require(layout.suits.empty() || std::ranges::is_permutation(layout.suits, std::array{0, 1, 2, 3}),
          "each suit must have one row");
  require(layout.shuffles.size() <= kMostRedeals, "there are too many redeals");
  for (const std::vector<Card>& shuffle : layout.shuffles) {
    require(is_pack(shuffle, ranks), "a shuffle must hold each card once");
  }
  return ranks;
}

}  // namespace

Grid::Grid(const Layout& layout, bool twos_may_float)
    : layout_(&layout), ranks_(checked_ranks(layout)), twos_may_float_(twos_may_float) {
  cards_.fill(kNoCard);
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column <= ranks_; ++column) {
      const Place place = row * kMostColumns + column;
      if (const std::optional<Card> card = layout.rows[row][column]) {
        put(*card, place);
      } else {
        gaps_ |= only(place);
      }
    }
  }
  if (twos_float()) sort_floating_twos();
}

Grid::Key Grid::likely_key_after(Move move) const {
  Key key = key_;
  move_in_key(key, move.card, move.from, move.to);
  return key;
}

CardsByPlace Grid::cards_by_place() const {
  CardsByPlace cards;
  for (Place place = 0; place < kMostPlaces; ++place) {
    cards[place] = only(cards_[place]) & ~only(kNoCard);
  }
  for (Place place : Each{loose_}) cards[place] = floating_;
  return cards;
}

bool Grid::is_won() const {
  if (gaps_ != kStarts << ranks_) return false;
  for (int row = 0; row < kRows; ++row) {
    if (run_length(row) < ranks_) return false;
  }
  return true;
}

void Grid::play(Move move) {
  if (move == kRedeal) return redeal();
  put(move.card, move.to);
  cards_[move.from] = kNoCard;
  gaps_ ^= only(move.from) | only(move.to);

  const bool decides_a_two = ((loose_ << 1) & only(move.to)) && !(gaps_ & kStarts);
  if (decides_a_two) {
    put(move.card - 1, move.to - 1);
    floating_ ^= only(move.card - 1);
    loose_ ^= only(move.to - 1);
    sort_floating_twos();
  } else if (loose_ & only(move.to)) {
    floating_ |= only(move.card);
    sort_floating_twos();
  } else if ((kStarts & only(move.from)) && twos_float()) {
    sort_floating_twos();
  }
}

void Grid::put(Card card, Place place) {
  move_in_key(key_, card, places_[card], place);
  cards_[place] = card;
  places_[card] = place;
}

int Grid::run_length(int row) const {
  const Place start = row * kMostColumns;
  CardSet last = cards_at(start) & twos_for(start);
  int length = 0;
  while (last) {
    ++length;
    last = successors(last) & only(cards_[start + length]);
  }
  return length;
}

void Grid::redeal() {
  std::array<int, kRows> lengths;
  CardSet kept = 0;
  for (int row = 0; row < kRows; ++row) {
    lengths[row] = run_length(row);
    kept |= (only(lengths[row]) - 1) << cards_[row * kMostColumns];
  }
  auto next_card = layout_->shuffles[redeals_made_++].begin();
  key_.back() += std::uint64_t{1} << kRedealsShift;
  gaps_ = 0;
  for (int row = 0; row < kRows; ++row) {
    const Place start = row * kMostColumns, gap = start + lengths[row];
    cards_[gap] = kNoCard;
    gaps_ |= only(gap);
    for (Place place = gap + 1; place <= start + ranks_; ++place) {
      while (kept & only(*next_card)) ++next_card;
      put(*next_card++, place);
    }
  }
  if (twos_float()) sort_floating_twos();
}

// Gives all orders of the floating twos one key: they lie by suit in the first loose places.
void Grid::sort_floating_twos() {
  if (gaps_ & kStarts) {
    loose_ = gaps_ & kStarts;
    floating_ = 0;
    for (Card two : Each{kTwos}) {
      if (!(kStarts & only(places_[two]))) continue;
      loose_ |= only(places_[two]);
      floating_ |= only(two);
    }
  }
  PlaceSet unfilled = loose_;
  for (Card two : Each{floating_}) {
    put(two, lowest(unfilled));
    unfilled &= unfilled - 1;
  }
  for (Place gap : Each{unfilled}) cards_[gap] = kNoCard;
  gaps_ = (gaps_ & ~loose_) | unfilled;
  if (!unfilled && std::has_single_bit(floating_)) loose_ = floating_ = 0;  // it has no choice

  key_.back() &= ~((only(kSuits) - 1) << kFloatingShift);
  for (Card two : Each{floating_}) key_.back() |= only(kFloatingShift + two / kMostRanks);
}

}  // namespace winnable::gaps
