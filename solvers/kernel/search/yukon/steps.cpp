#include "search/yukon/steps.hpp"

namespace winnable::yukon {
namespace {

// A state with its columns worked out.
class Columns {
 public:
  Columns(const Deal& deal, const State& state) : deal_(deal), state_(state) {
    const CardSet cards = deal.in_columns(state);
    CardSet covered = 0;
    for (Card card : Each{cards}) {
      under_[card] = what_it_lies_on(card);
      covered |= only(under_[card]);
    }
    tops_ = cards & ~covered;
  }

  CardSet tops() const { return tops_; }
  bool is_on_table(Card card) const { return under_[card] == kOnTable; }

  // The card, and all that lie under it.
  CardSet from_down(Card card) const {
    CardSet cards = 0;
    for (; card != kOnTable; card = under_[card]) cards |= only(card);
    return cards;
  }

  // Before the deal: the top card of a column that it will reach, or kOnTable.
  Card top_of(int index) const {
    Card bottom = state_.marks[index];
    if (bottom == kOnTable && !(state_.moved() & only(deal_.bottom(index)))) {
      bottom = deal_.bottom(index);
    }
    for (Card top : Each{tops_}) {
      if (from_down(top) & only(bottom)) return top;
    }
    return kOnTable;
  }

 private:
  Card what_it_lies_on(Card card) const {
    if (!(state_.moved() & only(card))) return deal_.dealt_on(state_, card);
    const CardSet parents = deal_.parents(card);
    if (!parents) return kOnTable;
    return state_.on_first & only(card) ? lowest(parents) : highest(parents);
  }

  const Deal& deal_;
  const State& state_;
  std::array<Card, kCards> under_;
  CardSet tops_;
};

class Lister {
 public:
  Lister(const Deal& deal, const State& state, Successors& successors)
      : deal_(deal),
        rules_(deal.rules()),
        state_(state),
        columns_(deal, state),
        successors_(successors) {}

  void list(bool use_safe_tops) {
    successors_.clear();
    if (add_removals(use_safe_tops && state_.is_dealt)) return;
    const CardSet returning = rules_.has_returns ? foundation_tops(state_.gone()) : 0;
    const CardSet movable = (deal_.in_columns(state_) & ~deal_.face_down(state_)) | returning;
    for (Card top : Each{columns_.tops()}) {
      const CardSet children = rules_.children_of[top] & movable;
      if (!children) continue;
      for (Card card : Each{children & ~columns_.from_down(top)}) {
        successors_.push_back(
            {{Step::kOntoParent, card, top}, deal_.with_card_on(state_, card, top)});
      }
    }
    const int spaces = deal_.columns() - count(columns_.tops());
    const CardSet kings = spaces > 0 ? movable & deal_.kings() : 0;
    CardSet kings_above_table = 0;
    for (Card king : Each{kings}) {
      if (returning & only(king) || !columns_.is_on_table(king)) kings_above_table |= only(king);
    }
    if (state_.is_dealt) {
      for (Card king : Each{kings_above_table}) add_king(king, kOnTable);
    } else {
      add_steps_before_deal(kings, kings_above_table, spaces);
    }
  }

 private:
  // Returns whether it has found a safe one, which is then the only step.
  bool add_removals(bool may_be_safe) {
    const bool are_suits = rules_.acceptance == form::Acceptance::kWholeSuit;
    const CardSet gone = state_.gone();
    for (Card top : Each{columns_.tops() & next_on_foundations(gone)}) {
      const CardSet cards = are_suits ? suit_from(top) & rules_.pack() : only(top);
      const Card lowest_in_column = highest(cards);
      if (are_suits && (cards & ~only(lowest_in_column) & ~state_.moved())) continue;
      const bool is_safe = may_be_safe && (are_suits || general::is_safe_top(rules_, gone, top));
      if (is_safe) successors_.clear();
      successors_.push_back({{Step::kToFoundation, lowest_in_column, kOnTable},
                             deal_.with_cards_gone(state_, cards)});
      if (is_safe) return true;
    }
    return false;
  }

  void add_king(Card king, Card column) {
    State after = deal_.with_card_on(state_, king, kOnTable);
    if (column != kOnTable) after.marks[column] = king;
    successors_.push_back({{Step::kIntoSpace, king, column}, after});
  }

  // Until the deal, it matters which space a king takes, even one that lies on the table already.
  void add_steps_before_deal(CardSet kings, CardSet kings_above_table, int spaces) {
    const bool is_stuck = successors_.empty() && !kings_above_table;
    State dealt = state_;
    dealt.is_dealt = true;
    for (Card index = 0; index < deal_.stock().size(); ++index) {
      dealt.marks[index] = columns_.top_of(index);
      if (dealt.marks[index] != kOnTable) continue;
      --spaces;
      for (Card king : Each{kings}) add_king(king, index);
    }
    if (spaces > 0) {
      for (Card king : Each{kings}) add_king(king, kOnTable);
    }
    if (!rules_.draw->guards.empty() && !is_stuck) return;
    for (std::size_t index = 0; index < deal_.stock().size(); ++index) {
      const Card card = deal_.stock()[index], under = dealt.marks[index];
      const bool is_built =
          under == kOnTable ? !deal_.parents(card) : deal_.parents(card) & only(under);
      if (is_built) dealt = deal_.with_card_on(dealt, card, under);
    }
    successors_.push_back({{Step::kDeal, 0, 0}, dealt});
  }

  const Deal& deal_;
  const Rules& rules_;
  const State& state_;
  const Columns columns_;
  Successors& successors_;
};

}  // namespace

void list_successors(const Deal& deal, const State& state, bool use_safe_tops,
                     Successors& successors) {
  Lister(deal, state, successors).list(use_safe_tops);
}

}  // namespace winnable::yukon
