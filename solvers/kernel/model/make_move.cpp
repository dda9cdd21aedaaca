// What a legal move does, and the triggers that follow it.
#include <algorithm>
#include <stdexcept>

#include "model/position.hpp"

namespace winnable {

using form::Acceptance;
using form::GatherOrder;
using form::Group;

void Position::play(Move move) {
  if (move == kDraw) {
    draw();
  } else if (move == kRedeal) {
    redeal();
  } else if (rules_->remove_pair && move.to == kFoundation) {
    remove_pair(move);
  } else {
    transfer(move);
  }
#ifndef NDEBUG
  if (const char* fault = broken_invariant()) throw std::logic_error(fault);
#endif
}

void Position::transfer(Move move) {
  const Rules& rules = *rules_;
  const auto [from, to, card, detail] = move;
  std::array<Card, 2 * kCards> hand;
  hand[0] = card;
  int size = 1;
  if (from == kFoundation) {
    // If two foundations show the card, it comes from the later one, which keeps them sorted.
    const CardSet below = previous_in_suit(only(card));
    *std::find(tops_.rbegin(), tops_.rend(), card + 1) = below ? lowest(below) + 1 : 0;
  } else if (from >= kFirstNumbered) {
    const int number = from - kFirstNumbered;
    tops_[number] = rules.foundations[number].top_under(card);
  } else if (from == kWaste) {
    erase(talon_segment(), --waste_size_, 1);
  } else if (from == kCell) {
    erase(cells_segment(), static_cast<int>(std::ranges::find(cells(), card) - cells().begin()), 1);
  } else if (from == kReserve) {
    const bool is_pile = rules.reserve_exposure == form::Exposure::kTop;
    const auto place = is_pile ? reserve().end() - 1 : std::ranges::find(reserve(), card);
    erase(reserve_segment(), static_cast<int>(place - reserve().begin()), 1);
    if (rules.reserve_refill) {
      if (auto next = take_refill(*rules.reserve_refill)) insert_sorted(reserve_segment(), *next);
    }
  } else {
    const int depth = depth_of(move, column(from));
    size = static_cast<int>(column(from).size()) - depth;
    std::ranges::copy(column(from).subspan(depth), hand.begin());
    cut_column(from, depth);
    if (depth == 0 && rules.column_refill) {
      if (auto next = take_refill(*rules.column_refill)) append(from, {&*next, 1});
    }
  }

  if (move.goes_to_foundation()) {
    put_on_foundation(move);
  } else if (to == kCell) {
    insert_sorted(cells_segment(), card);
  } else {
    append(to, Cards(hand.data(), size));
  }
  if (rules.removes_suits) {
    if (from < columns_) remove_finished_suits(from);
    if (to < columns_) remove_finished_suits(to);
  }
}

void Position::remove_finished_suits(int index) {
  while (ends_in_whole_suit(index)) {
    const int depth = static_cast<int>(column(index).size()) - rules_->ranks;
    const Card king = column(index)[depth];
    cut_column(index, depth);
    put_on_foundation({static_cast<Pile>(index), kFoundation, king});
  }
}

void Position::remove_finished_suits() {
  if (!rules_->removes_suits) return;
  for (int index = 0; index < columns_; ++index) remove_finished_suits(index);
}

void Position::put_on_foundation(Move move) {
  const Rules& rules = *rules_;
  if (rules.acceptance == Acceptance::kBeatenCard) return;
  std::size_t number = 0;
  if (rules.foundations_are_numbered) {
    number = move.to - kFirstNumbered;
  } else if (rules.acceptance == Acceptance::kWholeSuit) {
    number = suit_of(move.card) * rules.copies;
    while (tops_[number]) ++number;
  } else {
    while (!(rules.foundations[number].takes[tops_[number]] & only(move.card))) ++number;
  }
  const Foundation& foundation = rules.foundations[number];
  tops_[number] = foundation.top_for(move.card);
  for (int rival : Each{foundation.rivals}) tops_[rival] = kShut;
  const auto& locked = rules.fixed.locked;
  if (number < locked.size() && locked[number] && !is_locked(number)) {
    insert_sorted(reserve_segment(), *locked[number]);
  }
  sort_foundations();
}

std::optional<Card> Position::take_refill(const form::Refill& refill) {
  for (Group source : refill.sources) {
    if (source == Group::kStock && !stock().empty()) return take_from_stock();
    if (source == Group::kWaste && waste_size_ > 0) {
      --waste_size_;  // its top card is now the stock's first
      return take_from_stock();
    }
    if (source == Group::kReserve && !reserve().empty()) {
      const Card card = reserve().back();
      erase(reserve_segment(), static_cast<int>(reserve().size()) - 1, 1);
      return card;
    }
  }
  return std::nullopt;
}

Card Position::take_from_stock() {
  const Card card = stock().front();
  erase(talon_segment(), waste_size_, 1);
  return card;
}

void Position::draw() {
  const Rules& rules = *rules_;
  auto deal = [&](int segment, int cards) {
    for (; cards > 0 && !stock().empty(); --cards) {
      const Card card = take_from_stock();
      append(segment, {&card, 1});
    }
  };
  const int cards = std::min(rules.draw->cards, static_cast<int>(stock().size()));
  if (rules.draw->target == Group::kWaste) {
    waste_size_ += static_cast<std::uint8_t>(cards);
  } else if (rules.draw->target == Group::kTableau) {
    for (int index = 0; index < columns_; ++index) deal(index, cards);
  } else {
    for (int drawn = 0; drawn < cards; ++drawn) {
      tops_[0] = rules.foundations[0].top_for(take_from_stock());
    }
  }
  if (rules.set_aside && all_hold(rules.set_aside->guards)) {
    deal(reserve_segment(), rules.set_aside->cards);
  }
  remove_finished_suits();
}

void Position::redeal() {
  waste_size_ = 0;
  if (redeals_ != kUnlimited) --redeals_;
  if (rules_->gather) gather(*rules_->gather);
}

void Position::gather(const form::Gather& gather) {
  SmallList<Card, 2 * kCards> pack;
  for (int turn = 0; turn < columns_; ++turn) {
    const int index = gather.closes_up ? turn : columns_ - 1 - turn;
    for (Card card : column(index)) pack.push_back(card);
    if (gather.order == GatherOrder::kTopDown) {
      std::reverse(pack.end() - column(index).size(), pack.end());
    }
  }
  for (Card card : reserve()) pack.push_back(card);
  if (rules_->shuffles() && rules_->fixed.shuffles.empty()) {
    std::ranges::fill(pack, kUnseen);
  } else if (rules_->shuffles()) {
    const CardSet gathered = set_of(pack);
    std::ranges::copy_if(rules_->fixed.shuffles[redeals_], pack.begin(),
                         [&](Card card) { return gathered & only(card); });
  }
  if (gather.closes_up) return close_up(gather, pack);
  for (int index = reserve_segment(); index >= 0; --index) {
    erase(index, 0, static_cast<int>(segment(index).size()));
  }
  face_down_ = {};
  if (rules_->draw) {
    append(talon_segment(), pack);
    return draw();
  }
  for (int place = 0; place < std::ssize(pack); ++place) {
    const int index = gather.column_height ? std::min(place / *gather.column_height, columns_ - 1)
                                           : place % columns_;
    append(index, {&pack[place], 1});
  }
  remove_finished_suits();
}

// The columns hold as many cards as before, so the piles behind them stay where they are.
void Position::close_up(const form::Gather& gather, Cards pack) {
  const int size = static_cast<int>(pack.size());
  std::ranges::copy(pack, cards_.begin());
  for (int index = 0; index < columns_; ++index) {
    const int end =
        index + 1 == columns_ ? size : std::min((index + 1) * *gather.column_height, size);
    starts_[index + 1] = static_cast<std::uint8_t>(end);
    if (gather.order == GatherOrder::kTopDown) {
      std::reverse(cards_.begin() + starts_[index], cards_.begin() + end);
    }
  }
  remove_finished_suits();
}

}  // namespace winnable
