#include "search/yukon/search.hpp"

#include <algorithm>

#include "search/yukon/steps.hpp"

namespace winnable::yukon {
namespace {

// What orders the search. For kIdleMove, see next_idle_penalty.
constexpr int kCardInPlay = 2, kCardAsDealt = 1, kFaceDownCard = 2, kIdleMove = 1;

// A long search of the relaxation seldom pays on the way to a win. So each state gets a short one,
// with one node for every kNodesPerTrialNode that the whole search has spent. The first state,
// which alone can settle the deal, gets half of every run.
constexpr std::uint64_t kNodesPerTrialNode = 4000;

}  // namespace

Search::Search(const Position& start, Reductions reductions, Budget& budget)
    : start_(start),
      deal_(start),
      use_safe_tops_(reductions.use(kSafeTops)),
      use_relaxation_(reductions.use(kLooseColumns)),
      budget_(budget),
      relaxation_(deal_, budget),
      store_(budget),
      frontier_(store_) {
  add(deal_.first_state(), kFirstState, 0, 0);
}

std::optional<Outcome> Search::run(std::uint64_t nodes) {
  Successors successors;
  const std::uint64_t last_node = budget_.nodes() + std::min(nodes, budget_.nodes_left());
  if (is_refuted(deal_.first_state(), (last_node - budget_.nodes()) / 2)) {
    return Outcome{.win = std::nullopt, .method = "relaxation"};
  }
  do {
    const std::optional<StateId> id = frontier_.pop(exploration(++expanded_));
    if (!id) return Outcome{.win = std::nullopt, .method = "search"};
    const State state = State::from_key(store_.key(*id));
    if (state.gone() == deal_.rules().pack()) {
      return Outcome{.win = line_to(*id), .method = "search"};
    }
    budget_.spend_node();
    if (is_refuted(state, budget_.nodes() / kNodesPerTrialNode)) continue;
    const int cost = cost_of(state), idle_penalty = frontier_.popped_cost() - cost;
    list_successors(deal_, state, use_safe_tops_, successors);
    for (const Successor& successor : successors) add(successor.state, *id, cost, idle_penalty);
  } while (budget_.nodes() < last_node);
  return std::nullopt;
}

bool Search::is_refuted(const State& state, std::uint64_t nodes) {
  return use_relaxation_ && state.is_dealt &&
         relaxation_.decide(state, budget_.nodes() + nodes) == Relaxation::Verdict::kLost;
}

int Search::cost_of(const State& state) const {
  const CardSet pack = deal_.rules().pack(), as_dealt = pack & ~state.moved();
  return kCardInPlay * count(pack & ~state.gone()) + kCardAsDealt * count(as_dealt) +
         kFaceDownCard * count(as_dealt & deal_.on_face_down());
}

void Search::add(const State& state, StateId predecessor, int predecessor_cost, int idle_penalty) {
  const Key key = state.key();
  const std::optional<StateId> id = store_.add(key, store_.hash(key), predecessor);
  if (!id) return;
  const int cost = cost_of(state);
  frontier_.push(*id, cost + next_idle_penalty(idle_penalty, cost < predecessor_cost, kIdleMove));
}

Line Search::line_to(StateId last) const {
  const std::vector<StateId> path = store_.path_to(last);
  Position position = start_;
  Line line;
  Successors successors;
  for (std::size_t at = 1; at < path.size(); ++at) {
    list_successors(deal_, State::from_key(store_.key(path[at - 1])), use_safe_tops_, successors);
    const auto next = std::ranges::find_if(successors, [&](const Successor& successor) {
      return std::ranges::equal(successor.state.key(), store_.key(path[at]));
    });
    position.play(line.emplace_back(deal_.move_of(position, next->step)));
  }
  return line;
}

}  // namespace winnable::yukon
