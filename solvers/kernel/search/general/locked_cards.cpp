#include "search/general/locked_cards.hpp"

#include <vector>

namespace winnable::general {
namespace {

// Looks for an order in which the foundations that lock a card can be filled.
class Fillings {
 public:
  explicit Fillings(const Position& position) : position_(position), rules_(position.rules()) {
    position.for_each_card([&](Card card) { ++copies_at_hand_[card]; });
  }

  // `is_only_way` says that the foundations filled so far had no choice of cards. Then the set of
  // the others tells which cards are at hand, so a failure can be remembered by that set.
  bool may_fill(form::Numbers foundations, bool is_only_way) {
    if (!foundations) return true;
    if (is_only_way && std::ranges::count(failures_, foundations) > 0) return false;
    for (int number : Each{foundations}) {
      const form::Numbers others = foundations & ~(form::Numbers{1} << number);
      if (may_fill_from(number, position_.tops()[number], others, is_only_way)) return true;
    }
    if (is_only_way) failures_.push_back(foundations);
    return false;
  }

 private:
  bool may_fill_from(int number, Top top, form::Numbers others, bool is_only_way) {
    if (--steps_left_ < 0) return true;  // no proof has been found
    const Foundation& foundation = rules_.foundations[number];
    const CardSet next = foundation.takes[top];
    if (!next) {
      const Card freed = *rules_.fixed.locked[number];
      ++copies_at_hand_[freed];
      const bool succeeds = may_fill(others, is_only_way);
      --copies_at_hand_[freed];
      return succeeds;
    }
    for (Card card : Each{next}) {
      if (copies_at_hand_[card] == 0) continue;
      --copies_at_hand_[card];
      const bool succeeds = may_fill_from(number, foundation.top_for(card), others,
                                          is_only_way && next == only(card));
      ++copies_at_hand_[card];
      if (succeeds) return true;
    }
    return false;
  }

  const Position& position_;
  const Rules& rules_;
  std::array<std::uint8_t, kCards> copies_at_hand_{};
  std::vector<form::Numbers> failures_;
  int steps_left_ = 4000;
};

}  // namespace

bool strands_a_locked_card(const Position& position, Move move) {
  const Rules& rules = position.rules();
  const auto& locked = rules.fixed.locked;
  if (move.to < kFirstNumbered) return false;
  // The test is slow, so it is asked only of the plays that are likely to fail it: one that starts
  // a foundation, and one that uses up a copy of a locked card.
  const bool starts_foundation = position.tops()[move.to - kFirstNumbered] == 0;
  if (!starts_foundation && std::ranges::count(locked, move.card) == 0) return false;

  const Position after = position.after(move);
  form::Numbers locking = 0;
  for (std::size_t number = 0; number < locked.size(); ++number) {
    if (after.is_locked(number)) locking |= form::Numbers{1} << number;
  }
  return !Fillings(after).may_fill(locking, true);
}

}  // namespace winnable::general
