#include "search/yukon/relaxation.hpp"

#include "model/foundations.hpp"

namespace winnable::yukon {

Relaxation::Relaxation(const Deal& deal, Budget& budget)
    : deal_(deal),
      budget_(budget),
      builds_in_suit_(deal.rules().has(kBuildsInSuit)),
      known_(budget) {}

Relaxation::Verdict Relaxation::decide(const State& state, std::uint64_t last_node) {
  Loose loose{state.moved(), state.gone(), 0, deal_.face_down(state), 0};
  for (Card card : Each{deal_.rules().pack() & ~loose.moved}) {
    under_[card] = deal_.dealt_on(state, card);
    over_[under_[card]] = card;
    if (under_[card] == kOnTable) {
      ++loose.columns_as_dealt;
    } else {
      loose.covered |= only(under_[card]);
    }
  }
  marks_ = state.packed_marks();
  last_node_ = last_node;
  const Verdict looser = search(loose, /*parents_stay=*/true);
  // In suit, a card goes to its foundation after its only child, so the two games are the same.
  if (looser != Verdict::kWon || builds_in_suit_ || deal_.rules().has_returns) return looser;
  return search(loose, /*parents_stay=*/false);
}

inline void Relaxation::release(Loose& loose, Card card) const {
  loose.moved |= only(card);
  if (under_[card] == kOnTable) --loose.columns_as_dealt;
  loose.covered &= ~only(under_[card]);
  loose.face_down &= ~only(under_[card]);
}

inline void Relaxation::remove(Loose& loose, CardSet cards) const {
  for (Card card : Each{cards & ~loose.moved}) release(loose, card);
  loose.gone |= cards;
}

inline CardSet Relaxation::without_those_under_their_parent(const Loose& loose, CardSet cards,
                                                            CardSet parents) const {
  for (Card card : Each{cards & loose.covered}) {
    Card top = card;
    while (loose.covered & only(top)) top = over_[top];
    if ((deal_.parents(card) & parents) == only(top)) cards &= ~only(card);
  }
  return cards;
}

// The cards of the suits that could leave whole.
CardSet Relaxation::finished_suits(const Loose& loose) const {
  const CardSet unfinished = (~loose.moved & ~deal_.kings()) | loose.covered;
  CardSet cards = 0;
  for (CardSet suit : kSuitSets) {
    if (!(suit & deal_.rules().pack() & unfinished)) cards |= suit;
  }
  return cards & deal_.rules().pack() & ~loose.gone;
}

// Returns the moves that are then left to choose from.
Relaxation::Choices Relaxation::make_harmless_moves(Loose& loose, bool parents_stay) const {
  const CardSet pack = deal_.rules().pack(), kings = deal_.kings();
  const bool suits_leave_whole = deal_.rules().acceptance == form::Acceptance::kWholeSuit;
  while (true) {
    const CardSet in_play = pack & ~loose.gone, placed = loose.moved & in_play;
    const CardSet parents = (parents_stay ? pack : in_play) & ~loose.covered;
    CardSet with_room = previous_in_suit(parents), harmless = with_room;
    if (!builds_in_suit_) {
      with_room = pairs_with_fewer(placed, to_children(parents));
      harmless = parents_stay ? ~pairs_with_fewer(to_children(parents), in_play) : 0;
    }

    CardSet removals = next_on_foundations(loose.gone) & in_play & ~loose.covered;
    if (suits_leave_whole) removals = finished_suits(loose);
    const CardSet safe =
        parents_stay ? removals : removals & (to_parents(both_twins(loose.gone)) | kAces);
    if (safe) {
      remove(loose, safe);
      continue;
    }

    const int spaces = deal_.columns() - loose.columns_as_dealt;
    if (spaces > count(kings & placed)) with_room |= kings;
    harmless = spaces >= count(kings & in_play) ? harmless | kings : harmless & ~kings;
    const CardSet movable = with_room & pack & ~loose.moved & ~loose.face_down;
    const CardSet moves = without_those_under_their_parent(loose, movable, parents);
    if (!(moves & harmless)) return {moves, removals & to_parents(with_room)};
    for (Card card : Each{moves & harmless}) release(loose, card);
  }
}

// Depth first. Every move is for good, so no line meets a state twice.
Relaxation::Verdict Relaxation::search(Loose loose, bool parents_stay) {
  const auto [moves, removals] = make_harmless_moves(loose, parents_stay);
  if (loose.gone == deal_.rules().pack()) return Verdict::kWon;
  if (!moves && !removals) return Verdict::kLost;
  const std::array key{loose.moved | std::uint64_t{parents_stay} << kCards,
                       pack_heights(loose.gone) | marks_ << kHeightsBits};
  const StateId id = known_.find_or_add(key, known_.hash(key), kFirstState).first;
  auto verdict = static_cast<Verdict>(known_.note(id));
  if (verdict != Verdict::kOpen || budget_.nodes() >= last_node_) return verdict;
  budget_.spend_node();

  verdict = Verdict::kLost;
  auto try_each = [&](CardSet cards, bool go_to_foundation) {
    for (Card card : Each{cards}) {
      if (verdict != Verdict::kLost) return;
      Loose after = loose;
      if (go_to_foundation) {
        remove(after, only(card));
      } else {
        release(after, card);
      }
      verdict = search(after, parents_stay);
    }
  };
  try_each(moves & deal_.on_face_down(), false);
  try_each(moves & ~deal_.on_face_down(), false);
  try_each(removals, true);
  known_.set_note(id, static_cast<std::uint32_t>(verdict));
  return verdict;
}

}  // namespace winnable::yukon
