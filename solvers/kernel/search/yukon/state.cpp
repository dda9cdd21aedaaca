#include "search/yukon/state.hpp"

#include <algorithm>

namespace winnable::yukon {
namespace {

constexpr int kBitsPerMark = 6;
constexpr CardSet kAllCards = up_to_rank(kRanks);

}  // namespace

std::uint64_t State::packed_marks() const {
  return marks[0] | (marks[1] << kBitsPerMark) | (marks[2] << (2 * kBitsPerMark)) |
         (is_dealt << (3 * kBitsPerMark));
}

// Above the cards, the first word has room for two marks, and the second has the rest.
Key State::key() const {
  const std::uint64_t all_marks = packed_marks();
  const std::uint64_t after_two_marks = all_marks >> (2 * kBitsPerMark);
  return {on_first | (all_marks << kCards), on_second | (after_two_marks << kCards)};
}

State State::from_key(std::span<const std::uint64_t, 2> key) {
  auto field = [&](int word, int number) {
    return static_cast<Card>(key[word] >> (kCards + kBitsPerMark * number) &
                             (only(kBitsPerMark) - 1));
  };
  return {.on_first = key[0] & kAllCards,
          .on_second = key[1] & kAllCards,
          .is_dealt = field(1, 1) != 0,
          .marks = {field(0, 0), field(0, 1), field(1, 0)}};
}

bool Deal::can_pack(const Position& position) {
  const bool has_usual_foundations =
      position.has(kStandardFoundations) &&
      (position.has(kBuildsInSuit) || position.has(kBuildsInAlternatingColours));
  const bool collects_suits = position.has(kSuitsLeaveWhole | kBuildsInSuit | kNoReturns);
  // steps.cpp knows no other guard.
  const bool is_deal_known =
      !position.rules().draw || std::ranges::all_of(position.rules().draw->guards, [](auto guard) {
        return guard.condition == form::Condition::kNoMove;
      });
  return (has_usual_foundations || collects_suits) && is_deal_known && position.reserve().empty() &&
         std::ssize(position.stock()) <= std::min(kMostStock, position.columns());
}

Deal::Deal(const Position& start) : start_(start), stock_set_(set_of(start.stock())) {
  for (Card parent : Each{rules().pack()}) {
    for (Card card : Each{rules().children_of[parent]}) parents_[card] |= only(parent);
  }
  const CardSet in_play = start.cards_in_play();
  State state{.on_first = rules().pack() & ~in_play,
              .on_second = rules().pack() & ~in_play,
              .is_dealt = stock().empty(),
              .marks = {kOnTable, kOnTable, kOnTable}};
  for (std::size_t place = 0; place < stock().size(); ++place) {
    dealt_on_[stock()[place]] = static_cast<Card>(place);
  }

  for (int index = 0; index < columns(); ++index) {
    const Cards column = start.column(index);
    for (int depth = 0; depth < std::ssize(column); ++depth) {
      const Card card = column[depth], under = depth > 0 ? column[depth - 1] : kOnTable;
      dealt_on_[card] = under;
      // A card that could have been moved to where it lies counts as moved, so that it has one key.
      if (depth > 0 && depth <= start.face_down(index)) {
        on_face_down_ |= only(card);
      } else if (depth > 0 ? parents_[card] & only(under) : kings() & only(card)) {
        state = with_card_on(state, card, under);
        if (depth == 0 && index < std::ssize(stock())) state.marks[index] = card;
      }
    }
  }
  first_state_ = state;
}

State Deal::without_marks_of(State state, CardSet cards) const {
  for (std::size_t place = 0; place < stock().size(); ++place) {
    const Card marked = state.is_dealt ? stock()[place] : state.marks[place];
    if (cards & only(marked)) state.marks[place] = kOnTable;
  }
  return state;
}

State Deal::with_card_on(State state, Card card, Card parent) const {
  const bool is_first = parent == kOnTable || parent == lowest(parents_[card]);
  state.on_first &= ~only(card);
  state.on_second &= ~only(card);
  (is_first ? state.on_first : state.on_second) |= only(card);
  return without_marks_of(state, only(card));
}

State Deal::with_cards_gone(State state, CardSet cards) const {
  state.on_first |= cards;
  state.on_second |= cards;
  return without_marks_of(state, cards);
}

Move Deal::move_of(const Position& position, Step step) const {
  if (step.kind == Step::kDeal) return kDraw;
  const Pile from = position.pile_of(step.card);
  if (step.kind == Step::kToFoundation) return {from, kFoundation, step.card};
  if (step.kind == Step::kOntoParent) return {from, position.pile_of(step.target), step.card};
  if (step.target != kOnTable) return {from, step.target, step.card};
  auto space = static_cast<Pile>(position.stock().size());
  while (!position.column(space).empty()) ++space;
  return {from, space, step.card};
}

}  // namespace winnable::yukon
