// Reduction kKlondikeLines, exact for lengths: the space of Klondike.
//
// Its state is that of klondike/state.hpp, which does not say on which parent a card lies. That
// matters to a line's length in one way: before a parent is played, its child may have to shift to
// the other parent. So the state also has a tie for each pair whose cards had no choice of parent.
//
// Claim. A shortest win consists of these steps, and takes the moves that they count.
//
// Needs. kKlondikeTraits and kEarlyPlaysAreFree, of the game without any lesser goal.
//
// Argument. Four kinds of move can be put off, which leaves a line no longer.
//   1. A draw or a redeal, until the next card is taken from the waste. A shortest line does not go
//      round the talon further than it must to show that card.
//   2. A shift, until one of the two parents is played. Until then nothing looks at which is
//      covered, and at that time one shift is enough to uncover either.
//   3. The choice of a parent where both are uncovered, until the same time. So a shift is needed
//      only if there was no choice: the child, or its twin, was built while just one of the two
//      parents was face up. A tie records which card then lies on which.
//   4. The build of a stack's bottom card, until a king needs its column. The card is face up and
//      can be played either way, and the parent that it would have lain on is still uncovered.
//   With a draw of 1, a forced card is also played as soon as it shows or is the next to, since
//   that leaves the cursor between the same other cards. So no step draws past one.
//   A state is not expanded if the first test of the verdict search's relaxation refutes it.
//
// Example. With no returns:
//
//     t1: <TH> QS JH | t2: QC | t3: <KH> <QH> <KC> KS | foundations: JC KD 9H JS
//
//   JH is tied to QS, and cannot be played before TH. So the step that plays QS counts a shift of
//   JH to QC as well, and the eight cards take nine moves.
#pragma once

#include "search/expand_plan.hpp"
#include "search/klondike/search.hpp"
#include "search/shortest/blockers.hpp"
#include "search/shortest/forced_plays.hpp"
#include "search/shortest/space.hpp"

namespace winnable::shortest {

class KlondikeSpace {
 public:
  struct Step {
    PlannedMove move;
    Card makes_space = kCards;  // a bottom card that is built first, if it is a card
  };
  using Successor = SuccessorOf<2, Step>;
  using Key = Successor::Key;
  using Store = StateStore<2>;

  KlondikeSpace(const Position& position, Task task, Budget& budget);

  std::size_t key_words() const { return std::tuple_size_v<Key>; }
  Successor start();
  void expand(const Key& key, int limit, std::vector<Successor>& successors, Budget& budget);
  int moves_to_match(const Key& key, const Key& other) const;
  // Whether a short run of the verdict search proves the state lost. `game` keeps what such runs
  // have proved.
  bool is_lost(const Key& key, klondike::Game& game, Budget& budget);
  const klondike::Deal& deal() const { return deal_; }
  Line line_of(const std::vector<Step>& steps) const;

 private:
  struct State : klondike::State {
    // One bit for each pair that has a tie. It is the bit of the pair's first card if the first
    // card lies on the first parent, or the second card on the second parent. If they lie
    // crosswise, it is the bit of the second card.
    CardSet ties = 0;
  };

  // What follows from the lengths of the stacks.
  struct Stacks {
    CardSet cards, heads;
    std::int8_t king_columns, extra_moves;
    bool is_known;
  };

  const Stacks& stacks_with(std::uint64_t lengths);
  Key pack(const State& state) const;
  State unpack(const Key& key);
  klondike::Slots talon_in(const Key& key) const {
    return static_cast<klondike::Slots>(key[0] >> kHeightsBits) & deal_.start.talon;
  }
  State first_state() const;

  // These return how many moves they make, and add them to any `plan`.
  int make(State& state, PlannedMove move, Plan* plan) const;
  int make(State& state, Step step, Plan* plan) const;
  int make_forced_plays(State& state, Plan* plan) const;

  template <typename Visit>
  void for_each_shown_card(const State& state, Visit visit) const;
  int moves_needed(const State& state);
  int moves_for_talon(const State& state) const;
  int estimate(const State& state, int needed);
  Successor successor(const State& state, Step step, int moves);

  const Position& position_;
  const klondike::Deal deal_;
  const ForcedPlays forced_;
  const int redeal_moves_;
  const bool cuts_dead_ends_, gives_estimates_;
  Blockers blockers_;
  WordMap<Stacks> stacks_;  // by State::stack_lengths, plus 1
};

}  // namespace winnable::shortest
