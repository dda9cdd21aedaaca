#include "position.hpp"

namespace winnable::open {

bool Deal::suits(const Table& table) {
  const Rules& rules = table.rules();
  for (int index = 0; index < table.columns(); ++index) {
    if (table.face_down(index) > 0) return false;
  }
  return rules.copies == 1 && table.talon().empty() && !rules.groups && rules.cells == 0 &&
         rules.between_columns && (rules.in_suit || !rules.either_way);
}

Deal::Deal(const Table& table, Reductions reductions)
    : rules_(table.rules()),
      safe_moves_(reductions.use(kSafeMoves)),
      use_at_once_(reductions.use(kUseAtOnce)),
      columns_(table.columns()),
      pack_(up_to_rank(rules_.ranks)) {
  start_.home = table.home();
  for (Card card : table.reserve()) reserve_ |= only(card);
  for (int index = 0; index < columns_; ++index) {
    CardSet below = 0;
    for (Card card : table.column(index)) {
      // A card that was dealt onto a seat is coded as built there, so a position has one key.
      const CardSet it = only(card);
      if (!below || below == seats(kFirstSeat, it)) start_.first |= it;
      if (!below || below == seats(kSecondSeat, it)) start_.second |= it;
      dealt_on_[card] = below;
      below = it;
    }
    start_.tops |= below;
  }
  for (int rank = 0; rank < kRanks; ++rank) {
    for (unsigned subset = 1; subset < 16; ++subset) {
      covered_by_[rank][subset] =
          covered_by_[rank][subset & (subset - 1)] | dealt_on_[4 * rank + lowest(subset)];
    }
  }
}

Position Deal::unpack(std::span<const std::uint64_t, 2> key) const {
  const CardSet home = unpack_heights(key[0] >> kCards | (key[1] >> kCards) << 8);
  Position p{home, key[0] & pack_, key[1] & pack_, 0};
  CardSet covered =
      seats(kFirstSeat, p.first & ~p.second) | seats(kSecondSeat, p.second & ~p.first);
  const CardSet dealt = pack_ & ~p.moved();
  for (int rank = 0; rank < kRanks; ++rank) covered |= covered_by_[rank][dealt >> (4 * rank) & 15];
  p.tops = pack_ & ~(home | covered | reserve(p));
  return p;
}

}  // namespace winnable::open
