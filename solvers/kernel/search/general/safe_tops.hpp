// Reduction kSafeTops, exact: the safe moves of games in which a card carries whatever lies on it.
// There kSafeMoves does not hold, since a card that could go to its foundation may still have to
// take others along.
//
// Claim. Once the stock is empty, no win is lost if an uncovered card goes to its foundation at
//   once, provided that all cards that could be built on it are on theirs. If cards may return,
//   that must hold of its children's children too, and so on, and of the lower cards of their
//   suits. With building down in suit, a finished suit likewise leaves at once.
//
// Needs. kOnlyMovesAndDeals, kGoalIsAllCards, kOnePack and kNoCells. A single card also needs
//   kStandardFoundations. Only the Yukon search removes a finished suit (yukon/steps.cpp).
//
// Argument. Without returns, nothing is ever put on the card. So it carries nothing, and stays on
//   top of a column. Leave its moves out of a winning line. Every other move stays legal: what it
//   lay on is uncovered sooner, and its foundation is no lower. With returns, call the card and the
//   others that the claim names spare. Only spare cards are built on spare cards, and only they lie
//   under one in a foundation. None of them has another card on it, so they carry only each other,
//   and all their moves can be left out in the same way. Nothing can be built on a finished suit
//   either, since it ends in its ace.
//
// Example. In Yukon with three ranks, `t1: 3C AD AH 2H 2S AC | t2: 2D 3S 3D 3H 2C AS` is won, but
//   only if a black two stays in play while it could leave, as a parent for a red ace that carries
//   other cards off.
#pragma once

#include "model/foundations.hpp"
#include "model/rules.hpp"

namespace winnable::general {

// `gone` are the cards on the foundations.
inline bool is_safe_top(const Rules& rules, CardSet gone, Card card) {
  if (!rules.has_returns) return !(rules.children_of[card] & ~gone);
  CardSet spare = 0;
  for (CardSet more = only(card); more;
       more = (rules.children(spare) | previous_in_suit(spare)) & ~spare) {
    spare |= more;
  }
  return !(spare & ~gone & ~only(card));
}

}  // namespace winnable::general
