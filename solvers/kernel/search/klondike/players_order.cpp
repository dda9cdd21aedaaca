#include "search/klondike/players_order.hpp"

#include <algorithm>

#include "search/klondike/commitments.hpp"

namespace winnable::klondike {
namespace {

// These were fitted together by stochastic approximation (SPSA), for the share of random draw-3
// deals that the order wins. A head's move starts from 0.
constexpr int kPerCardUnderHead = 48;
constexpr int kTalonCard = -220;
// What the talon card is like.
constexpr int kPerRank = 8;
constexpr int kIsSafeOnFoundation = 69;
constexpr int kTakesRoomOfStackedTwin = -33;
constexpr int kHasStackedChild = -29;
// What can follow it.
constexpr int kFreesHead = 112, kPerCardUnderFreedHead = 21;
constexpr int kPerPlaceableCardOfNextPass = 48;
constexpr int kNextCardFreesHead = 54, kNextButOneFreesHead = 54;

}  // namespace

CardSet PlayersOrder::placeable(const State& state) const {
  const CardSet playable = playable_in_turn(state.foundations, state.built);
  return deal_.with_room(state) | next_on_foundations(state.foundations | playable);
}

int PlayersOrder::priority(Card card, CardSet foundations) const {
  if (!deal_.slot[card]) return kPerCardUnderHead * deal_.count_under[card];
  State after = with_foundations(state_, foundations & ~only(card));
  deal_.release(after, card);
  after.play_to_foundations(foundations);
  return kTalonCard + worth_of_card(card, after) + worth_of_sequels(after);
}

int PlayersOrder::worth_of_card(Card card, const State& after) const {
  int worth = kPerRank * rank_of(card);
  if (only(card) & after.foundations) {
    if (only(card) & deal_.safe(after.foundations)) worth += kIsSafeOnFoundation;
    return worth;
  }
  const CardSet stacked =
      deal_.pack & ~(after.built | after.foundations | deal_.cards_in(after.talon));
  if (stacked & twins(only(card))) worth += kTakesRoomOfStackedTwin;
  if (stacked & to_children(either_twin(only(card)))) worth += kHasStackedChild;
  return worth;
}

int PlayersOrder::worth_of_sequels(const State& after) const {
  const CardSet can_move = placeable(after);
  int deepest = 0;
  for (Card head : Each{blocked_heads_ & can_move}) {
    deepest = std::max<int>(deepest, deal_.count_under[head]);
  }
  int worth = deepest > 0 ? kFreesHead + kPerCardUnderFreedHead * deepest : 0;

  const CardSet shown = deal_.cards_in(deal_.next_pass(after)) | deal_.in_reserve(after);
  const CardSet next = shown & can_move;
  const CardSet next_but_one = shown & to_children(either_twin(next));
  const CardSet parents_of_heads = to_parents(either_twin(blocked_heads_ & ~can_move));
  worth += kPerPlaceableCardOfNextPass * count(next);
  if (next & parents_of_heads) worth += kNextCardFreesHead;
  if (next_but_one & parents_of_heads) worth += kNextButOneFreesHead;
  return worth;
}

}  // namespace winnable::klondike
