// What a position must be like. One that comes from outside is always checked, and in a debug build
// so is the position after each move.
#include <algorithm>

#include "model/position.hpp"
#include "support/require.hpp"

namespace winnable {

void check_shape(const Rules& rules, const Layout& layout) {
  require(std::ssize(layout.columns) == rules.columns, "the columns do not fit");
  require(layout.face_down.size() == layout.columns.size(), "face_down does not fit the columns");
  require(layout.foundations.size() == rules.foundations.size(), "the foundations do not fit");
  require(layout.redeals.has_value() == rules.passes.has_value(), "the redeals do not fit");
  const int redeals = layout.redeals.value_or(0);
  require(redeals >= 0 && redeals < Position::kUnlimited, "redeals out of range");
  for (int face_down : layout.face_down) {
    require(face_down >= 0 && face_down < 2 * kCards, "a column's top card must be face up");
  }

  std::vector<Cards> piles{layout.reserve, layout.cells, layout.stock, layout.waste};
  piles.insert(piles.end(), layout.columns.begin(), layout.columns.end());
  std::size_t cards = 0;
  for (Cards pile : piles) {
    for (Card card : pile) {
      const bool is_of_pack = card < kCards && rules.pack() & only(card);
      require(is_of_pack || card == kUnseen, "not a card of the pack");
    }
    cards += pile.size();
  }
  require(cards <= 2 * kCards, "a card is missing or repeated");
  for (std::optional<Card> top : layout.foundations) {
    require(rank_of(top.value_or(0)) <= rules.ranks, "not a card of the pack");
  }
}

const char* Position::broken_invariant() const {
  const Rules& rules = *rules_;
  if (!std::is_sorted(starts_.begin(), starts_.begin() + segments() + 1)) return "piles overlap";
  for (int index = 0; index < columns_; ++index) {
    if (face_down_[index] > 0 && face_down_[index] >= column(index).size()) {
      return "a column's top card must be face up";
    }
  }
  if (waste_size_ > talon().size()) return "the waste is longer than the talon";
  if (waste_size_ > 0 && !rules.draws_to(form::Group::kWaste)) return "there is no waste";
  if (!reserve().empty() && !rules.form->reserve && !rules.has_grid) return "there is no reserve";
  if (!stock().empty() && !rules.form->stock && !rules.draw) return "there is no stock";
  if (std::ssize(cells()) > rules.cells) return "too many cells";
  if (!std::ranges::is_sorted(cells())) return "the cells are out of order";
  if (rules.passes && redeals_ >= *rules.passes) return "redeals out of range";
  const std::size_t known_shuffles = rules.fixed.shuffles.size();
  if (known_shuffles > 0 && redeals_ > known_shuffles) return "too few shuffles";

  std::array<int, kUnseen + 1> copies{};
  for_each_card([&](Card card) { ++copies[card]; });
  for_each_locked_card([&](Card card) { ++copies[card]; });
  // Only foundations that go up by suit tell by their top cards which others they hold.
  const bool all_are_counted = rules.has(kFoundationsGoUpBySuit);
  for (int number = 0; all_are_counted && number < rules.suits * rules.copies; ++number) {
    if (!tops_[number]) continue;
    const Card top = tops_[number] - 1;
    if (suit_of(top) != number / rules.copies) return "a foundation has the wrong suit";
    for (Card card : Each{suit_up_to(top)}) ++copies[card];
  }
  int missing = 0;
  for (Card card : Each{rules.pack()}) {
    if (copies[card] > rules.copies) return "a card is missing or repeated";
    missing += rules.copies - copies[card];
  }
  if (all_are_counted && missing != copies[kUnseen]) return "a card is missing or repeated";
  return nullptr;
}

}  // namespace winnable
