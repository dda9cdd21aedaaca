#include "search/shortest/pairs.hpp"

namespace winnable::shortest {
namespace {

using removal::ItemSet;
using removal::PairGame;
using removal::PairState;
using removal::PairStep;

// The heuristic, which is admissible. Each king of the goal takes a move. Any other move removes at
// most one card of a rank and one of the partners' rank, or two of a rank that is its own partner.
int moves_needed(const PairGame& game, const PairState& state) {
  const ItemSet needed = state.left & game.goal();
  int moves = count(needed & game.kings());
  for (int low = 0, high = game.rules().ranks - 2; low <= high; ++low, --high) {
    const int lows = count(needed & game.of_rank(low)), highs = count(needed & game.of_rank(high));
    moves += low == high ? (lows + 1) / 2 : std::max(lows, highs);
  }
  return moves;
}

constexpr ItemSet kItems = (ItemSet{1} << kCards) - 1;
constexpr int kUnlimitedInKey = (1 << (64 - kCards)) - 1;

PairSpace::Key pack(const PairState& state) {
  const std::uint64_t cursor = state.cursor, redeals = std::min(state.redeals, kUnlimitedInKey);
  return {state.left | cursor << kCards, state.by_ranks | redeals << kCards};
}

PairState unpack(const PairSpace::Key& key) {
  const int redeals = static_cast<int>(key[1] >> kCards);
  return {.left = key[0] & kItems,
          .by_ranks = key[1] & kItems,
          .cursor = static_cast<int>(key[0] >> kCards),
          .redeals = redeals == kUnlimitedInKey ? Position::kUnlimited : redeals};
}

}  // namespace

PairSpace::Successor PairSpace::successor(const PairStep& step, int moves) const {
  const int needed = moves_needed(game_, step.after);
  // A win may leave kings in the stock, whose removal the heuristic has counted exactly.
  if (game_.is_won(step.after)) return {pack(step.after), step, moves + needed, 0, true};
  const int estimate = kEstimateUnits * (needed + count(step.after.left & game_.table()));
  return {pack(step.after), step, moves, needed, false, estimate};
}

void PairSpace::expand(const Key& key, int limit, std::vector<Successor>& successors,
                       Budget& budget) {
  game_.any_step(unpack(key), [&](const PairStep& step) {
    const Successor next = successor(step, step.draws + 1);
    if (next.moves + next.needed <= limit && !loose_talon_.refutes(step.after, budget)) {
      successors.push_back(next);
    }
    return false;
  });
}

}  // namespace winnable::shortest
