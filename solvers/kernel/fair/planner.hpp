// Looks ahead as far as a player can. Until a move shows a new card, its effect is certain. So a
// best-first search goes through the moves of seen cards, and ends each line with one that shows a
// card or wins. Such a line is a plan, and it is judged by the view before that card is named: its
// afterstate, in the words of reinforcement learning.
//
// The network guides the search, if there is one. But where suits leave whole, as in Spider, plans
// are long and most moves are bad. There the rule of thumb goes first, since that can judge a move
// without making it. The network then ranks the plans, and searches on around the best.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fair/network.hpp"
#include "support/budget.hpp"

namespace winnable::fair {

class Planner {
 public:
  using NodeId = int;
  static constexpr NodeId kStart = 0;

  // Without a network, the planner goes by the rule of thumb alone. While a network is being
  // fitted, the rule of thumb may be added to its estimate, times `weight_of_thumb`.
  Planner(const Network* network, Budget& budget, float weight_of_thumb = 0)
      : network_(network), budget_(budget), weight_of_thumb_(weight_of_thumb) {}

  // Lists the moves of about `most_views` views, and returns the ends of the plans, the best first.
  // If it finds no plan, it returns the end of the line that brings most cards home, if any does.
  // The nodes hold until the next search.
  const std::vector<NodeId>& search(const View& start, int most_views);
  // The same, but it goes on for up to `most_without_plan` views until it has found a plan.
  const std::vector<NodeId>& search(const View& start, int most_views, int most_without_plan);

  const View& view_at(NodeId id) const { return nodes_[id].view; }
  NodeId predecessor_of(NodeId id) const { return nodes_[id].predecessor; }
  Move last_move_to(NodeId id) const { return nodes_[id].move; }
  Line line_to(NodeId id) const;
  // The length is in moves. A draw on the way to a card counts for little.
  float length_to(NodeId id) const { return nodes_[id].length; }
  // How good the view is, in log-odds, less a little for the length of its line.
  float merit_of(NodeId id) const { return nodes_[id].merit; }

  bool has_network() const { return network_; }
  Prospect estimate(const View& view);
  Budget& budget() const { return budget_; }

 private:
  struct Node {
    View view;
    NodeId predecessor;
    Move move;
    int draws;  // before the move; a redeal counts as one
    float length, detours, merit;
  };
  // A node to expand, or a move from it that has been judged but not yet made.
  struct Lead {
    float merit;
    NodeId id;
    std::optional<Move> move;
  };

  bool starts_by_thumb(const View& start) const;
  void start_from(const View& start);
  void follow_leads(int most_views, int most_without_plan);
  void expand(NodeId id);
  void add_moves_from_talon(NodeId id, bool only_looks);
  void put_off(NodeId id, Move move);
  void make_last_moves(int most_views);
  void fill_spaces_and_deal();
  void rank_ends();
  void refine_by_network(int most_views);
  void judge_by_network(NodeId id);

  void add(NodeId predecessor, const View& before, int draws, Move move);
  NodeId add_node(NodeId predecessor, const View& view, int draws, Move move);
  void push(Lead lead);
  Lead pop();
  bool is_new(std::uint64_t hash);
  bool has_plan() const { return !ends_.empty() || !last_moves_.empty(); }
  float detour_of(NodeId id, Move next) const;
  float judge(const View& view, bool by_thumb);

  const Network* network_;
  Budget& budget_;
  float weight_of_thumb_;
  bool is_guided_by_thumb_ = false;
  std::vector<Node> nodes_;
  std::vector<Lead> frontier_;    // a heap
  std::vector<Lead> last_moves_;  // those that have been put off, and would show a card
  std::vector<NodeId> ends_;
  float merit_of_best_end_ = 0;
  // The hashes of the views met. Two that collide only cost a plan, since no verdict rests on this.
  std::vector<std::uint64_t> hashes_;
  Features features_;
};

}  // namespace winnable::fair
