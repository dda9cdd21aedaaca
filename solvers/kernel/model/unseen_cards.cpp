// Positions as a player knows them, in which some cards are kUnseen. A move is played as usual, and
// may leave such cards lying open. They must be named before the next move.
#include <algorithm>

#include "model/position.hpp"
#include "support/require.hpp"

namespace winnable {
namespace {

constexpr Top kUnseenTop = kUnseen + 1;

bool has_unseen(Cards cards) { return std::ranges::find(cards, kUnseen) != cards.end(); }

// A secret reserve is looked at only once it may be played from.
bool reserve_is_secret(const Position& position) {
  if (position.stock().empty()) return false;
  return std::ranges::any_of(position.rules().routes[kReserve], [](const form::Transfer* transfer) {
    return transfer && std::ranges::count(transfer->guards, form::Condition::kStockIsEmpty,
                                          &form::Guard::condition) > 0;
  });
}

}  // namespace

// Visits the parts of the piles in which a move may have laid an unseen card open.
template <typename Visit>
void Position::for_each_open_pile(Visit visit) const {
  for (int index = 0; index < columns_; ++index) {
    const Cards face_up = column(index).subspan(face_down_[index]);
    // Only a gathering lays such cards under others.
    if (!face_up.empty()) visit(rules_->gather ? face_up : face_up.last(1));
  }
  // A draw of several cards shows them all. But a player who gives some of them as unseen has
  // looked only at the top, so drawing those again shows nothing new.
  if (waste_size_ > 0 && waste().back() == kUnseen) visit(waste());
  if (!stock().empty() && rules_->pairs_from(form::Group::kStock)) visit(stock().first(1));
  if (reserve().empty() || rules_->has_grid) return;
  if (rules_->reserve_exposure == form::Exposure::kTop) {
    visit(reserve().last(1));
  } else if (has_unseen(reserve()) && !reserve_is_secret(*this)) {
    visit(reserve());
  }
}

bool Position::has_unseen_cards() const {
  CardSet cards = cards_in_play();
  for_each_locked_card([&](Card card) { cards |= only(card); });
  if (cards & only(kUnseen)) return true;
  return rules_->shuffles() && redeals_ > 0 && rules_->fixed.shuffles.empty();
}

bool Position::shows_unseen_card() const {
  bool shows_one = tops_[0] == kUnseenTop;
  for_each_open_pile([&](Cards cards) { shows_one = shows_one || has_unseen(cards); });
  return shows_one;
}

void Position::name_shown_cards(const std::function<Card()>& next_card) {
  // A card that is named may finish a suit, which then leaves and turns up another.
  while (shows_unseen_card()) {
    if (tops_[0] == kUnseenTop) tops_[0] = rules_->foundations[0].top_for(next_card());
    for_each_open_pile([&](Cards cards) {
      for (Card& card : std::span(cards_).subspan(cards.data() - cards_.data(), cards.size())) {
        if (card == kUnseen) card = next_card();
      }
    });
    remove_finished_suits();
  }
  if (rules_->reserve_refill || rules_->unlock) {
    std::sort(&cards_[starts_[reserve_segment()]], &cards_[0] + starts_[talon_segment()]);
  }
}

Position Position::with_unseen_named(Cards names) const {
  Position position = *this;
  auto name = names.begin();
  for (Card& card : std::span(position.cards_).first(cards_left())) {
    if (card != kUnseen) continue;
    require(name != names.end(), "there are more unseen cards than names");
    card = *name++;
  }
  return position;
}

Position Position::with_grid_of(const Rules& rules) const {
  Position position = *this;
  position.rules_ = &rules;
  const std::vector<std::optional<Card>>& places = rules_->fixed.grid;
  for (Card& card : std::span(position.cards_).subspan(starts_[columns_], reserve().size())) {
    card = *rules.fixed.grid[std::ranges::find(places, card) - places.begin()];
  }
  return position;
}

}  // namespace winnable
