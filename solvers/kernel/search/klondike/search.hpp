// A depth-first search over commitments, with a transposition table of losses.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "search/klondike/commitments.hpp"
#include "search/klondike/transposition_table.hpp"
#include "support/budget.hpp"

namespace winnable::klondike {

// The cards of the stacks and the talon, in the order that a winning line releases them.
using ReleaseOrder = std::vector<Card>;

// A deal, and what all searches of it have proved.
struct Game {
  Game(const Deal& as_dealt, Budget& budget) : deal(as_dealt), table(budget) {
    // Single draws and free redeals reach every card, wherever the cursor is.
    if (deal.cards_per_draw == 1 && deal.free_redeals) deal.reserve = deal.start.talon;
  }
  Deal deal;
  TranspositionTable table;
};

class Search {
 public:
  Search(Game& game, Budget& budget) : deal_(game.deal), table_(game.table), budget_(budget) {}

  // Makes the runs try cards in this order. An empty one leaves that to the heuristic.
  void set_guide(const ReleaseOrder& order);

  // Searches for about `nodes` nodes. What it proves stays in the table, so a restart loses little.
  // A `seed` other than 0 adds noise to the move ordering.
  Verdict run(State state, std::uint64_t nodes, std::uint64_t seed = 0);

  // The cards that can be released from a canonical state, and a run that starts with one of them.
  std::vector<Card> releasable_cards(const State& state);
  Verdict run_after(const State& state, Card card, std::uint64_t nodes);

  // Makes the runs try cards in a player's order (players_order.hpp), and end once they have had to
  // take back more moves of heads than this.
  void play_as_a_player(std::uint64_t most_head_moves_undone) {
    has_players_order_ = true;
    most_head_moves_undone_ = most_head_moves_undone;
  }
  std::uint64_t head_moves_undone() const { return head_moves_undone_; }  // by the last run

  const ReleaseOrder& winning_order() const { return winning_order_; }

 private:
  // The state after a commitment and the forced moves that follow it.
  struct Successor {
    State state;
    Continuations continuations;
    std::uint64_t key;
    CardSet foundations_at_release;
    Card card;
    int priority;
  };

  void begin_run(std::uint64_t nodes, std::uint64_t seed);
  Verdict visit(const State& state, std::uint64_t key, Continuations continuations);
  Continuations still_to_search(const Successor& successor) const;
  void add_successors(const State& state, Continuations continuations, CardSet among = ~CardSet{0});
  void move_up_by_priority(std::size_t index, std::size_t first);
  void sort_as_a_player(const State& state, std::size_t first);
  Successor commit(State state, Continuations continuations, Card card, CardSet foundations,
                   ReleaseOrder* order) const;
  void make_forced_moves(State& state, Continuations& continuations, ReleaseOrder* order) const;
  int priority(const State& before, const Successor& successor);

  const Deal& deal_;
  TranspositionTable& table_;
  Budget& budget_;
  std::optional<std::array<std::uint8_t, kCards>> place_in_guide_;
  std::vector<Successor> successors_;  // of all states on the path
  std::uint64_t last_node_ = 0;        // the budget's count at which this run ends
  std::uint64_t random_ = 0;
  bool has_players_order_ = false;
  std::uint64_t head_moves_undone_ = 0;
  std::uint64_t most_head_moves_undone_ = std::numeric_limits<std::uint64_t>::max();
  ReleaseOrder winning_order_;
};

}  // namespace winnable::klondike
