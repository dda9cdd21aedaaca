#include "best_first.hpp"

#include <algorithm>
#include <tuple>

#include "choices.hpp"

namespace winnable::general {
namespace {

// A rough distance from the win: cards left, and cards that lie on lower ones.
int cost(const Table& table) {
  int cost =
      2 * table.cards_left() + static_cast<int>(table.talon().size() + 2 * table.cells().size());
  for (int index = 0; index < table.columns(); ++index) {
    int least = kRanks;
    for (Card card : table.column(index)) {
      if (rank_of(card) > least) cost += 3;
      least = std::min(least, rank_of(card));
    }
    cost += 2 * table.face_down(index);
  }
  return cost;
}

}  // namespace

BestFirst::BestFirst(const Table& start, Reductions reductions, Budget& budget)
    : start_(start),
      reductions_(reductions),
      budget_(budget),
      store_(start, reductions.use(kColumnSymmetry), budget) {
  add(start, 0);
}

void BestFirst::add(const Table& table, StateId parent) {
  const auto [id, is_new] = store_.insert(table, parent);
  if (!is_new) return;
  const std::pair left{table.cards_left(), cost(table)};
  frontier_.push(id, left.second);
  if (left < furthest_left_) std::tie(furthest_, furthest_left_) = std::pair(id, left);
}

std::optional<Outcome> BestFirst::run(std::uint64_t states) {
  Table table = start_;
  MoveList moves;
  for (; states > 0; --states) {
    const auto id = frontier_.pop();
    if (!id) return Outcome{{}, "search"};
    table.load(store_.key(*id));
    if (table.won()) return Outcome{furthest_line(), "search"};
    budget_.spend_node();
    list_choices(table, reductions_, moves);
    for (Move move : moves) add(table.after(move), *id);
  }
  return {};
}

Line BestFirst::furthest_line() const {
  Table table = start_;
  return store_.retrace(table, furthest_);
}

}  // namespace winnable::general
