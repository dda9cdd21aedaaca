// The moves of the face-up search. Three kinds are never tried, since they gain nothing: a bottom
// card to a space, a card from one cell to another, and a reserve card to a cell, from where it
// could go only where it can go already.
//
// Reduction kUseAtOnce, exact.
//
// Claim. Call a move preparatory if it takes a reserve card to a column, or takes a card from a
//   column or a foundation to the last space. It is enough to make such a move just before one that
//   uses it, so the search makes them together and stores no position in between. A move uses a
//   reserve card by building on it. It uses a move to the last space by building on that card, or
//   by moving or building on the card that was uncovered.
//
// Needs. kFaceUpTraits.
//
// Argument. Take a shortest winning line, and in it the first move M that is not preparatory. The
//   moves before M open no space, so at most one of them fills the last. None of their cards moves
//   again up to M, or else one move would have done for two. The one exception is that M may move
//   the card in the last space on to reserve cards, which were built on the card that it uncovered.
//   Keep the moves that M uses, those that the kept ones use, and so on. Put the others off until
//   just after M. They are still legal there, since each only held a place that the moves up to M
//   did not touch. The line wins as before, and is no longer.
//
//   What is kept is a pile of reserve cards, each built on the one before and with M on the last,
//   and perhaps the move to the last space. That move needs none of the others, so it can go first.
//   If it then finds more than one space, it is not preparatory, and is a successor on its own.
//   Otherwise the kept moves and M are a chain that `extend` lists. Either way, some successor is
//   nearer to the win.
//
//   A move from a cell is not preparatory, since it also frees the cell. A move to one of several
//   spaces is not, since M might use two of them, and a chain has only one.
//
// Example. In King Albert with two columns:
//
//     t1: TH QH JH | t2: | reserve: KH | foundations: KC KD 9H KS
//
//   KH or JH can take the space. But no card could then be built on either, and QH could not move.
//   So the position has no successor, and is lost in one node instead of three.
#pragma once

#include "search/face_up/loose_parents.hpp"

namespace winnable::face_up {

// The moves from a position to a successor, as a list that starts with the last. The forced moves
// that follow them are not in it.
struct MoveChain {
  PackedMove last;
  std::optional<PackedMove> hop;  // the one that uncovers the card of `last`, if that needs one
  const MoveChain* before;
};

// Which hops (loose_parents.hpp) may be made.
enum class Hops { kReal, kAll };

// Calls `visit(successor, chain)` for each successor of a state.
template <typename Visit>
class Successors {
 public:
  // Only moves of the cards in `movers` are listed.
  Successors(const LooseParents& loose, Hops hops, Visit visit, CardSet movers = ~CardSet{0})
      : loose_(loose), deal_(loose.deal()), hops_(hops), visit_(visit), movers_(movers) {}

  // Returns false if a hop was left out because it is not real.
  bool of(const State& state) {
    const int spaces = deal_.spaces(state);
    extend(state, spaces, Unused{}, nullptr);
    if (deal_.is_roomy()) list_supermoves(state, spaces);
    return listed_all_;
  }

 private:
  // What the preparatory moves of a chain have left to be used.
  struct Unused {
    // The next move must build on this card.
    CardSet reserve_card = 0;
    // The card that took the last space, and the one that it uncovered. Some move of the chain must
    // move or build on one of them.
    CardSet from_space_move = 0;
  };

  // Only the first move of a chain goes to a space, so the later ones are told that there is none.
  static constexpr int kNoSpaces = 0;

  // Lists the ways to go on with a chain that has led to `state`.
  void extend(const State& state, int spaces, Unused unused, const MoveChain* before) {
    const CardSet freed = freed_by_hops(state);
    const CardSet available = deal_.available(state) | freed;
    const CardSet reserve_to_use = deal_.use_at_once() ? deal_.reserve(state) & movers_ : 0;
    CardSet movable = available;
    if (deal_.has_returns()) {
      movable |= foundation_tops(state.foundations) & ~deal_.safe(state.foundations);
    }
    movable &= movers_;

    // To a space.
    const bool must_use_space = deal_.use_at_once() && spaces == 1;
    const CardSet fillers = movable & deal_.rules().space_fillers & ~state.bottoms();
    for (Card card : Each{spaces > 0 ? fillers : 0}) {
      const MoveChain chain = link(state, freed, {card, kBottom}, before);
      const State next = after(state, chain);
      if (only(card) & reserve_to_use) {
        extend(next, kNoSpaces, {.reserve_card = only(card)}, &chain);
      } else if (must_use_space && !(only(card) & state.cells())) {
        // In another position with this key, the move may uncover another of the alike loose cards.
        const CardSet in_column =
            loose_.with_alike(next.uncovered & ~state.uncovered & ~only(card));
        const CardSet on_foundation = previous_in_suit(only(card) & state.foundations);
        const CardSet to_use = only(card) | in_column | on_foundation;
        extend(next, kNoSpaces, {.from_space_move = to_use}, &chain);
      } else {
        visit_(next, &chain);
      }
    }

    // To a parent. Any reserve card may be built, since a later move may yet use the space.
    CardSet targets = unused.reserve_card ? unused.reserve_card : state.uncovered;
    CardSet on_loose = 0;
    if (!before && loose_.cards()) {
      // On its own, a move from one loose parent to another would not change the key.
      targets = loose_.targets(state);
      on_loose = loose_.built_on_loose(state);
    }
    const CardSet go_anywhere = unused.from_space_move ? unused.from_space_move & movable : movable;
    for (Place number = 0; number < deal_.parents_per_card(); ++number) {
      const CardSet use_space = movable & deal_.children(number, unused.from_space_move);
      const CardSet candidates = use_space | go_anywhere | reserve_to_use;
      const CardSet keep_key = on_loose & deal_.children(number, loose_.cards());
      for (Card card : Each{candidates & ~keep_key & deal_.children(number, targets)}) {
        const MoveChain chain = link(state, freed, {card, number}, before);
        const State next = after(state, chain);
        if (only(card) & reserve_to_use) {
          const CardSet still_unused = (only(card) & use_space) ? 0 : unused.from_space_move;
          extend(next, kNoSpaces, {only(card), still_unused}, &chain);
        } else {
          visit_(next, &chain);
        }
      }
    }
    if (unused.reserve_card) return;

    // To a foundation.
    for (Card card : Each{go_anywhere & available & next_on_foundations(state.foundations)}) {
      end_chain(state, link(state, freed, {card, kOnFoundation}, before));
    }

    // To a cell.
    if (deal_.rules().cells == 0 || deal_.free_cells(state) == 0) return;
    const CardSet may_return = deal_.rules().returns_to_cells() ? state.foundations : 0;
    for (Card card : Each{go_anywhere & (state.uncovered | freed | may_return)}) {
      end_chain(state, link(state, freed, {card, kInCell}, before));
    }
  }

  // The cards that a hop would uncover.
  CardSet freed_by_hops(const State& state) {
    if (!loose_.cards()) return 0;
    const CardSet with_target = loose_.with_alike(state.uncovered & loose_.cards());
    const CardSet in_built_runs = state.built & ~deal_.built_but_buried(state);
    const CardSet freed = with_target & deal_.parents_under(state, in_built_runs);
    if (hops_ == Hops::kAll || !freed) return freed;

    CardSet not_real = freed;
    CardSet carriers = state.uncovered;  // of the runs that need `parked` cards to be parked
    for (int parked = 0, room = deal_.room(state); parked <= room && not_real; ++parked) {
      carriers = deal_.parents_under(state, carriers);
      not_real &= ~carriers;
    }
    if (not_real) listed_all_ = false;
    return freed & ~not_real;
  }

  // A supermove takes a run to another column, by parking all but its first card in free cells and
  // spaces. It reaches nothing new, but spares the search the worse positions on the way.
  void list_supermoves(const State& state, int spaces) {
    const int room = deal_.room(state);
    const int room_beside_a_space = deal_.any_card_fills_spaces() ? room - 1 : room;
    const CardSet targets = loose_.targets(state);
    const CardSet on_loose = loose_.built_on_loose(state);
    auto move_run = [&](PackedMove move) { end_chain(state, {move, std::nullopt, nullptr}); };

    CardSet first_cards = state.uncovered;  // of the runs that have `parked` cards on their first
    for (int parked = 1; parked <= room; ++parked) {
      first_cards = deal_.parents_under(state, first_cards);
      if (!first_cards) break;
      for (Place number = 0; number < deal_.parents_per_card(); ++number) {
        const CardSet keep_key = on_loose & deal_.children(number, loose_.cards());
        for (Card card :
             Each{first_cards & movers_ & ~keep_key & deal_.children(number, targets)}) {
          move_run({card, number});
        }
      }
      if (spaces == 0 || parked > room_beside_a_space) continue;
      for (Card card :
           Each{first_cards & movers_ & deal_.rules().space_fillers & ~state.bottoms()}) {
        move_run({card, kBottom});
      }
    }
  }

  // Adds a move to a chain, with a hop if its card is one of those that hops free.
  MoveChain link(const State& state, CardSet freed, PackedMove move,
                 const MoveChain* before) const {
    if (only(move.card) & freed) return {move, loose_.hop_from(state, move.card), before};
    return {move, std::nullopt, before};
  }

  void end_chain(const State& state, const MoveChain& chain) {
    visit_(after(state, chain), &chain);
  }

  // With `play` inlined, the copy is written once, and is not read back to be changed.
  [[gnu::flatten]] State after(State state, const MoveChain& chain) const {
    if (chain.hop) deal_.play(state, *chain.hop);
    deal_.play(state, chain.last);
    return state;
  }

  const LooseParents& loose_;
  const Deal& deal_;
  Hops hops_;
  Visit visit_;
  CardSet movers_;
  bool listed_all_ = true;
};

}  // namespace winnable::face_up
