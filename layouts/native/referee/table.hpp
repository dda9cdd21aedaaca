// The piles while a line is replayed. This is building/referee.py again, for the usual rules, and
// without the reasons for a refusal.
#pragma once

#include <span>

#include "rules.hpp"

namespace layouts::referee {

struct Pile {
  // The top card is the last, in the stock too. Foundations may hold only their top cards.
  Cards cards;
  std::size_t face_down = 0;
};

// Each action returns whether it was legal. After an illegal one, the table is of no more use.
class Table {
 public:
  // `piles` must have one entry for each pile of the rules.
  Table(const Rules& rules, std::vector<Pile> piles, int pass);

  bool draw();
  bool redeal();
  bool transfer(int source, int target, Card card);
  // `partner` is `kNoCard` for a card that leaves alone.
  bool remove_pair(int source, Card card, Card partner);
  bool is_won() const;

 private:
  // Cards that move together, from the most buried one. It is a view of the pile that they lie in.
  using Run = std::span<const Card>;

  Kind kind_of(int pile) const { return rules_.piles[pile].kind; }
  bool holds(Condition condition, int target) const;
  bool all_hold(const std::vector<Condition>& guards, int target) const;

  Run picked_up(int source, Card card) const;
  Run run_in_column(const Pile& column, Card card) const;
  bool is_free(int place, Card ignored) const;
  bool shows_for_pair(int source, Card card, Card partner) const;

  bool takes(int target, Run run) const;
  std::optional<Card> top_for(Card card) const;
  bool is_whole_suit(Run run) const;

  void add(int target, Run run);
  void remove(int source, Run run);
  void refill(int pile);
  void remove_finished_suits(int pile);

  const Rules& rules_;
  std::vector<Pile> piles_;
  int pass_;
};

}  // namespace layouts::referee
