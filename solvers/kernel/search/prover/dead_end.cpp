#include "search/prover/dead_end.hpp"

#include "model/foundations.hpp"
#include "search/reductions.hpp"
#include "search/slots_that_may_show.hpp"
#include "support/small_list.hpp"

namespace winnable::prover {
namespace {

using Slots = std::uint64_t;
constexpr std::size_t kMostSlots = 63;

// Cards of the tableau that still lie on each other as they do in the position.
struct Stack {
  const Card* cards;
  int size;
  int face_down;
  bool fills_column;  // else it is a run that has moved, or nothing is left of it
};

bool is_part_of_suit(const Stack& stack) {
  for (int depth = 1; depth < stack.size; ++depth) {
    if (only(stack.cards[depth]) != previous_in_suit(only(stack.cards[depth - 1]))) return false;
  }
  return true;
}

// All that might happen if no parent, space, cell or foundation were ever used up.
class Reach {
 public:
  explicit Reach(const Position& position)
      : position_(position),
        rules_(position.rules()),
        moves_between_columns_(position.has(kMovesBetweenColumns)),
        has_one_foundation_for_each_suit_(position.has(kOnePack | kStandardFoundations)),
        follows_refills_(position.has(kReserveRefillsColumns | kMovesBetweenColumns)) {
    for (int index = 0; index < position.columns(); ++index) {
      const Cards column = position.column(index);
      // A space that is there already is not refilled, so the player may use it.
      is_wide_open_ |= column.empty() && rules_.column_refill;
      stacks_.push_back(
          {column.data(), static_cast<int>(column.size()), position.face_down(index), true});
    }
    read_cards_outside();
    read_foundations();
  }

  void grow() {
    for (bool grew = true; grew && !is_wide_open_;) {
      const auto before = progress();
      for (std::size_t index = 0; index < stacks_.size(); ++index) {
        if (stacks_[index].size > 0 || stacks_[index].fills_column) dig(stacks_[index]);
      }
      dig_reserve();
      use_empty_columns();
      use_cards_at_hand();
      show_more_of_talon();
      grew = progress() != before;
    }
  }

  bool may_win() const {
    if (is_wide_open_) return true;
    if (rules_.has(kSuitsLeaveWhole)) return std::ranges::all_of(stacks_, is_part_of_suit);
    return !never_played() && reserve_.empty() &&
           std::ranges::all_of(stacks_, [](const Stack& stack) { return stack.size == 0; });
  }

  // Call it only if `may_win` is false.
  DeadEnd dead_end() const {
    DeadEnd found;
    // The first stacks are what is left of the columns.
    for (int index = 0; index < position_.columns(); ++index) {
      found.kept.push_back(stacks_[index].size);
    }
    if (!rules_.has(kSuitsLeaveWhole)) found.never_leave = never_played();
    for (int index = 0; index < position_.columns(); ++index) {
      found.never_leave |= set_of(position_.column(index).first(found.kept[index]));
    }
    return found;
  }

 private:
  CardSet never_played() const {
    return position_.cards_in_play() & ~((uncovered_ | at_hand_) & wanted_);
  }

  std::array<std::uint64_t, 7> progress() const {
    return {uncovered_, at_hand_, buildable_, wanted_, shown_, stacks_.size(), reserve_.size()};
  }

  void read_cards_outside() {
    at_hand_ = set_of(position_.cells());
    if (rules_.reserve_exposure == form::Exposure::kTop) {
      reserve_ = position_.reserve();
    } else {
      at_hand_ |= set_of(position_.reserve());
    }
    position_.for_each_locked_card([&](Card card) { at_hand_ |= only(card); });

    const Cards talon = position_.talon();
    if (rules_.draws_to(form::Group::kTableau)) add_parents(set_of(talon));
    if (!position_.has(kDrawsCommute) || talon.size() > kMostSlots) {
      at_hand_ |= set_of(talon);
      return;
    }
    slots_ = (Slots{1} << talon.size()) - 1;
    Slots shown = slots_that_may_show(slots_, Slots{0}, rules_.cards_per_draw(), may_redeal());
    for (std::size_t waste = position_.waste().size(); waste <= talon.size();
         waste += rules_.cards_per_draw()) {
      shown |= (Slots{1} << waste) >> 1;
    }
    show(shown);
  }

  void read_foundations() {
    if (rules_.has(kSuitsLeaveWhole)) {
      wanted_ = of_rank(rules_.ranks);
      return;
    }
    for (std::size_t number = 0; number < rules_.foundations.size(); ++number) {
      const Top top = position_.tops()[number];
      if (rules_.has_returns && top) returnable_ |= suit_up_to(top - 1);
      next_[number] = rules_.foundations[number].takes[top];
      wanted_ |= next_[number];
    }
    if (has_one_foundation_for_each_suit_) on_foundations_ = position_.on_foundations();
    wanted_ |= returnable_;  // a copy may take the place of a card that has come back
  }

  bool may_redeal() const { return position_.redeals() > 0; }

  // The cards that have somewhere to go, given that the columns would take those of `buildable`.
  CardSet with_place(CardSet buildable) const {
    return rules_.cells > 0 ? ~CardSet{0} : buildable | wanted_;
  }

  void add_parents(CardSet cards) {
    buildable_ |= rules_.children(cards & ~parents_);
    parents_ |= cards;
  }

  // A whole suit that leaves by itself need not be a run.
  bool may_leave_together(Card lower, Card upper) const {
    return rules_.carries(lower, upper) ||
           (rules_.removes_suits && only(upper) == previous_in_suit(only(lower)));
  }

  // Takes off the cards that might leave, and then any run that might move.
  void dig(Stack& stack) {
    for (; stack.size > 0; --stack.size) {
      const CardSet top = only(stack.cards[stack.size - 1]);
      uncovered_ |= top;
      if (stack.size < rules_.capacity) add_parents(top);
      if (!(with_place(moves_between_columns_ ? buildable_ : 0) & top)) break;
    }

    const CardSet may_lead_run =
        (moves_between_columns_ ? buildable_ : 0) | (rules_.has(kSuitsLeaveWhole) ? wanted_ : 0);
    const int lowest_depth = std::max(stack.face_down, stack.fills_column ? 0 : 1);
    for (int depth = stack.size - 2; depth >= lowest_depth; --depth) {
      if (!may_leave_together(stack.cards[depth], stack.cards[depth + 1])) break;
      if (!(may_lead_run & only(stack.cards[depth]))) continue;
      stacks_.push_back({stack.cards + depth, stack.size - depth, 0, false});
      stack.size = depth;
      break;
    }
    if (stack.size == 0 && std::exchange(stack.fills_column, false)) ++empty_columns_;
  }

  // A card of the reserve pile that has nowhere else to go can leave the pile only as a refill. It
  // then keeps its column until it has somewhere to go.
  void dig_reserve() {
    const bool refills = rules_.column_refill != nullptr;
    has_refilled_ |= refills && empty_columns_ > 0;
    for (; !reserve_.empty(); reserve_ = reserve_.first(reserve_.size() - 1)) {
      const CardSet top = only(reserve_.back());
      at_hand_ |= top;
      from_reserve_ |= top;
      if (with_place(buildable_) & top) continue;
      if (!refills || empty_columns_ == 0) break;
      --empty_columns_;
      stacks_.push_back({&reserve_.back(), 1, 0, true});
    }
    if (has_refilled_) add_parents(from_reserve_);
  }

  void use_empty_columns() {
    if (has_refilled_ && !follows_refills_) is_wide_open_ = true;
    if (empty_columns_ == 0 || (follows_refills_ && !reserve_.empty())) return;
    buildable_ |= rules_.space_fillers;
    is_wide_open_ |= moves_between_columns_ && rules_.has(kAnyCardFillsSpaces);
  }

  void use_cards_at_hand() {
    // A card of the columns might come to another, if only by way of a cell or a foundation.
    const bool may_be_rebuilt = moves_between_columns_ || rules_.cells > 0 || rules_.has_returns;
    const CardSet cards = at_hand_ | returnable_ | (may_be_rebuilt ? uncovered_ : 0);
    while (cards & buildable_ & ~parents_) add_parents(cards & buildable_);
    advance_foundations();
  }

  void advance_foundations() {
    const CardSet available = uncovered_ | at_hand_;
    if (has_one_foundation_for_each_suit_) {
      const CardSet playable = playable_in_turn(on_foundations_, available);
      wanted_ |= playable | next_on_foundations(on_foundations_ | playable);
      return;
    }
    for (std::size_t number = 0; number < rules_.foundations.size(); ++number) {
      const Foundation& foundation = rules_.foundations[number];
      while (const CardSet cards = next_[number] & available & ~played_[number]) {
        played_[number] |= cards;
        for (Card card : Each{cards}) next_[number] |= foundation.takes[foundation.top_for(card)];
      }
      wanted_ |= next_[number];
    }
  }

  void show(Slots slots) {
    for (int slot : Each{slots & ~shown_}) at_hand_ |= only(position_.talon()[slot]);
    shown_ |= slots;
  }

  void show_more_of_talon() {
    if (shown_ == slots_) return;
    const Slots taken_before = taken_;
    for (int slot : Each{shown_ & ~taken_}) {
      if (with_place(buildable_) & only(position_.talon()[slot])) taken_ |= Slots{1} << slot;
    }
    if (taken_ == taken_before) return;
    show(slots_that_may_show(slots_, taken_, rules_.cards_per_draw(), may_redeal()));
  }

  const Position& position_;
  const Rules& rules_;
  const bool moves_between_columns_, has_one_foundation_for_each_suit_, follows_refills_;

  SmallList<Stack, 2 * kCards + kMostColumns> stacks_;
  Cards reserve_;  // what is left of a reserve that is a pile
  int empty_columns_ = 0;
  bool has_refilled_ = false;
  // Once any card might move, or a refill might bring any, there is little left to find.
  bool is_wide_open_ = false;

  CardSet uncovered_ = 0;     // in the columns
  CardSet at_hand_ = 0;       // can be picked up elsewhere
  CardSet from_reserve_ = 0;  // those of them that lay in the pile
  CardSet returnable_ = 0;    // from the foundations
  CardSet parents_ = 0;
  CardSet buildable_ = 0;  // on one of the parents, or in a space
  CardSet wanted_ = 0;     // by some foundation
  CardSet on_foundations_ = 0;
  std::array<CardSet, kMostFoundations> next_{}, played_{};
  Slots slots_ = 0, shown_ = 0, taken_ = 0;  // of the talon, if its order is followed
};

}  // namespace

bool is_dead_end(const Position& position) {
  Reach reach(position);
  reach.grow();
  return !reach.may_win();
}

std::optional<DeadEnd> describe_dead_end(const Position& position) {
  if (!Reductions{}.use<kDeadEnds>(position)) return std::nullopt;
  Reach reach(position);
  reach.grow();
  return reach.may_win() ? std::nullopt : std::optional(reach.dead_end());
}

}  // namespace winnable::prover
