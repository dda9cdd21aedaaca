// The rules of the relaxed game (relaxation.hpp), and why it can follow any real line.
//
// Claim. If a real line among the given continuations wins, then some sequence of calls of `build`,
// each followed by `advance`, wins the relaxed game.
//
// Needs. What relaxation.hpp needs.
//
// Argument. Say that a RelaxedState covers a point of the real line if
//   (1) all that has happened in the line up to there is in its sets of what may have happened, and
//   (2) each of its occupying cards is, at that point, really built, or is a bottom king whose
//       column is counted in `king_columns` although the line has not yet emptied its stack.
// The start covers the start. `advance` only adds to the sets of (1), and the only cards that it
// makes occupy are such kings, so it keeps the cover. By (1) the relaxed game has at least the real
// parents and columns, and a king of (2) takes only the column that it brings. So the `blocked`
// cards really cannot be played, and a pair with real room has relaxed room. Let `advance` have run
// to its end, and look at the next real move:
//   - A draw, a redeal, or a move of a card that is built already. It releases no card and makes no
//     new parent, and the cards that it can show are available already (relaxed_talon.hpp).
//   - A play. The card is available and not blocked, and the card before it is played. So `advance`
//     has played and released it already.
//   - A build of a card that the relaxed game has played, which includes any return. `advance`
//     has released it already. It has room, so `advance` has also made it a parent, as one of
//     `free_parents`.
//   - Any other build. The card is available and has room. Unless `advance` has built it for free,
//     we call `build`. The card is then really built, and it stays so until the line plays it, by
//     when it no longer occupies. So (2) still holds.
// In each case `release` has made available the card beneath, or all that the talon can show next.
// So the cover lasts to the end of the line, where all cards are played, or a lesser goal is met.
//
// Example. The position of relaxation.hpp, once QH has moved:
//
//   t1: <KH> <JD> TH | t2: <KC> <KD> <JH> <TD> QD | t3: KS QH | foundations: QC 9D 9H QS
//
// `advance` plays TH and makes JD available. QH occupies KS, which is therefore blocked, and QD has
// no room. Nothing else can happen, so the position is lost without any branching.
#pragma once

#include "search/klondike/continuations.hpp"
#include "search/klondike/relaxation/relaxed_talon.hpp"

namespace winnable::klondike {

struct RelaxedState {
  // What may have happened so far. These only grow.
  CardSet available;  // has been face up, or has shown in the talon
  CardSet released;   // has left its stack or the talon
  CardSet parents;    // has been face up in the tableau
  CardSet played;     // has been on its foundation
  Slots shown, taken;
  int king_columns;

  CardSet occupying;  // has been built, and cannot have been played yet
  CardSet asleep;     // need not be built next: the sleep set of relaxation.cpp

  CardSet unreleased() const { return available & ~released; }
};

// Whether `advance` leaves the builds that occupy a parent to its caller, or makes them for free.
enum class Builds { kOnlyHarmless, kAllAwake };

class RelaxedGame {
 public:
  RelaxedGame(const Deal& deal, const State& state, Continuations continuations)
      : deal_(deal),
        talon_(deal, state),
        may_be_in_tableau_(deal.returns ? deal.pack : ~state.foundations) {
    Slots shown = continuations & talon_.slots();
    if (continuations & kAnyCursor) shown |= deal.next_pass(state);
    const CardSet from_talon = deal.cards_in(shown) | deal.in_reserve(state);
    start_ = {.available = state.foundations | state.face_up() | from_talon,
              .released = state.foundations | state.built,
              .parents = state.face_up(),
              .played = state.foundations,
              .shown = shown,
              .taken = 0,
              .king_columns = state.king_columns,
              .occupying = state.built,
              .asleep = 0};
  }

  const Deal& deal() const { return deal_; }
  const RelaxedTalon& talon() const { return talon_; }
  const RelaxedState& start() const { return start_; }

  // The one move that has a price. The card must be available, unreleased and have room.
  void build(RelaxedState& state, CardSet card) const {
    state.occupying |= card;
    state.parents |= card;
    wake(state, card);
    release(state, card);
  }

  // Makes all moves that have no price, until none is left, and says whether that wins.
  template <Builds kBuilds>
  bool advance(RelaxedState& state) const {
    const Goal goal = deal_.goal;
    for (;;) {
      const CardSet old_played = state.played, old_parents = state.parents;
      state.played |= playable_in_turn(state.played, state.available & ~blocked(state));
      if (goal.is_met(state.played, state.released)) return true;
      state.occupying &= ~state.played;

      const CardSet room = with_room(state);
      CardSet for_free = harmless(state);
      if constexpr (kBuilds == Builds::kAllAwake) for_free |= ~state.asleep;
      const CardSet built = state.unreleased() & ~state.played & room & for_free;
      state.parents |= built | (free_parents(state) & room);
      const CardSet leaving = state.played | built;
      const CardSet newly_released = leaving & ~state.released;
      release(state, newly_released);

      const CardSet changed =
          newly_released | (state.played ^ old_played) | (state.parents ^ old_parents);
      if (!changed) return false;
      wake(state, changed);
    }
  }

  // The parents that the occupying cards cannot do without, and that therefore cannot be played.
  // Two twins need both of their parents. One needs a parent if the other parent is missing.
  CardSet blocked(const RelaxedState& state) const {
    const CardSet first_parents = to_parents(state.occupying & ~deal_.free_pairs);
    const CardSet without_twin = ~twins(state.parents);
    return state.parents &
           (both_twins(first_parents) | (either_twin(first_parents) & without_twin));
  }

  CardSet with_room(const RelaxedState& state) const {
    return deal_.with_room(state.parents, state.occupying, state.king_columns);
  }

  // The cards that become parents as soon as they have room, and occupy none for it. A played card
  // is one even without returns, because the real line may have built it and not played it.
  CardSet free_parents(const RelaxedState& state) const {
    return state.played & may_be_in_tableau_;
  }

 private:
  // The cards that are built for free. Any choice is sound, since it only makes the game easier.
  // These are the cards whose occupying would block little or nothing, and so is not worth a
  // branch.
  CardSet harmless(const RelaxedState& state) const {
    const CardSet has_both_parents = to_children(both_twins(state.parents));
    const CardSet twin_is_played = twins(state.played);
    const CardSet parents_are_played = to_children(both_twins(state.played));
    const CardSet kings_to_fit = deal_.kings & (state.occupying | ~state.released);
    const bool all_kings_fit = count_of_rank(kings_to_fit, deal_.ranks) <= state.king_columns;
    return (has_both_parents & (twin_is_played | parents_are_played)) |
           (all_kings_fit ? deal_.kings : 0) | deal_.free_pairs;
  }

  // Makes available what lies under these cards, and what the talon can show without them. A new
  // parent or column changes the room of the cards that could use it, so those wake.
  void release(RelaxedState& state, CardSet cards) const {
    state.released |= cards;
    const Slots taken_before = state.taken;
    for (Card card : Each{cards}) {
      state.taken |= deal_.slot[card] & talon_.slots();
      if (deal_.slot[card]) continue;
      const CardSet under = deal_.card_under[card];
      const CardSet bottom_king = under & deal_.bottom_kings;
      state.available |= under;
      state.parents |= under;
      state.released |= bottom_king;
      state.occupying |= bottom_king;
      state.asleep &= ~either_twin(to_children(under));
      const bool stack_is_gone = under == bottom_king;  // also if nothing is under the card
      if (stack_is_gone) {
        ++state.king_columns;
        state.asleep &= ~deal_.kings;
      }
    }
    if (state.taken == taken_before || state.shown == talon_.slots()) return;
    state.shown |= talon_.shown_after(state.taken);
    state.available |= deal_.cards_in(state.shown);
  }

  // A card changes when it is released, is played or becomes a parent. This wakes each card that,
  // had it been occupying, might have prevented a change to these cards. An occupying card only
  // takes room from its rivals and blocks its parents.
  void wake(RelaxedState& state, CardSet changed) const {
    state.asleep &= ~either_twin(changed | to_children(changed));
    if (changed & deal_.kings) state.asleep &= ~deal_.kings;
  }

  const Deal& deal_;
  RelaxedTalon talon_;
  CardSet may_be_in_tableau_;
  RelaxedState start_;
};

}  // namespace winnable::klondike
