// Reduction kCommitments, exact. A commitment is a move that releases a card.
//
// Claim. It is enough to search commitments, each with the fewest plays to the foundations that
// make it legal, starting from the lowest foundations that returns can reach. A commitment cannot
// be undone, so the search meets no cycle and is at most 52 moves deep.
//
// Needs. kStandardFoundations, kGoalIsAllCards, kDrawsCommute, and what state.hpp needs.
//
// Argument. A draw can wait until the card that it shows is taken, and a move of a built card
// between columns does not change the State. So between two commitments a line only changes which
// of the released cards are on the foundations. Call such a set valid if it leaves no pair
// overfull.
//
// From a valid set F, any valid set G that contains it can be reached, by playing the missing cards
// in order of rank. For when a card's turn comes, its children are already as in G, where they have
// enough parents without it, so it can be uncovered. Hence lower foundations are at least as good
// as higher ones, with the same cards released.
//
// Now let a winning line make its next commitment from the set G. list_lowest_foundations finds a
// reachable set within G, and from there for_each_release finds a way to make the same commitment
// that ends within the line's own result. That position is at least as good, so it is won too.
//
// Example. With no returns, and with safe moves off:
//
//   t1: KS QD | t2: <KD> <KH> <KC> <JH> QH | foundations: QC JD TH QS
//
// Playing QD is no move of the search. It is part of the commitment of QH, which needs QD's parent.
// The search wins in four nodes, one for each of QH, JH, KC and KH.
#pragma once

#include <algorithm>

#include "search/klondike/state.hpp"
#include "support/small_list.hpp"

namespace winnable::klondike {

using FoundationsList = SmallList<CardSet, 64>;

// The state with the same released cards, of which these are on the foundations and the rest are
// built.
inline State with_foundations(State state, CardSet foundations) {
  state.built = (state.built | state.foundations) & ~foundations;
  state.foundations = foundations;
  return state;
}

// Visits valid sets that add only `playable` cards to `foundations`, among them all the minimal
// ones. The cards of `built` and `parents` count as such for as long as they are not in the set.
//
// No play adds a parent, so an overfull pair is mended only by playing one of its own cards. Every
// valid set therefore contains one of the choices that the loop tries.
template <typename Visit>
void for_each_valid_set(const Deal& deal, CardSet foundations, CardSet built, CardSet parents,
                        CardSet playable, int king_columns, Visit&& visit) {
  const CardSet overfull =
      deal.overfull(parents & ~foundations, built & ~foundations, king_columns);
  if (!overfull) return visit(foundations);
  // The highest pair comes first, because mending it can only make lower pairs overfull.
  const CardSet pair = (overfull & deal.kings) ? deal.kings : either_twin(only(highest(overfull)));
  for (Card card : Each{pair & playable & ~foundations}) {
    for_each_valid_set(deal, foundations | suit_up_to(card), built, parents, playable, king_columns,
                       visit);
  }
}

// Returns cards from the foundations until all their tops are safe or have no room.
inline void return_all_that_fit(const Deal& deal, State& state) {
  const CardSet safe = deal.safe(state.foundations);
  while (const CardSet cards = foundation_tops(state.foundations) & ~safe & deal.with_room(state)) {
    state.return_to_tableau(only(highest(cards)));
  }
}

// Lists reachable sets such that every reachable set contains one of them. No card of `state` may
// be left to return. There are several only if a card could return once a rival had been played.
//
// The proof is by induction along a line. Let its set G contain the listed set F. That stays true
// after any play, and after the return of a card that is not in F. If a card of F returns, it has
// room in G but none in F, though F has at least the parents that G has. So one of its rivals is
// built in F and played in G. The loop tries that exchange in every minimal way, and so lists a set
// that lies within G after the return.
inline void list_lowest_foundations(const Deal& deal, const State& state, FoundationsList& list) {
  list.clear();
  list.push_back(state.foundations);
  if (!deal.returns) return;
  for (std::size_t index = 0; index < list.size(); ++index) {
    const State from = with_foundations(state, list[index]);
    const CardSet without_room = foundation_tops(from.foundations) & ~deal.safe(from.foundations);
    if (!(deal.rivals(without_room) & from.built)) continue;
    const CardSet playable = playable_in_turn(from.foundations, from.built);
    for (Card card : Each{without_room}) {
      auto return_card = [&](CardSet with_rival) {
        State exchanged = with_foundations(from, with_rival & ~only(card));
        return_all_that_fit(deal, exchanged);
        const bool is_new = std::ranges::count(list, exchanged.foundations) == 0;
        if (is_new) list.push_back(exchanged.foundations);
      };
      for (Card rival : Each{deal.rivals(only(card)) & playable}) {
        for_each_valid_set(deal, from.foundations | suit_up_to(rival), from.built, from.face_up(),
                           playable, from.king_columns, return_card);
      }
    }
  }
}

// Visits the minimal foundations with which `card` can be released. The card is built, unless the
// visited set holds it. `playable` are the built cards that the foundations would take in turn.
template <typename Visit>
void for_each_release(const Deal& deal, const State& state, CardSet playable, Card card,
                      Visit&& visit) {
  bool has_room = false;
  for_each_valid_set(deal, state.foundations, state.built | only(card), state.face_up(), playable,
                     state.king_columns, [&](CardSet foundations) {
                       has_room |= foundations == state.foundations;
                       visit(foundations);
                     });
  // If the card can be built as things stand, that leaves lower foundations than playing it would.
  if (!has_room && (only(card) & next_on_foundations(state.foundations | playable))) {
    for_each_valid_set(deal, state.foundations | suit_up_to(card), state.built, state.face_up(),
                       playable, state.king_columns, visit);
  }
}

// Whether a valid set that meets the goal contains the state's foundations and lies within `most`.
//
// A smaller set has no fewer built cards. So where a pair is overfull, every valid set within
// `most` leaves one more of its parents in the tableau, and the loop tries both.
inline bool has_valid_set_for_goal(const Deal& deal, const State& state, CardSet most) {
  if (!deal.goal.is_met(most, state.built | state.foundations)) return false;
  const CardSet overfull =
      deal.overfull(state.face_up() & ~most, state.built & ~most, state.king_columns);
  if (!overfull) return true;
  const CardSet parents = to_parents(either_twin(only(highest(overfull))));
  for (Card parent : Each{parents & most & ~state.foundations}) {
    if (has_valid_set_for_goal(deal, state, most & ~suit_from(parent))) return true;
  }
  return false;
}

// Whether plays and returns alone lead from a canonical state to the deal's goal. As in the
// argument above, the foundations at the end of such a line contain one of the lowest sets.
inline bool meets_goal(const Deal& deal, const State& state) {
  const CardSet released = state.built | state.foundations;
  if (!deal.goal.may_be_met_with(released)) return false;
  FoundationsList lowest_sets;
  list_lowest_foundations(deal, state, lowest_sets);
  return std::ranges::any_of(lowest_sets, [&](CardSet lowest_set) {
    const State from = with_foundations(state, lowest_set);
    return has_valid_set_for_goal(deal, from, playable_in_turn(0, released));
  });
}

// A safe card may be covered, but what lies on it is safe and playable too.
inline void play_safe_built_cards(const Deal& deal, State& state) {
  while (const CardSet safe =
             next_on_foundations(state.foundations) & deal.safe(state.foundations) & state.built) {
    state.play_to_foundations(safe);
  }
}

// Makes states that differ only by plays and returns share a key. A return undoes a play of a built
// card, and the other way round, so all of the listed sets can be reached from each other.
inline State canonical(const Deal& deal, State state) {
  play_safe_built_cards(deal, state);
  const bool may_return = deal.returns && (state.foundations & ~deal.safe(state.foundations));
  if (!may_return) return state;
  return_all_that_fit(deal, state);
  FoundationsList lowest_sets;
  list_lowest_foundations(deal, state, lowest_sets);
  return with_foundations(state, std::ranges::min(lowest_sets));
}

}  // namespace winnable::klondike
