#include "best_first.hpp"

#include <algorithm>
#include <stdexcept>

#include "choices.hpp"

namespace winnable::general {
namespace {

// A rough distance from the win: cards left, and cards that lie on lower ones.
int cost(const Table& table) {
  int cost = 2 * table.cards_left() + static_cast<int>(table.talon().size());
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
    : start_(start), reductions_(reductions), budget_(budget), store_(budget, start.key_words()) {
  add(start, 0);
}

// Reduction kColumnSymmetry: no rule tells columns apart, so the key leaves their order out.
std::optional<StateId> BestFirst::add(const Table& table, StateId parent) {
  const Table::Key words = table.key(reductions_.use(kColumnSymmetry));
  const auto key = std::span(words).first(table.key_words());
  const auto id = store_.add(key, store_.hash(key), parent);
  if (id) frontier_.push(*id, cost(table));
  return id;
}

std::optional<Outcome> BestFirst::run(std::uint64_t states) {
  Table table = start_;
  MoveList moves;
  for (; states > 0; --states) {
    const auto id = frontier_.pop();
    if (!id) return Outcome{{}, "search"};
    table.load(store_.key(*id));
    if (table.won()) return Outcome{line_to(*id), "search"};
    budget_.spend_node();
    list_choices(table, reductions_, moves);
    for (Move move : moves) {
      Table child = table;
      child.play(move);
      add(child, *id);
    }
  }
  return {};
}

// Stored positions have their columns sorted, so each step is looked for there, and then made on
// the real table between the columns that hold the same cards.
Line BestFirst::line_to(StateId last) const {
  const std::vector<StateId> path = store_.path_to(last);
  Table real = start_, stored = start_;
  Line line;
  MoveList moves;
  for (std::size_t step = 1; step < path.size(); ++step) {
    stored.load(store_.key(path[step - 1]));
    stored.list_moves(moves);
    const Move* found = std::ranges::find_if(moves, [&](Move move) {
      Table child = stored;
      child.play(move);
      const Table::Key words = child.key(reductions_.use(kColumnSymmetry));
      return std::ranges::equal(store_.key(path[step]), std::span(words).first(child.key_words()));
    });
    if (found == moves.end()) throw std::logic_error("no move joins two stored positions");
    auto real_pile = [&](Pile pile, Pile other_than) {
      if (pile >= kMostColumns) return pile;
      Pile index = 0;
      while (index == other_than || real.face_down(index) != stored.face_down(pile) ||
             !std::ranges::equal(real.column(index), stored.column(pile))) {
        ++index;
      }
      return index;
    };
    const Pile from = real_pile(found->from, kFoundation);
    line.push_back({from, real_pile(found->to, from), found->card});
    real.play(line.back());
  }
  return line;
}

}  // namespace winnable::general
