#include "fair/rule_of_thumb.hpp"

#include "fair/columns.hpp"

namespace winnable::fair {
namespace {

// What each thing costs.
constexpr int kCardInPlay = 10;
constexpr int kFaceDownCard = 20;
constexpr int kUnbuiltCard = 12;
constexpr int kCardOverItsSuit = 8;  // it lies over a card that its foundation takes sooner
constexpr int kColumnInUse = 18;     // only where a space can be filled
constexpr int kReserveCard = 15;
constexpr int kCellInUse = 8;
constexpr int kTalonCard = 5;
constexpr int kRedealSpent = 20;
// Where suits leave whole.
constexpr int kCardBuiltOffSuit = 8;
constexpr int kCardOverLowerCard = kUnbuiltCard + 2;

constexpr float kPointsPerCost = 0.02f;

// One long run is nearer to leaving than two short ones.
int worth_of_run(int cards) { return cards * cards / 6; }

int cost_of_column(const Rules& rules) { return rules.space_fillers ? kColumnInUse : 0; }

int cost_of_link(const Rules& rules, Card card, Card under) {
  const bool is_built = under != kUnseen && rules.builds(card, under);
  if (rules.has(kSuitsLeaveWhole)) {
    if (is_built) return suit_of(card) == suit_of(under) ? 0 : kCardBuiltOffSuit;
    return card != kUnseen && rank_of(card) > rank_of(under) ? kCardOverLowerCard : kUnbuiltCard;
  }
  const bool order_matters = rules.build != Build::kNothing || rules.has(kStandardFoundations);
  return order_matters && !is_built ? kUnbuiltCard : 0;
}

int cost_of_face_up_cards(const Rules& rules, Cards cards) {
  int cost = 0, run = 1;
  CardSet under = 0;
  for (std::size_t depth = 1; depth < cards.size(); ++depth) {
    const Card card = cards[depth], below = cards[depth - 1];
    under |= only(below);
    cost += cost_of_link(rules, card, below);
    if (rules.has(kSuitsLeaveWhole)) {
      run = follows_in_suit(card, below) ? run + 1 : 1;
      cost -= worth_of_run(run) - worth_of_run(run - 1);
    } else if (rules.has(kStandardFoundations) && card != kUnseen && under & suit_up_to(card)) {
      cost += kCardOverItsSuit;
    }
  }
  return cost;
}

int cost_of_talon(const Position& position) {
  const Rules& rules = position.rules();
  const int cards = static_cast<int>(position.talon().size());
  int cost = 0;
  // Where the talon need not be cleared, or is drawn to the foundation, it is a supply to save.
  if (rules.talon_may_remain || rules.draws_to(form::Group::kFoundations)) {
    cost = -(kCardInPlay + kTalonCard) * cards;
  } else if (rules.draws_to(form::Group::kWaste)) {
    cost = kTalonCard * cards;
  }
  if (position.redeals() == Position::kUnlimited) return cost;
  return cost + static_cast<int>(position.waste().size()) - kRedealSpent * position.redeals();
}

int worth_of_joining(int first_run, int second_run) {
  return worth_of_run(first_run + second_run) - worth_of_run(first_run) - worth_of_run(second_run);
}

}  // namespace

float rule_of_thumb(const View& view) {
  const Position& position = view.position;
  const Rules& rules = position.rules();
  int cost = kCardInPlay * (position.cards_left() + position.cards_locked()) +
             kReserveCard * static_cast<int>(position.reserve().size()) +
             kCellInUse * static_cast<int>(position.cells().size()) + cost_of_talon(position) +
             kFaceDownCard * count(view.stand_ins & ~view.uncovered_stand_ins());
  for (int index = 0; index < position.columns(); ++index) {
    const Cards cards = position.column(index);
    if (cards.empty()) continue;
    cost += cost_of_column(rules) + kFaceDownCard * position.face_down(index) +
            cost_of_face_up_cards(rules, cards.subspan(position.face_down(index)));
  }
  return -kPointsPerCost * static_cast<float>(cost);
}

float gain_of(const Position& position, Move move) {
  const Rules& rules = position.rules();
  const Cards source = position.column(move.from), target = position.column(move.to);
  const int moving = cards_moved_by(position, move);
  const int left = static_cast<int>(source.size()) - moving;
  int gain = cost_of_column(rules);
  if (left > 0) {
    const bool turns_up = left == position.face_down(move.from);
    gain = turns_up ? kFaceDownCard : cost_of_link(rules, move.card, source[left - 1]);
  }
  gain -= target.empty() ? cost_of_column(rules) : cost_of_link(rules, move.card, target.back());
  if (rules.has(kSuitsLeaveWhole)) {
    const int run = top_run_in_suit(position, move.from);
    if (moving < run) gain -= worth_of_joining(run - moving, moving);
    if (moving <= run && !target.empty() && follows_in_suit(move.card, target.back())) {
      gain += worth_of_joining(top_run_in_suit(position, move.to), moving);
    }
  }
  return kPointsPerCost * static_cast<float>(gain);
}

}  // namespace winnable::fair
