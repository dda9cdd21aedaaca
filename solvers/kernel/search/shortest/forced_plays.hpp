// Reduction kForcedPlays, exact for lengths: the cards that go to their foundations at once.
//
// Claim. If a forced card can be played from the table, some shortest win starts with that, and
//   never takes the card back.
//
// Needs. kEarlyPlaysAreFree, of the game without any lesser goal. Also kOnePack,
//   kStandardFoundations and kUsualBuilding, and what safe moves need.
//
// Argument. A forced card is safe, so the shadow of general/safe_moves.cpp meets the goal too. It
//   remains to count its moves. It plays the card first, and plays other spare cards where the line
//   moves them. All its other moves are among the line's.
//
//   If all cards must go home, the line plays each spare card too, so the shadow makes no more
//   moves. With a lesser goal the line may leave spare cards in play, and two more conditions are
//   needed. First, the goal must need the forced card, or else only count cards. Then the shadow
//   saves the line's play of that card, or else the line's last play. Second, the shadow must not
//   play several spare cards for one move of the line. It does not if cards move singly, or if all
//   cards of lower rank are home, since those are the only other spare cards.
//
// Example. In FreeCell:
//
//     t1: QS | t2: KS QH | t3: KH | foundations: KC KD JH JS
//
//   QS is safe. But the goal QH is met in one move, and playing QS first would make that two.
#pragma once

#include "model/foundations.hpp"
#include "search/klondike/state.hpp"
#include "search/shortest/shorten.hpp"

namespace winnable::shortest {

class ForcedPlays {
 public:
  ForcedPlays(const Position& position, Task task);

  // Which of the cards are forced with these foundations, whether or not they can be played yet.
  CardSet among(CardSet cards, CardSet foundations) const {
    CardSet forced = 0;
    for (Card card : Each{cards & candidates_}) {
      const auto [first, second] = waits_for_[card];
      if (!(first & ~foundations) || !(second & ~foundations)) forced |= only(card);
    }
    return forced;
  }

 private:
  CardSet candidates_ = 0;
  // A card is forced once all cards of either set are home.
  std::array<std::pair<CardSet, CardSet>, kCards> waits_for_;
};

}  // namespace winnable::shortest
