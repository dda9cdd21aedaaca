#include "search/yukon/search.hpp"

#include <algorithm>

#include "search/yukon/relaxation.hpp"
#include "search/yukon/steps.hpp"
#include "support/frontier.hpp"

namespace winnable::yukon {
namespace {
int env(const char* name, int value) { return getenv(name) ? atoi(getenv(name)) : value; }
const int kCardInPlay = env("A", 1), kCardAsDealt = env("B", 3), kFaceDownCard = env("C", 6), kIdleMove = env("D", 1), kX = env("X", 1), kStockCost = env("E", 0);

class Search {
 public:
  Search(const Position& start, Reductions reductions, Budget& budget)
      : start_(start),
        deal_(start),
        use_safe_tops_(reductions.use(kSafeTops)),
        use_relaxation_(reductions.use(kLooseColumns)),
        budget_(budget),
        relaxation_(deal_, budget),
        store_(budget),
        frontier_(store_) {}

  std::optional<Line> run() {
    add(deal_.first_state(), kFirstState, 0, 0);
    Successors successors;
    while (const auto id = frontier_.pop(kX ? exploration(++pops_) : 0)) {
      const State state = State::from_key(store_.key(*id));
      if (state.gone() == deal_.rules().pack()) return line_to(*id);
      budget_.spend_node();
      if (use_relaxation_ && state.is_dealt && relaxation_.refutes(state)) continue;
      const int cost = cost_of(state), idle_penalty = frontier_.popped_cost() - cost;
      list_successors(deal_, state, use_safe_tops_, successors);
      for (const Successor& successor : successors) add(successor.state, *id, cost, idle_penalty);
    }
    return std::nullopt;
  }

 private:
  int cost_of(const State& state) const {
    const CardSet pack = deal_.rules().pack(), as_dealt = pack & ~state.moved();
    return kCardInPlay * count(pack & ~state.gone()) + kCardAsDealt * count(as_dealt) +
           kFaceDownCard * count(as_dealt & deal_.on_face_down()) + (state.is_dealt ? 0 : kStockCost);
  }

  void add(const State& state, StateId predecessor, int predecessor_cost, int idle_penalty) {
    const Key key = state.key();
    const auto id = store_.add(key, store_.hash(key), predecessor);
    if (!id) return;
    const int cost = cost_of(state);
    frontier_.push(*id, cost + next_idle_penalty(idle_penalty, cost < predecessor_cost, kIdleMove));
  }

  Line line_to(StateId last) const {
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

  const Position& start_;
  const Deal deal_;
  const bool use_safe_tops_, use_relaxation_;
  Budget& budget_;
  Relaxation relaxation_;
  StateStore<2> store_;
  Frontier<StateStore<2>> frontier_;
  std::uint64_t pops_ = 0;
};

}  // namespace

Outcome solve(const Position& position, Reductions reductions, Budget& budget) {
  return {.win = Search(position, reductions, budget).run(), .method = "search"};
}

}  // namespace winnable::yukon
