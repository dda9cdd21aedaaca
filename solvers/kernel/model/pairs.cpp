// The moves of cards that leave in pairs, or alone if they have no partners. Such a game has one
// pack, so a card tells where it lies.
#include "model/position.hpp"

namespace winnable {

using form::Group;

// `partner` has the card that would leave with this one, if any.
bool Position::shows(Pile pile, Card card, CardSet partner) const {
  const Rules& rules = *rules_;
  if (pile < columns_) return rules.pairs_from(Group::kTableau) && column(pile).back() == card;
  if (pile == kWaste) return rules.pairs_from(Group::kWaste) && waste().back() == card;
  if (pile == kStock) return rules.pairs_from(Group::kStock) && stock().front() == card;
  if (pile != kReserve || !rules.pairs_from(Group::kGrid)) return false;
  const CardSet covering = rules.covers_of[card] & set_of(reserve());
  return !covering || (rules.remove_pair->overlap && covering == partner);
}

bool Position::may_remove_pair(Move move) const {
  if (pile_of(move.card) != move.from) return false;
  const CardSet partners = rules_->partners_of[move.card];
  if (!move.is_pair()) return !partners && shows(move.from, move.card, 0);
  const Card partner = move.partner();
  return partners & only(partner) && shows(move.from, move.card, only(partner)) &&
         shows(pile_of(partner), partner, only(move.card));
}

void Position::list_pairs(MoveList& moves) const {
  CardSet showing = exposed_reserve();
  for (int index = 0; index < columns_; ++index) {
    if (!column(index).empty()) showing |= only(column(index).back());
  }
  if (!waste().empty()) showing |= only(waste().back());
  if (!stock().empty() && rules_->pairs_from(Group::kStock)) showing |= only(stock().front());
  const CardSet candidates = rules_->remove_pair->overlap ? showing | set_of(reserve()) : showing;

  auto add_if_legal = [&](Move move) {
    if (may_remove_pair(move)) moves.push_back(move);
  };
  for (Card card : Each{candidates}) {
    const CardSet partners = rules_->partners_of[card];
    if (!partners) add_if_legal({pile_of(card), kFoundation, card});
    for (Card partner : Each{partners & (showing & only(card) ? candidates : showing)}) {
      if (is_named_first(card, partner)) add_if_legal(pair_move(pile_of(card), card, partner));
    }
  }
}

void Position::remove_pair(Move move) {
  const CardSet cards = only(move.card) | (move.is_pair() ? only(move.partner()) : 0);
  for (Card card : Each{cards}) {
    const Pile pile = pile_of(card);
    if (pile == kStock) {
      take_from_stock();
    } else if (pile == kWaste) {
      erase(talon_segment(), --waste_size_, 1);
    } else if (pile == kReserve) {
      const auto place = std::ranges::find(reserve(), card) - reserve().begin();
      erase(reserve_segment(), static_cast<int>(place), 1);
    } else {
      cut_column(pile, static_cast<int>(column(pile).size()) - 1);
    }
  }
}

}  // namespace winnable
