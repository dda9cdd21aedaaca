// The transposition table of the searches on real piles, and the way from a path in it to moves.
#pragma once

#include <algorithm>
#include <stdexcept>

#include "search/general/pruned_moves.hpp"
#include "support/state_store.hpp"

namespace winnable::general {

// Where no rule tells columns apart, the key may leave their order out (kColumnSymmetry, in
// symmetry.hpp).
class PositionStore : public StateStore<> {
 public:
  PositionStore(const Position& start, bool ignore_column_order, Budget& budget)
      : StateStore(budget, start.key_words()), ignore_column_order_(ignore_column_order) {}

  // The position's key is the first `key_words()` of these.
  Position::Key words_of(const Position& position) const {
    return position.key(ignore_column_order_);
  }

  // The position's id, and whether it is new.
  std::pair<StateId, bool> insert(const Position& position, StateId predecessor) {
    const Position::Key words = words_of(position);
    const auto key = std::span(words).first(position.key_words());
    return find_or_add(key, hash(key), predecessor);
  }

  // Plays `position`, which must be the first state, on to `last`, and returns the moves. They are
  // found again rather than stored, since a key may have its columns in another order than the real
  // position. `for_each_successor(position, visit)` must call `visit(successor, compound_move)`.
  template <typename ForEachSuccessor>
  Line retrace(Position& position, StateId last, ForEachSuccessor for_each_successor) const {
    const std::vector<StateId> path = path_to(last);
    Line line;
    for (StateId id : std::span(path).subspan(1)) {
      std::optional<CompoundMove> found;
      for_each_successor(position, [&](const Position& successor, const CompoundMove& move) {
        if (!found && is_stored_as(successor, id)) found = move;
      });
      if (!found) throw std::logic_error("no move joins two stored positions");
      found->play(position, &line);
    }
    return line;
  }

  // The same, for a path of single moves.
  Line retrace(Position& position, StateId last) const {
    return retrace(position, last, [](const Position& current, auto visit) {
      MoveList moves;
      current.list_moves(moves);
      for (Move move : moves) visit(current.after(move), CompoundMove{move});
    });
  }

 private:
  bool is_stored_as(const Position& position, StateId id) const {
    const Position::Key words = words_of(position);
    return std::equal(key(id).begin(), key(id).end(), words.begin());
  }

  bool ignore_column_order_;
};

}  // namespace winnable::general
