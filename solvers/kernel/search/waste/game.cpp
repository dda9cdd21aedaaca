#include "search/waste/game.hpp"

#include <limits>

#include "search/expand_plan.hpp"

namespace winnable::waste {
namespace {

// The cards that the foundation still takes, in turn. Returns nullopt if what it takes next depends
// on which of several cards it gets, or if it takes more than a suit.
std::optional<std::vector<CardSet>> series_of(const Position& position, int number) {
  const Foundation& foundation = position.rules().foundations[number];
  std::vector<CardSet> series;
  for (Top top = position.tops()[number]; foundation.takes[top];) {
    if (series.size() == kRanks) return std::nullopt;
    const CardSet cards = series.emplace_back(foundation.takes[top]);
    top = foundation.top_for(lowest(cards));
    if (foundation.top_for(highest(cards)) != top) return std::nullopt;
  }
  return series;
}

}  // namespace

bool Game::can_pack(const Position& position) {
  const Rules& rules = position.rules();
  const int items = static_cast<int>(position.talon().size());
  const int foundations = static_cast<int>(rules.foundations.size());
  if (!rules.foundations_are_numbered || rules.acceptance != form::Acceptance::kNextCard) {
    return false;
  }
  if (position.columns() > 0 || items == 0 || items != position.cards_left()) return false;
  if (!rules.draws_to(form::Group::kWaste) || rules.cards_per_draw() != 1) return false;
  if (position.redeals() == Position::kUnlimited) return false;
  if (items + kBitsPerHeight * foundations > std::numeric_limits<State>::digits) return false;
  // With just as many cards as the foundations take, there is only one won state.
  int cards_taken = 0;
  for (int number = 0; number < foundations; ++number) {
    const auto series = series_of(position, number);
    if (!series || !rules.routes[kWaste][kFirstNumbered + number]) return false;
    cards_taken += static_cast<int>(series->size());
  }
  return cards_taken == items;
}

Game::Game(const Position& start)
    : position_(start),
      items_(static_cast<int>(start.talon().size())),
      series_(start.rules().foundations.size()) {
  for (int number = 0; number < foundations(); ++number) {
    const std::vector<CardSet> series = *series_of(start, number);
    int height = 0;
    for (CardSet cards : series) {
      ++height;
      for (int item = 0; item < items_; ++item) {
        if (cards & only(start.talon()[item])) series_[number][height] |= only(item);
      }
    }
    goal_ |= State(height) << shift_of(number);
  }
}

Line Game::line_of(std::span<const Step> steps) const {
  Position position = position_;
  Line line;
  State state = start();
  for (Step step : steps) {
    draw_until_waste_has(count(left(state) & up_to_card(step.item)), position, line);
    const auto foundation = static_cast<Pile>(kFirstNumbered + step.foundation);
    position.play(line.emplace_back(kWaste, foundation, position.waste().back()));
    state = after(state, step);
  }
  return line;
}

}  // namespace winnable::waste
