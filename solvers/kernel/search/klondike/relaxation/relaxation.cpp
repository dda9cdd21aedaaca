// The search of the relaxed game. Its only choice is which card to build next, and trying every
// card would be complete (relaxed_game.hpp). Four standard prunings make that cheap.
//
// Claim. If `refute` returns a conflict set, then no real line wins from a point that the state
// covers (relaxed_game.hpp), unless the relaxed game has to build a sleeping card to follow it. No
// card sleeps at the start, so there the claim is about all lines.
//
// Needs. No trait of its own. It uses that covering is monotone: a state in which more may have
// happened, and fewer cards occupy, covers all that the other does, and so can follow the same real
// lines.
//
// Argument.
//   1. An optimistic bound. A state that builds every card that is awake for free covers all that
//      it would by building them at a price. It makes every change that such a line makes, and
//      more changes only wake more cards, so it also builds any sleeper that the line could wake
//      and build. If it does not win, nothing does.
//   2. A stubborn set. `relevant_builds` shows that the builds of a relaxed win can be reordered to
//      start with a card that is wanted and has room. Such a card is left out if it sleeps, since
//      that win would build a sleeping card. The rest are tried, and without any the state is lost.
//   3. A sleep set. When building a card now has lost, the card sleeps. It wakes at any change to
//      a card that its occupying could hinder (RelaxedGame::wake). So no win builds it while it
//      sleeps: the moves until then would also be legal with that card built first, and the branch
//      that did build it first would have won.
//   4. Conflict-directed backjumping. A choice restricts the game by making a card occupy, or
//      sleep. To lift it is to end that, while a card that was built stays released and a parent.
//      The lifted state thus covers all that either branch does. A conflict set holds the cards
//      whose restriction a loss depends on: the state is lost even with all other choices lifted.
//      If building a card loses even when that choice is lifted, then not building it loses too,
//      and the second branch is skipped. If the second branch loses even with the card awake, its
//      conflict set is enough alone. Otherwise the two branches together cover all lines, and the
//      loss depends on the rest of both sets. A card that has slept and woken can be chosen again.
//      One bit then stands for both choices, so it stays in the set until the first is undone.
//
// Steps 2 and 3 move a build to another time. That is sound because room and blocking depend only
// on the parents, which are never lost, and on the occupying cards of the one pair. No pair ever
// has more occupying cards than parents, so a build that is put off still finds its room.
//
// Example. In the position of relaxation.hpp, the bound wins and both queens are relevant. One of
// them is built, the bound fails, and that queen is the conflict set, so it goes to sleep. The
// other fares the same. With both asleep, the bound fails at the start.
#include "search/klondike/relaxation/relaxation.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <vector>

#include "search/klondike/relaxation/relaxed_game.hpp"

namespace winnable::klondike {
namespace {

// If any line wins, then some winning line starts with one of the builds that this returns.
//
// A build is wanted for its own sake if it moves a head, may show another talon card, or is part of
// the goal. Any other build only adds a parent. That is wanted if it would give room to a wanted
// card that has none, or take a child off a card that is blocked. A build that is not wanted
// therefore lets no card be played, become available or get wanted room, and it can wait until it
// is wanted.
CardSet relevant_builds(const RelaxedGame& game, const RelaxedState& state) {
  const Deal& deal = game.deal();
  const CardSet room = game.with_room(state);
  const CardSet unreleased = state.unreleased();

  const CardSet heads = unreleased & state.parents;
  const CardSet show_more = deal.cards_in(game.talon().might_show_more(state.shown, state.taken));
  CardSet wanted = heads | (unreleased & (show_more | deal.goal.released));

  // After `advance`, an available card that is next on its foundation must be blocked.
  const CardSet blocked_plays = next_on_foundations(state.played) & state.available;
  const CardSet in_the_way = either_twin(to_children(blocked_plays));
  const CardSet new_parents = unreleased | (game.free_parents(state) & ~state.parents);
  CardSet wanted_before;
  do {
    wanted_before = wanted;
    const CardSet need_parent = either_twin(wanted & ~room) | in_the_way;
    wanted |= to_parents(need_parent) & new_parents;
  } while (wanted != wanted_before);
  return wanted & unreleased & room & ~state.asleep;
}

class RelaxedSearch {
 public:
  RelaxedSearch(const RelaxedGame& game, int most_branchings, Budget& budget)
      : game_(game), branchings_left_(most_branchings), budget_(budget) {}

  // Returns a conflict set if the state is lost, and std::nullopt if it is won or the search gave
  // up.
  std::optional<CardSet> refute(RelaxedState state) {
    if (game_.advance<Builds::kOnlyHarmless>(state)) return std::nullopt;
    RelaxedState bound = state;
    if (!game_.advance<Builds::kAllAwake>(bound)) return conflict_set(bound);
    const CardSet candidates = relevant_builds(game_, state);
    // The bound wins, so it cannot tell which choices are to blame, and all of them are.
    if (!candidates) return state.occupying | state.asleep;
    if (--branchings_left_ < 0) return std::nullopt;
    budget_.spend_node();

    const CardSet heads = candidates & state.parents;
    const CardSet card = only(highest(heads ? heads : candidates));
    choices_.push_back(card);
    RelaxedState with_card = state;
    game_.build(with_card, card);
    std::optional<CardSet> conflict = refute(with_card);
    if (conflict && (*conflict & card)) {
      state.asleep |= card;
      const std::optional<CardSet> second = refute(state);
      if (second && (*second & card)) {
        conflict = (*conflict | *second) & ~card;
      } else {
        conflict = second;
      }
      const bool was_chosen_before = std::ranges::count(choices_, card) > 1;
      if (conflict && was_chosen_before) *conflict |= card;
    }
    choices_.pop_back();
    return conflict;
  }

  bool gave_up() const { return branchings_left_ < 0; }

 private:
  // Lifts the choices one by one, newest first, and keeps those without which the bound would win.
  // It goes on from where the bound stopped, which covers all that the bound's start does.
  CardSet conflict_set(RelaxedState lost) const {
    CardSet conflict = 0;
    for (CardSet card : choices_ | std::views::reverse) {
      const CardSet untested = (lost.occupying | lost.asleep) & ~conflict;
      if (!(card & untested)) continue;
      RelaxedState lifted = lost;
      lifted.occupying &= ~card;
      lifted.asleep &= ~card;
      if (game_.advance<Builds::kAllAwake>(lifted)) {
        conflict |= card;
      } else {
        lost = lifted;
      }
    }
    return conflict;
  }

  const RelaxedGame game_;
  std::vector<CardSet> choices_;  // the cards branched on, oldest first
  int branchings_left_;
  Budget& budget_;
};

}  // namespace

Verdict solve_relaxed(const Deal& deal, const State& state, Continuations continuations,
                      int most_branchings, Budget& budget) {
  const RelaxedGame game(deal, state, continuations);
  RelaxedSearch search(game, most_branchings, budget);
  if (search.refute(game.start()).has_value()) return Verdict::kLost;
  return search.gave_up() ? Verdict::kUnfinished : Verdict::kWon;
}

bool relaxed_start_is_lost(const Deal& deal, int most_branchings, Budget& budget) {
  if (!deal.reductions.use(kRelaxation)) return false;
  const Continuations continuations = all_continuations(deal, deal.start);
  return solve_relaxed(deal, deal.start, continuations, most_branchings, budget) == Verdict::kLost;
}

}  // namespace winnable::klondike
