// Real tables in a store of keys, and the way back from a path of keys to moves.
#pragma once

#include <algorithm>
#include <stdexcept>

#include "../state_store.hpp"
#include "../table.hpp"

namespace winnable::general {

// Reduction kColumnSymmetry: no rule tells columns apart, so the key can leave their order out.
class TableStore : public StateStore<> {
 public:
  TableStore(const Table& start, bool ignore_column_order, Budget& budget)
      : StateStore(budget, start.key_words()), ignore_column_order_(ignore_column_order) {}

  // The table's id, and whether it is new.
  std::pair<StateId, bool> insert(const Table& table, StateId parent) {
    const Table::Key words = table.key(ignore_column_order_);
    const auto key = std::span(words).first(table.key_words());
    return find_or_add(key, hash(key), parent);
  }

  // Plays `table` on from the first state to `last`. `for_each_child(table, visit)` must call
  // `visit(child, turns, move)`, where so many turns of the stock come before the move.
  template <typename ForEachChild>
  Line retrace(Table& table, StateId last, ForEachChild for_each_child) const {
    const std::vector<StateId> path = path_to(last);
    Line line;
    for (StateId id : std::span(path).subspan(1)) {
      std::optional<std::pair<int, Move>> step;
      for_each_child(table, [&](const Table& child, int turns, Move move) {
        const Table::Key words = child.key(ignore_column_order_);
        if (!step && std::equal(key(id).begin(), key(id).end(), words.begin()))
          step = {turns, move};
      });
      if (!step) throw std::logic_error("no move joins two stored positions");
      for (int turn = 0; turn <= step->first; ++turn) {
        line.push_back(turn < step->first ? table.next_turn() : step->second);
        table.play(line.back());
      }
    }
    return line;
  }

  // The same, for a path of single moves.
  Line retrace(Table& table, StateId last) const {
    return retrace(table, last, [](const Table& parent, auto visit) {
      MoveList moves;
      parent.list_moves(moves);
      for (Move move : moves) visit(parent.after(move), 0, move);
    });
  }

 private:
  bool ignore_column_order_;
};

}  // namespace winnable::general
