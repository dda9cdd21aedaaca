#include "fair/planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

#include "fair/columns.hpp"
#include "fair/rule_of_thumb.hpp"
#include "fair/useful_moves.hpp"

namespace winnable::fair {
namespace {

// These are merits. All were chosen by playing the same deals with other values.
constexpr float kWin = 1000;
constexpr float kCostOfMove = 0.004f;
constexpr float kCostOfDetour = 0.3f, kCostOfPreparation = 0.05f;
// The search ends when its best lead is this far behind the best plan or, under the rule of thumb,
// behind the best view.
constexpr float kMarginByNetwork = 0.5f, kMarginByThumb = 2, kMarginOfRefining = 0.3f;
constexpr int kPlansToRefine = 3;
// The rule of thumb would make every move that gains before it turned a card. So the network is
// also shown the plans that would be best if each move cost this much more.
constexpr float kHastes[] = {0, 0.13f, 0.4f};
constexpr int kViewsPerExtraPlan = 50, kMostPlansPerPile = 12;

constexpr float kLengthOfDraw = 0.05f;
// While it has found no plan, a search may go on for this many times its usual length, up to
// kMostExtraViews.
constexpr int kPatienceByNetwork = 8, kPatienceByThumb = 40, kMostExtraViews = 2000;
constexpr std::size_t kFirstHashes = 256;

constexpr float kNoMerit = -std::numeric_limits<float>::infinity();

bool turns_up_unseen_card(const Position& position, Move move) {
  if (move == kDraw) return position.stock().front() == kUnseen;
  const Cards cards = position.column(move.from);
  const int left = static_cast<int>(cards.size()) - cards_moved_by(position, move);
  return left > 0 && cards[left - 1] == kUnseen;
}

}  // namespace

const std::vector<Planner::NodeId>& Planner::search(const View& start, int most_views) {
  const int patience = starts_by_thumb(start) ? kPatienceByThumb : kPatienceByNetwork;
  return search(start, most_views, most_views + std::min(patience * most_views, kMostExtraViews));
}

const std::vector<Planner::NodeId>& Planner::search(const View& start, int most_views,
                                                    int most_without_plan) {
  start_from(start);
  follow_leads(most_views, most_without_plan);
  make_last_moves(most_views);
  fill_spaces_and_deal();
  rank_ends();
  if (network_ && is_guided_by_thumb_ && !ends_.empty()) refine_by_network(most_views / 2);
  if (ends_.empty()) {
    const auto most_home = std::ranges::min_element(nodes_, {}, [](const Node& node) {
      return std::pair{node.view.position.cards_to_clear(), node.length};
    });
    const auto id = static_cast<NodeId>(most_home - nodes_.begin());
    if (id != kStart) ends_.push_back(id);
  }
  return ends_;
}

bool Planner::starts_by_thumb(const View& start) const {
  return !network_ || start.position.has(kSuitsLeaveWhole);
}

void Planner::start_from(const View& start) {
  is_guided_by_thumb_ = starts_by_thumb(start);
  const float merit = is_guided_by_thumb_ ? rule_of_thumb(start) : 0;
  nodes_.assign(1, {start, kStart, kDraw, 0, 0, 0, merit});
  frontier_.assign(1, {merit, kStart, {}});
  last_moves_.clear();
  ends_.clear();
  merit_of_best_end_ = kNoMerit;
  hashes_.assign(kFirstHashes, 0);
  is_new(start.hash());
}

void Planner::follow_leads(int most_views, int most_without_plan) {
  float best_on_the_way = kNoMerit;
  for (int views = 0; !frontier_.empty();) {
    const Lead lead = pop();
    const float least = is_guided_by_thumb_ ? best_on_the_way - kMarginByThumb
                                            : merit_of_best_end_ - kMarginByNetwork;
    if (lead.merit < least && has_plan()) return;
    if (lead.move) {
      add(lead.id, view_at(lead.id), 0, *lead.move);
      continue;
    }
    // A line that keeps getting better is followed to its end.
    if (lead.merit <= best_on_the_way) {
      if (++views == most_views && !has_plan()) fill_spaces_and_deal();
      if (views > (has_plan() ? most_views : most_without_plan)) return;
    }
    if (lead.id != kStart) best_on_the_way = std::max(best_on_the_way, lead.merit);
    expand(lead.id);
  }
}

void Planner::expand(NodeId id) {
  budget_.spend_node();
  const View view = view_at(id);  // a copy, since the list grows
  const Position& position = view.position;
  MoveList moves;
  view.list_moves(moves);
  if (const std::optional<Move> safe = safe_move(position, moves)) return add(id, view, 0, *safe);
  if (can_look_for_free(position)) {
    const std::size_t ends_before = ends_.size();
    add_moves_from_talon(id, /*only_looks=*/true);
    if (ends_.size() > ends_before) return;
  }

  const bool folds_draws = draws_can_wait(position);
  for (Move move : moves) {
    if ((folds_draws && move.is_draw_or_redeal()) || !is_worth_trying(position, move)) continue;
    if (is_guided_by_thumb_ && (move == kDraw || is_between_columns(move))) {
      put_off(id, move);
    } else {
      add(id, view, 0, move);
    }
  }
  if (folds_draws) add_moves_from_talon(id, /*only_looks=*/false);
}

// Draws round the stock, and adds the moves of the cards that show, up to the first new one.
void Planner::add_moves_from_talon(NodeId id, bool only_looks) {
  View view = view_at(id);
  Position& position = view.position;
  const std::size_t first_waste = position.waste().size();
  const CardSet placeable = position.placeable_cards();
  bool has_redealt = false;
  MoveList moves;
  for (int draws = 0; position.is_legal(position.draw_or_redeal()); ++draws) {
    const Move draw = position.draw_or_redeal();
    if (draw == kRedeal && std::exchange(has_redealt, true)) return;
    const View before = view;
    position.play(draw);
    if (position.shows_unseen_card()) return add(id, before, draws, draw);
    const Cards waste = position.waste();
    if (has_redealt && first_waste > 0 && waste.size() == first_waste) return;
    const bool may_fit = !waste.empty() && placeable & only(waste.back());
    if (only_looks || !(may_fit || position.rules().remove_pair)) continue;
    view.list_moves(moves);
    for (Move move : moves) {
      if (takes_from_talon(position, move) && is_worth_trying(position, move)) {
        add(id, view, draws + 1, move);
      }
    }
  }
}

void Planner::put_off(NodeId id, Move move) {
  const Position& position = view_at(id).position;
  const float gain = move == kDraw ? 0 : gain_of(position, move);
  const float merit = merit_of(id) + gain - kCostOfMove;
  if (turns_up_unseen_card(position, move)) {
    // Detours only steer the search. They make a plan no worse.
    last_moves_.push_back({merit + nodes_[id].detours, id, move});
  } else {
    push({merit - detour_of(id, move), id, move});
  }
}

// Of the ways to show a card of one pile, only the best few for each haste are made.
void Planner::make_last_moves(int most_views) {
  const int most_per_pile = std::min(1 + most_views / kViewsPerExtraPlan, kMostPlansPerPile);
  for (float haste : kHastes) {
    std::ranges::stable_sort(last_moves_, std::greater{}, [&](const Lead& lead) {
      return lead.merit - haste * length_to(lead.id);
    });
    std::array<int, kStock + 1> made_from{};
    for (const Lead& lead : last_moves_) {
      if (made_from[lead.move->from]++ < most_per_pile) {
        add(lead.id, view_at(lead.id), 0, *lead.move);
      }
    }
  }
}

// Where a space bars the deal, to fill it looks bad, and the search would put that off for ever. So
// this takes the best view, and fills its spaces one by one in the way that costs least.
void Planner::fill_spaces_and_deal() {
  if (!space_bars_draw(view_at(kStart).position)) return;
  NodeId id = kStart;
  for (NodeId other = kStart; other < std::ssize(nodes_); ++other) {
    if (merit_of(other) > merit_of(id) && std::ranges::count(ends_, other) == 0) id = other;
  }
  MoveList moves;
  while (const int spaces = count_spaces(view_at(id).position)) {
    const View view = view_at(id);
    view.list_moves(moves);
    std::optional<Lead> best;
    for (Move move : moves) {
      if (move.to >= kMostColumns || !view.position.column(move.to).empty()) continue;
      const View next = view.after(move);
      if (count_spaces(next.position) >= spaces || next.shows_new_card()) continue;
      const float merit = judge(next, is_guided_by_thumb_);
      if (!best || merit > best->merit) best = {merit, id, move};
    }
    if (!best) return;
    id = add_node(id, view.after(*best->move), 0, *best->move);
  }
  const View filled = view_at(id);
  if (filled.position.is_legal(kDraw) && filled.position.stock().front() == kUnseen) {
    add(id, filled, 0, kDraw);
  }
}

void Planner::rank_ends() {
  if (network_ && is_guided_by_thumb_) {
    for (NodeId id : ends_) judge_by_network(id);
  }
  std::ranges::stable_sort(ends_, std::greater{}, [this](NodeId id) { return merit_of(id); });
}

// Searches again, guided by the network, from every view on the way to the best plans.
void Planner::refine_by_network(int most_views) {
  is_guided_by_thumb_ = false;
  merit_of_best_end_ = merit_of(ends_[0]);
  frontier_.clear();
  std::ranges::fill(hashes_, 0);
  for (NodeId id : ends_) is_new(view_at(id).hash());
  for (NodeId id : ends_ | std::views::take(kPlansToRefine)) {
    while (id != kStart) {
      id = predecessor_of(id);
      if (!is_new(view_at(id).hash())) continue;
      judge_by_network(id);
      push({merit_of(id), id, {}});
    }
  }
  for (int views = 0; views < most_views && !frontier_.empty(); ++views) {
    const Lead lead = pop();
    if (lead.merit < merit_of_best_end_ - kMarginOfRefining) break;
    expand(lead.id);
  }
  rank_ends();
}

void Planner::judge_by_network(NodeId id) {
  nodes_[id].detours = 0;
  nodes_[id].merit = judge(view_at(id), /*by_thumb=*/false) - kCostOfMove * length_to(id);
}

void Planner::add(NodeId predecessor, const View& before, int draws, Move move) {
  const View view = before.after(move);
  if (can_never_deal(view.position) || !is_new(view.hash())) return;
  const NodeId id = add_node(predecessor, view, draws, move);
  if (view.position.won() || view.shows_new_card()) {
    ends_.push_back(id);
    merit_of_best_end_ = std::max(merit_of_best_end_, merit_of(id));
  } else {
    push({merit_of(id), id, {}});
  }
}

Planner::NodeId Planner::add_node(NodeId predecessor, const View& view, int draws, Move move) {
  const float length = length_to(predecessor) + 1 + kLengthOfDraw * static_cast<float>(draws);
  const float detours = nodes_[predecessor].detours + detour_of(predecessor, move);
  const float merit = judge(view, is_guided_by_thumb_) - kCostOfMove * length - detours;
  nodes_.push_back({view, predecessor, move, draws, length, detours, merit});
  return static_cast<NodeId>(nodes_.size()) - 1;
}

void Planner::push(Lead lead) {
  frontier_.push_back(lead);
  std::ranges::push_heap(frontier_, {}, &Lead::merit);
}

Planner::Lead Planner::pop() {
  std::ranges::pop_heap(frontier_, {}, &Lead::merit);
  const Lead lead = frontier_.back();
  frontier_.pop_back();
  return lead;
}

bool Planner::is_new(std::uint64_t hash) {
  auto slot_for = [this](std::uint64_t wanted) -> std::uint64_t& {
    std::size_t slot = (wanted >> 1) & (hashes_.size() - 1);
    while (hashes_[slot] && hashes_[slot] != wanted) slot = (slot + 1) & (hashes_.size() - 1);
    return hashes_[slot];
  };
  if (2 * nodes_.size() > hashes_.size()) {
    const std::vector<std::uint64_t> known = std::exchange(hashes_, {});
    hashes_.resize(4 * known.size());
    for (std::uint64_t each : known) {
      if (each) slot_for(each) = each;
    }
  }
  const std::uint64_t marked = hash | 1;  // 0 is an empty slot
  return std::exchange(slot_for(marked), marked) != marked;
}

// A move that gains nothing is made for the sake of what it uncovers. If the next move does not use
// that, the two make a detour. Without this, the search would drown in the combinations of them.
float Planner::detour_of(NodeId id, Move next) const {
  if (!is_guided_by_thumb_ || id == kStart) return 0;
  const Node &node = nodes_[id], &earlier = nodes_[node.predecessor];
  const bool has_gained = node.merit + node.detours > earlier.merit + earlier.detours;
  if (has_gained || node.move.from >= kMostColumns) return 0;
  const bool follows_up = next.from == node.move.from || next.to == node.move.from;
  return follows_up ? kCostOfPreparation : kCostOfDetour;
}

float Planner::judge(const View& view, bool by_thumb) {
  if (view.position.won()) return kWin;
  if (by_thumb) return rule_of_thumb(view);
  constexpr double kSlack = 1e-4;  // keeps the odds finite
  const double utility = estimate(view).utility();
  const auto log_odds = static_cast<float>(std::log((utility + kSlack) / (1 - utility + kSlack)));
  return weight_of_thumb_ > 0 ? log_odds + weight_of_thumb_ * rule_of_thumb(view) : log_odds;
}

Prospect Planner::estimate(const View& view) {
  list_features(view, features_);
  return network_->estimate({features_.totals, features_.facts});
}

Line Planner::line_to(NodeId id) const {
  if (id == kStart) return {};
  const Node& node = nodes_[id];
  Line line = line_to(node.predecessor);
  Position position = view_at(node.predecessor).position;
  for (int draw = 0; draw < node.draws; ++draw) {
    position.play(line.emplace_back(position.draw_or_redeal()));
  }
  line.push_back(node.move);
  return line;
}

}  // namespace winnable::fair
