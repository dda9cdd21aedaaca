#include "progress.hpp"

#include <algorithm>

#include "../general/choices.hpp"

namespace winnable::hints {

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

Table sorted(const Table& table) {
  Table result = table;
  result.load(table.key(true));
  return result;
}

Line on_columns_of(const Table& real, const Table& other, Line line) {
  std::vector<Pile> unmatched(real.columns()), place_of;
  for (Pile index = 0; index < real.columns(); ++index) unmatched[index] = index;
  for (int index = 0; index < other.columns(); ++index) {
    const auto match = std::ranges::find_if(unmatched, [&](Pile pile) {
      return real.face_down(pile) == other.face_down(index) &&
             std::ranges::equal(real.column(pile), other.column(index));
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

}  // namespace winnable::hints
