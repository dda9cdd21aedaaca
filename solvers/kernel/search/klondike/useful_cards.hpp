// Reductions kUsefulStock and kUsefulHeads, exact: a card is released only when it is needed.
//
// Call some of the unreleased cards targets, and the others preparatory. A preparatory card is
// tried only if preparations.hpp finds it useful to a target. The state that this leads to is
// searched only for the lines in which such a target is the next to be released.
//
// With kUsefulStock, where the talon is all a reserve, its cards are preparatory and the heads are
// targets.
//
// With kUsefulHeads as well, the bottom card of a stack is preparatory there too, since it uncovers
// no card. Elsewhere the talon cards whose order counts are the targets, and all else is
// preparatory.
//
// Claim. No win is lost, and each class of continuations.hpp is won exactly if it was before.
//
// Needs. What preparations.hpp needs.
//
// Argument. While a target is left, a winning line releases one first, and its class says which.
// By preparations.hpp some winning line of that class starts with that target, or with a card that
// is useful to it. After a preparatory card the rest of that line is still in the class.
//
// A lesser goal than a win may be met without any more targets. Then no card is held back.
//
// Where there is both a reserve and an ordered talon, a card of the reserve must pass a second
// test: it must also be useful to the nearest release, which is the first release of a target or of
// a head that is no bottom card. To see why, take the winning lines with the fewest moves before
// the target, and of those one with the fewest moves before the nearest release. The argument of
// preparations.hpp puts moves off until after that release, which adds none before the target. So
// the first card of this line is useful to both.
//
// Example. For kUsefulStock, in draw 1 with no returns:
//
//   t1: <KS> <KH> <QH> <QC> <TH> JH | t2: | stock: KC QS KD | foundations: JC QD 9H JS
//
// The head JH needs QS as its parent, and QS needs KD, so both are useful. KC fits the space too,
// but gives room to nothing that JH needs, and the search does not try it.
//
// For kUsefulHeads, in the same game:
//
//   t1: <TS> <QS> <KH> <KS> <KC> <JH> QH | t2: JS | foundations: QC KD TH 9S
//
// JS fits on QH. But a space is of no use to QH, so the search does not try that.
#pragma once

#include "search/klondike/continuations.hpp"
#include "search/klondike/preparations.hpp"

namespace winnable::klondike {

// The cards with which some continuations of a state may start.
class UsefulCards {
 public:
  // Only `movable` cards are looked at. Without `hold_heads`, an ordered talon holds nothing back.
  UsefulCards(const Deal& deal, const State& state, Continuations continuations, CardSet movable,
              bool hold_heads)
      : deal_(deal), state_(state), reserve_(deal.in_reserve(state)), movable_(movable) {
    if (deal.reductions.use(kUsefulHeads)) bottoms_ = deal.bottoms;
    Slots slots = continuations & deal.in_order(state);
    if (!deal.free_redeals && (continuations & kAnyCursor)) slots |= deal.next_pass(state);
    const CardSet shown = deal.cards_in(slots);

    const bool may_hold = deal.reductions.use(kUsefulStock);
    if (may_hold && !deal.in_order(state) && goal_needs_a_head()) {
      aim_at_heads(continuations);
    } else if (may_hold && deal.in_order(state) && hold_heads &&
               deal.reductions.use(kUsefulHeads) && (movable & (state.heads | reserve_)) &&
               goal_needs_the_talon()) {
      aim_at_talon(shown, continuations);
    } else {
      targets_ = shown | state.heads | reserve_;
    }
  }

  CardSet cards() const { return (targets_ | preparatory_) & movable_; }

  // Keeps only the classes that `card` was released for, unless a forced move has released a
  // target.
  void narrow(Card card, const State& after, Continuations& continuations) const {
    if (!(preparatory_ & only(card))) return;
    const bool targets_are_same = deal_.in_order(state_)
                                      ? deal_.in_order(after) == deal_.in_order(state_)
                                      : !((after.heads ^ state_.heads) & ~bottoms_);
    if (targets_are_same) continuations = useful_to_[card];
  }

 private:
  // The talon must be all a reserve.
  bool goal_needs_a_head() const {
    const CardSet released = state_.built | state_.foundations;
    return !deal_.goal.may_be_met_with(released | reserve_ | (state_.heads & bottoms_));
  }
  bool goal_needs_the_talon() const {
    return !deal_.goal.may_be_met_with(deal_.pack & ~deal_.cards_in(deal_.in_order(state_)));
  }

  void add(CardSet useful, Continuations target) {
    for (Card card : Each{useful & ~preparatory_}) useful_to_[card] = 0;
    for (Card card : Each{useful}) useful_to_[card] |= target;
    preparatory_ |= useful;
  }

  void aim_at_heads(Continuations continuations) {
    const Preparations preparations(deal_, state_, reserve_, state_.heads & bottoms_);
    for (Card head : Each{state_.heads & ~bottoms_ & preparations.may_follow()}) {
      const Continuations column = Continuations{1} << deal_.column[head];
      if (!(continuations & column)) continue;
      targets_ |= only(head);
      add(preparations.useful_to(head, movable_), column);
    }
  }

  void aim_at_talon(CardSet shown, Continuations continuations) {
    const CardSet stacked = ~(deal_.cards_in(state_.talon) | state_.built | state_.foundations);
    const Preparations preparations(deal_, state_, reserve_, stacked);
    targets_ = shown & preparations.may_follow();
    for (Card card : Each{targets_}) {
      const Continuations slot = deal_.slot[card];
      add(preparations.useful_to(card, movable_), (slot & continuations) ? slot : kAnyCursor);
    }

    CardSet unneeded = preparatory_ & reserve_;
    if (!unneeded) return;
    const Preparations nearest(deal_, state_, reserve_, state_.heads & bottoms_);
    for (Card card : Each{(targets_ | (state_.heads & ~bottoms_)) & nearest.may_follow()}) {
      unneeded &= ~nearest.useful_to(card, unneeded);
      if (!unneeded) return;
    }
    preparatory_ &= ~unneeded;
  }

  const Deal& deal_;
  const State& state_;
  CardSet reserve_, movable_;
  CardSet bottoms_ = 0;  // the bottom cards, if they are preparatory
  CardSet targets_ = 0, preparatory_ = 0;
  std::array<Continuations, kCards> useful_to_;  // set only for the preparatory cards
};

}  // namespace winnable::klondike
