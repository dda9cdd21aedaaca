// A depth-first search over commitments.
#pragma once

#include <vector>

#include "../budget.hpp"
#include "commitments.hpp"
#include "lost_table.hpp"

namespace winnable::klondike {

// The cards of the stacks and the talon, in the order that a winning line releases them.
using Order = std::vector<Card>;

enum class Finding { kWon, kLost, kUnfinished };

class Search {
 public:
  Search(const Deal& deal, LostTable& lost, Budget& budget)
      : deal_(deal), lost_(lost), budget_(budget) {}

  // Searches from the start for about so many nodes. What it proves stays in the table, so another
  // run loses little. A `variation` other than 0 shuffles the order in which moves are tried.
  Finding run(std::uint64_t nodes, std::uint64_t variation = 0);

  const Order& winning_order() const { return order_; }

 private:
  struct Child {
    Position position;
    Takes takes;
    std::uint64_t key;
    CardSet setting;  // right after the card is released
    Card card;
    int priority;
  };

  Finding visit(const Position& p, std::uint64_t key, Takes takes);
  Takes untried(const Child& child) const;
  void add_children(const Position& p, Takes takes);
  Child commit(Position p, Takes takes, Card card, CardSet setting, Order* order) const;
  void settle(Position& p, Takes& takes, Order* order) const;
  int priority(const Position& parent, const Child& child);

  const Deal& deal_;
  LostTable& lost_;
  Budget& budget_;
  std::vector<Child> children_;  // of all positions on the path
  std::uint64_t pause_at_ = 0;
  std::uint64_t random_ = 0;
  Order order_;
};

}  // namespace winnable::klondike
