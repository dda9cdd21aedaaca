#include "search/klondike/state.hpp"

namespace winnable::klondike {
namespace {

// A stack holds from no cards up to all its face-down cards and its head.
int possible_lengths(int face_down) { return face_down + 2; }

// Part of reduction kCommitments, exact: a limit on redeals that cannot be reached is ignored.
//
// Claim. With at least as many redeals left as talon cards, redeals are as good as free.
//
// Needs. kDrawsCommute.
//
// Argument. A second redeal with no card taken since the first only repeats the same pass. So a
// line needs at most one redeal before each card that it takes, and none after the last.
//
// Example. In draw 1, with three redeals left:
//
//   t1: <KS> <KC> <JD> <JH> QH | t2: | t3: | stock: KD QD KH | foundations: QC TD TH QS
//
// There are three talon cards, so the search is the one for free redeals, node for node.
bool redeals_are_free(const Position& position) {
  return position.redeals() >= std::ssize(position.talon());
}

void read_talon(const Position& position, Deal& deal) {
  deal.start.talon = first_slots(deal.slot_count);
  deal.start.waste = first_slots(static_cast<int>(position.waste().size()));

  std::array<CardSet, 8 * kSlotBytes> card_in_slot{};
  for (int index = 0; index < deal.slot_count; ++index) {
    const Card card = position.talon()[index];
    deal.slot[card] = Slots{1} << index;
    card_in_slot[index] = only(card);
  }
  for (int byte = 0; byte < kSlotBytes; ++byte) {
    auto& cards = deal.cards_by_byte[byte];
    cards[0] = 0;
    for (int bit = 0; bit < 8; ++bit) {
      for (int lower_bits = 0; lower_bits < (1 << bit); ++lower_bits) {
        cards[(1 << bit) | lower_bits] = cards[lower_bits] | card_in_slot[8 * byte + bit];
      }
    }
  }
}

void read_tableau(const Position& position, Deal& deal) {
  State& start = deal.start;
  std::uint64_t length_unit = 1;
  for (int index = 0; index < position.columns(); ++index) {
    const Cards column = position.column(index);
    const int face_down = position.face_down(index);
    if (!column.empty()) deal.bottom_kings |= only(column[0]) & deal.kings;
    const bool has_stack = !column.empty() && !(only(column[face_down]) & deal.bottom_kings);
    if (!has_stack) {
      for (Card card : column) start.built |= only(card);
      ++start.king_columns;
      continue;
    }
    for (int depth = 0; depth <= face_down; ++depth) {
      const Card card = column[depth];
      deal.card_under[card] = depth > 0 ? only(column[depth - 1]) : 0;
      deal.cards_over[card] = set_of(column.subspan(depth + 1, face_down - depth));
      deal.count_under[card] = static_cast<std::uint8_t>(depth);
      deal.column[card] = static_cast<std::uint8_t>(index);
      deal.length_unit[card] = length_unit;
      start.stack_lengths += length_unit;
    }
    deal.bottoms |= only(column[0]);
    length_unit *= possible_lengths(face_down);
    start.heads |= only(column[face_down]);
    for (Card card : column.subspan(face_down + 1)) start.built |= only(card);
  }
}

}  // namespace

Goal goal_of(const Position& position) {
  const Rules& rules = position.rules();
  if (!rules.lesser_goal) return {.played = rules.pack()};
  Goal goal{.home = count(rules.pack()) - rules.lesser_goal->most_left};
  for (Card card : Each{rules.named_cards}) goal.played |= suit_up_to(card);
  return goal;
}

bool Deal::can_pack(const Position& position) {
  if (!position.reserve().empty() || position.talon().size() > kMostSlots) return false;
  std::uint64_t length_codes = 1;
  for (int index = 0; index < position.columns(); ++index) {
    const Cards column = position.column(index);
    for (std::size_t depth = position.face_down(index) + 1; depth < column.size(); ++depth) {
      if (!position.rules().builds(column[depth], column[depth - 1])) return false;
    }
    if (!column.empty()) length_codes *= possible_lengths(position.face_down(index));
  }
  return std::bit_width(length_codes) + position.talon().size() + kHeightsBits <= kKeyBits;
}

Deal::Deal(const Position& position, Reductions reductions)
    : reductions(reductions),
      ranks(position.rules().ranks),
      cards_per_draw(position.rules().cards_per_draw()),
      slot_count(static_cast<int>(position.talon().size())),
      returns(position.rules().has_returns),
      free_redeals(redeals_are_free(position)),
      pack(position.rules().pack()),
      kings(of_rank(ranks)),
      goal(goal_of(position)),
      draw_table(&DrawTable::of(cards_per_draw)) {
  start.foundations = position.on_foundations();
  start.redeals = static_cast<std::int8_t>(free_redeals ? 1 : position.redeals());
  read_talon(position, *this);
  read_tableau(position, *this);
}

}  // namespace winnable::klondike
