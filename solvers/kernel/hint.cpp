#include "hint.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "general/choices.hpp"
#include "general/retrace.hpp"
#include "solve.hpp"

namespace winnable {
namespace {

constexpr std::uint64_t kFirstReach = 400;
constexpr std::uint64_t kFirstNodes = 2500;
constexpr std::uint64_t kGrowth = 8;

// What progress lowers.
int work_left(const Table& table) {
  const Rules& rules = table.rules();
  int work = static_cast<int>(table.talon().size() + table.reserve().size());
  for (int index = 0; index < table.columns(); ++index) {
    const Cards column = table.column(index);
    work += 2 * table.face_down(index);
    for (std::size_t depth = table.face_down(index) + 1; depth < column.size(); ++depth) {
      work += 2 * !rules.builds(column[depth], column[depth - 1]);
    }
  }
  for (int suit = 0; suit < kSuits; ++suit) {
    for (int copy = 0; copy < rules.copies; ++copy) {
      int rank = table.height(suit, copy);
      while (rules.returns && rank > 0 && !general::is_safe(table, make_card(rank, suit))) --rank;
      work -= 3 * rank;
    }
  }
  return work;
}

std::optional<Line> quick_win(const Table& table, std::uint64_t nodes, Budget& budget) {
  Budget own({.nodes = nodes, .bytes = budget.bytes_left()}, [&](std::uint64_t) {
    budget.poll();
    return false;
  });
  std::optional<Line> win;
  try {
    win = solve(table, {}, own).win;
  } catch (Stop stop) {
    if (stop != Stop::kNodes) throw;
  }
  budget.add_nodes(own.nodes());
  budget.spend_node();
  return win;
}

// A line for `sorted`, as it is played on the same columns in the order of `real`.
Line on_columns_of(const Table& real, const Table& sorted, Line line) {
  std::vector<Pile> unmatched(real.columns()), place_of;
  for (Pile index = 0; index < real.columns(); ++index) unmatched[index] = index;
  for (int index = 0; index < sorted.columns(); ++index) {
    const auto match = std::ranges::find_if(unmatched, [&](Pile other) {
      return real.face_down(other) == sorted.face_down(index) &&
             std::ranges::equal(real.column(other), sorted.column(index));
    });
    place_of.push_back(*match);
    unmatched.erase(match);
  }
  for (Move& move : line) {
    for (Pile* pile : {&move.from, &move.to})
      *pile = *pile < kMostColumns ? place_of[*pile] : *pile;
  }
  return line;
}

// Breadth first, a whole distance at a time, for as long as no more than `reach` states are met.
std::optional<Line> nearest_progress(const Table& start, std::uint64_t reach, std::uint64_t nodes,
                                     Budget& budget) {
  const int work = work_left(start);
  general::TableStore store(start, true, budget);
  std::vector<StateId> layer{store.insert(start, 0).first};
  Table table = start;
  MoveList moves;
  while (!layer.empty() && store.size() <= reach) {
    std::vector<StateId> next;
    std::vector<std::pair<int, StateId>> goals;
    for (StateId id : layer) {
      budget.spend_node();
      table.load(store.key(id));
      general::list_choices(table, {}, moves);
      for (Move move : moves) {
        const Table child = table.after(move);
        const int left = work_left(child);
        if (left > work) continue;
        if (const auto [child_id, is_new] = store.insert(child, id); is_new) {
          left < work ? goals.push_back({left, child_id}) : next.push_back(child_id);
        }
      }
    }
    std::ranges::sort(goals);
    for (auto [left, id] : goals) {
      table.load(store.key(id));
      const auto rest = quick_win(table, nodes, budget);
      if (!rest) continue;
      Table real = start;
      Line line = store.retrace(real, id);
      for (Move move : on_columns_of(real, table, *rest)) line.push_back(move);
      return line;
    }
    layer = std::move(next);
  }
  return {};
}

}  // namespace

Line steady_line(const Table& table, Budget& budget) {
  for (std::uint64_t scale = 1; scale < 1 << 30; scale *= kGrowth) {
    if (auto line = nearest_progress(table, kFirstReach * scale, kFirstNodes * scale, budget)) {
      return *line;
    }
  }
  throw std::logic_error("a hint was asked for a position that cannot be won");
}

}  // namespace winnable
