#include "search/annealing/search.hpp"

#include <cmath>

namespace winnable::annealing {
namespace {

// What it costs to pull out a card, and for each card on it up to a limit.
constexpr int kCostOfPull = 4, kMostCardsThatCost = 3;
// The temperature falls from kHottest to kCoolest over kPlansPerCooling plans, and then starts
// again.
constexpr double kHottest = 1.5, kCoolest = 0.7;
constexpr std::uint64_t kPlansPerCooling = 200'000;

using Numbers = std::uint64_t;
constexpr Numbers just(int number) { return Numbers{1} << number; }

}  // namespace

bool applies_to(const Position& position) {
  const Rules& rules = position.rules();
  const auto takes_any_card = [&](Card card) {
    return (rules.children_of[card] | only(card)) == rules.pack();
  };
  for (Card card : Each{rules.pack()}) {
    if (!takes_any_card(card)) return false;
  }
  return position.has(kAnyCardFillsSpaces | kNoCells | kNoAutomaticMoves | kColumnsAreAlike) &&
         !position.has(kMovesBetweenColumns) && rules.acceptance == form::Acceptance::kNextCard &&
         rules.draws_to(form::Group::kWaste) && rules.cards_per_draw() == 1 &&
         position.redeals() == 0 && position.columns() > 1 && position.reserve().empty() &&
         position.waste().size() <= 1 &&
         position.cards_left() <= std::min(kMostCards, rules.capacity);
}

Search::Search(const Position& start, std::uint64_t seed, Budget& budget)
    : start_(start), budget_(budget), random_(seed) {
  for (Pile pile = 0; pile < start.columns(); ++pile) {
    for (Card card : start.column(pile)) {
      plan_.pile_of[cards_in_piles_++] = pile;
      cards_.push_back(card);
    }
  }
  for (Card card : start.talon()) {
    plan_.pile_of[cards_.size()] = static_cast<Pile>(random_below(start.columns()));
    cards_.push_back(card);
  }
  if (assign_places()) cost_ = cost_of(plan_);
}

// Gives each place on the foundations the first card that fits it. Returns whether all have one.
bool Search::assign_places() {
  Numbers unassigned = 0;
  for (std::size_t number = 0; number < cards_.size(); ++number) unassigned |= just(number);
  const std::vector<Foundation>& foundations = start_.rules().foundations;
  steps_.resize(foundations.size());
  for (int index = 0; index < std::ssize(foundations); ++index) {
    CardSet next = foundations[index].takes[start_.tops()[index]];
    for (int step = 0; next && step < kRanks; ++step) {
      Numbers rest = unassigned;
      while (rest && !(next & only(cards_[lowest(rest)]))) rest &= rest - 1;
      if (!rest) return false;
      const Number number = lowest(rest);
      unassigned &= ~just(number);
      plan_.card_at[index][step] = number;
      // Where suits count, a choice of cards is a choice of suits, which the first card settles.
      steps_[index].push_back(foundations[index].ignores_suit ? next : only(cards_[number]));
      places_.push_back({index, step});
      next = foundations[index].takes[foundations[index].top_for(cards_[number])];
    }
  }
  return !unassigned;
}

std::optional<Outcome> Search::run(std::uint64_t plans) {
  for (; cost_ > 0 && plans > 0; --plans) {
    budget_.spend_node();
    const double cooled = static_cast<double>(plans_tried_++ % kPlansPerCooling) / kPlansPerCooling;
    const double temperature = kHottest - (kHottest - kCoolest) * cooled;
    Plan changed = plan_;
    change(changed);
    const int cost = cost_of(changed);
    if (cost <= *cost_ || random_() < std::exp((*cost_ - cost) / temperature) * random_.max()) {
      plan_ = changed;
      cost_ = cost;
    }
  }
  if (cost_ != 0) return std::nullopt;
  std::optional<Line> line = line_of(plan_);
  if (line) return Outcome{std::move(line), "annealing"};
  cost_.reset();  // some rule is in the way that plans know nothing of
  return std::nullopt;
}

// Moves a card of the talon to another pile, or lets two like cards change places: on the
// foundations alone, in the piles as well, or together with the cards that follow them.
void Search::change(Plan& plan) {
  enum class Kind { kPlaces, kPlacesAndPiles, kTails, kPile };
  constexpr std::array kKinds{Kind::kPile,   Kind::kPile,   Kind::kPile,           Kind::kPile,
                              Kind::kPlaces, Kind::kPlaces, Kind::kPlacesAndPiles, Kind::kTails};
  const Kind kind = kKinds[random_below(kKinds.size())];
  Place first = places_[random_below(places_.size())];
  const Number card = plan.card_at[first.foundation][first.step];
  if (kind == Kind::kPile) {
    const int piles = start_.columns();
    if (card < cards_in_piles_) return;
    plan.pile_of[card] =
        static_cast<Pile>((plan.pile_of[card] + 1 + random_below(piles - 1)) % piles);
    return;
  }

  const auto are_alike = [&](Place one, Place other) {
    return one.step < std::ssize(steps_[one.foundation]) &&
           other.step < std::ssize(steps_[other.foundation]) &&
           steps_[one.foundation][one.step] == steps_[other.foundation][other.step];
  };
  const int foundations = static_cast<int>(steps_.size());
  if (foundations < 2) return;
  Place second{(first.foundation + 1 + random_below(foundations - 1)) % foundations, 0};
  while (second.step < kRanks && !are_alike(first, second)) ++second.step;
  for (; are_alike(first, second); ++first.step, ++second.step) {
    Number& one = plan.card_at[first.foundation][first.step];
    Number& other = plan.card_at[second.foundation][second.step];
    if (kind == Kind::kPlacesAndPiles && std::min(one, other) >= cards_in_piles_) {
      std::swap(plan.pile_of[one], plan.pile_of[other]);
    }
    std::swap(one, other);
    if (kind != Kind::kTails) break;
  }
}

// Plays each card as soon as its place is next and it is uncovered. Returns the plan's cost.
template <typename OnArrival, typename OnPlay>
int Search::play(const Plan& plan, OnArrival on_arrival, OnPlay on_play) const {
  const int foundations = static_cast<int>(steps_.size());
  std::array<Numbers, kMostColumns> piles{};
  std::array<int, kMostFoundations> heights{};
  Numbers wanted = 0;
  for (int index = 0; index < foundations; ++index) {
    if (!steps_[index].empty()) wanted |= just(plan.card_at[index][0]);
  }
  const auto is_full = [&](int index) { return heights[index] == std::ssize(steps_[index]); };
  const auto next_card = [&](int index) { return plan.card_at[index][heights[index]]; };
  // The card and those over it in its pile, shifted down to the card's bit. So it is 1 for an
  // uncovered card, and 0 for one that has yet to come.
  const auto with_cards_over = [&](Number card) { return piles[plan.pile_of[card]] >> card; };
  const auto take = [&](int index) {
    const Number card = next_card(index);
    on_play(card, index);
    piles[plan.pile_of[card]] &= ~just(card);
    wanted &= ~just(card);
    ++heights[index];
    if (!is_full(index)) wanted |= just(next_card(index));
  };
  const auto take_all_uncovered = [&] {
    for (bool took_any = true; std::exchange(took_any, false);) {
      for (int index = 0; index < foundations; ++index) {
        while (!is_full(index) && with_cards_over(next_card(index)) == 1) {
          take(index);
          took_any = true;
        }
      }
    }
  };

  for (int card = 0; card < cards_in_piles_; ++card) piles[plan.pile_of[card]] |= just(card);
  take_all_uncovered();
  for (int card = cards_in_piles_; card < std::ssize(cards_); ++card) {
    on_arrival(card, (wanted & just(card)) != 0);
    piles[plan.pile_of[card]] |= just(card);
    if (wanted & just(card)) take_all_uncovered();
  }
  int cost = 0;
  while (wanted) {
    int nearest = 0, fewest = kMostCards;
    for (int index = 0; index < foundations; ++index) {
      const int cards = is_full(index) ? kMostCards : count(with_cards_over(next_card(index))) - 1;
      if (cards < fewest) nearest = index;
      fewest = std::min(fewest, cards);
    }
    cost += kCostOfPull + std::min(fewest, kMostCardsThatCost);
    take(nearest);
    take_all_uncovered();
  }
  return cost;
}

int Search::cost_of(const Plan& plan) const {
  return play(plan, [](int, bool) {}, [](int, int) {});
}

std::optional<Line> Search::line_of(const Plan& plan) const {
  Position position = start_;
  Line line;
  bool is_legal = true;
  const auto make = [&](Move move) {
    is_legal = is_legal && position.is_legal(move);
    if (is_legal) position.play(line.emplace_back(move));
  };
  std::optional<int> on_waste;
  const auto on_arrival = [&](int card, bool is_wanted) {
    if (position.waste().empty()) make(kDraw);
    if (is_wanted) {
      on_waste = card;
    } else {
      make({kWaste, plan.pile_of[card], cards_[card]});
    }
  };
  const auto on_play = [&](int card, int foundation) {
    const bool are_numbered = start_.rules().foundations_are_numbered;
    const auto to = static_cast<Pile>(are_numbered ? kFirstNumbered + foundation : kFoundation);
    make({on_waste == card ? kWaste : plan.pile_of[card], to, cards_[card]});
  };
  play(plan, on_arrival, on_play);
  return is_legal && position.won() ? std::optional(line) : std::nullopt;
}

}  // namespace winnable::annealing
