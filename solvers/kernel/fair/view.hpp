// A position as its player knows it. Read this file first, and then planner.hpp and adviser.hpp.
//
// The cards that the player has not seen are kUnseen, and nothing in this folder is ever told which
// is where. That is what makes its advice fair.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "model/position.hpp"

namespace winnable::fair {

// Cards in no order, with up to eight copies of each.
using Pool = std::array<std::uint8_t, kCards>;

struct View {
  Position position;
  // What the unseen cards may be. It holds more than those if cards have left play unnoticed.
  Pool pool{};
  // The rules know the places of a grid by their cards, so these cards of the pool stand in for the
  // unseen ones there.
  CardSet stand_ins = 0;

  // The legal moves. The view must show no new card.
  void list_moves(MoveList& moves) const;
  void play(Move move);
  View after(Move move) const {
    View next = *this;
    next.play(move);
    return next;
  }

  // Whether the last move has laid an unseen card open.
  bool shows_new_card() const { return position.shows_unseen_card() || uncovered_stand_ins(); }
  bool is_fully_known() const { return !stand_ins && !position.has_unseen_cards(); }
  CardSet uncovered_stand_ins() const;
  // The share of the pack that is out of the way: home, removed, or allowed to stay in the talon.
  float share_home() const;
  // Equal for views of one search that differ only in an order of the columns that cannot matter.
  std::uint64_t hash() const;
};

// One guess at the unseen cards. It deals them from the pool as they show.
class Sample {
 public:
  // Samples with the same number deal the same cards to views with the same pool. Those with
  // neighbouring numbers start with different cards, so that a few of them cover the pool evenly.
  Sample(const View& start, std::uint64_t number);
  Sample(const Sample&) = delete;

  const View& view() const { return view_; }
  // Goes on from a later view, and names the cards that it shows. A draw gets its cards from one
  // end of the pool and any other move from the other, so that a sample has the same stock
  // whichever moves come before it.
  void show(const View& later, bool after_draw);

 private:
  void shuffle_pool();
  Card deal(bool from_front);

  std::optional<Rules> rules_;  // with this sample's grid
  View view_;
  std::uint64_t number_;
  std::array<Card, 2 * kCards> shuffled_;
  int front_ = 0, back_ = 0;
};

}  // namespace winnable::fair
