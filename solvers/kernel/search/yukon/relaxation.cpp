#include "search/yukon/relaxation.hpp"

#include "model/foundations.hpp"

namespace winnable::yukon {
static const int MODE = getenv("MODE") ? atoi(getenv("MODE")) : 0;

bool Relaxation::refutes(const State& state) {
  Loose loose{state.moved(), state.gone(), 0, deal_.face_down(state), 0};
  for (Card card : Each{deal_.rules().pack() & ~loose.moved}) {
    under_[card] = deal_.dealt_on(state, card);
    over_[under_[card]] = card;
    if (under_[card] == kOnTable) ++loose.columns_as_dealt; else loose.covered |= only(under_[card]);
  }
  lost_parents_ = MODE & 1 && !deal_.rules().has_returns ? state.gone() : 0;
  marks_ = state.marks[0] | state.marks[1] << 8 | state.marks[2] << 16;
  return !wins(loose);
}

void Relaxation::release(Loose& loose, Card card) const {
  if (loose.moved & only(card)) return;
  loose.moved |= only(card);
  if (under_[card] == kOnTable) --loose.columns_as_dealt;
  loose.covered &= ~only(under_[card]);
  loose.face_down &= ~only(under_[card]);
}

// How many parents are uncovered; sets rivals.
bool Relaxation::may_move(const Loose& loose, Card card) const {
  CardSet parents = deal_.parents(card);
  if (!parents) return true;
  Card top = card;
  while (loose.covered & only(top)) top = over_[top];
  return parents & ~loose.covered & ~(MODE & 2 ? loose.gone : lost_parents_) & ~only(top);
}

bool Relaxation::wins(Loose loose) {
  const Rules& rules = deal_.rules();
  const bool singly = rules.acceptance == form::Acceptance::kNextCard;
  CardSet contested;
  for (bool changed = true; changed;) {
    changed = false;
    contested = 0;
    if (singly) {
      while (CardSet cards = next_on_foundations(loose.gone) & rules.pack() & ~loose.covered) {
        for (Card card : Each{cards}) release(loose, card);
        loose.gone |= cards;
      }
    } else {
      for (CardSet suit : kSuitSets) {
        if (!(suit & rules.pack() & ~deal_.kings() & ~loose.moved) && !(suit & loose.covered) && suit & rules.pack() & ~loose.gone) {
          release(loose, highest(suit & rules.pack()));
          loose.gone |= suit & rules.pack();
          changed = true;
        }
      }
    }
    const CardSet open = rules.pack() & ~loose.covered & ~lost_parents_;
    const CardSet wanted = rules.build == Build::kInSuit ? previous_in_suit(open) : either_twin(to_children(open));
    for (Card card : Each{(wanted | deal_.kings()) & ~loose.moved & ~loose.face_down}) {
      const CardSet parents = deal_.parents(card);
      const CardSet rivals = (parents ? rules.children_of[lowest(parents)] : deal_.kings()) & ~loose.gone;
      const int room = parents ? count(parents & open) : deal_.columns() - loose.columns_as_dealt;
      if (room <= count(rivals & loose.moved) || !may_move(loose, card)) continue;
      if (room < count(rivals)) {
        contested |= only(card);
      } else {
        release(loose, card);
        changed = true;
      }
    }
  }
  if (loose.gone == rules.pack()) return true;
  if (!contested) return false;
  const std::array key{loose.moved, lost_parents_, marks_};
  const auto [id, is_new] = known_.find_or_add(key, known_.hash(key), kFirstState);
  if (!is_new) return known_.note(id);
  budget_.spend_node();
  for (Card card : Each{contested}) {
    Loose after = loose;
    release(after, card);
    if (wins(after)) {
      known_.set_note(id, true);
      return true;
    }
  }
  return false;
}

}  // namespace winnable::yukon
