#include "search/face_up/depth_first.hpp"

#include "search/face_up/state_table.hpp"
#include "search/face_up/successors.hpp"
#include "support/forgetful_table.hpp"

namespace winnable::face_up {
namespace {

constexpr std::size_t kKeyWords = 3;

std::array<std::uint64_t, kKeyWords> words_of(Key key) {
  return {key.built, key.low_bit, key.high_bit};
}

class DepthFirst {
 public:
  // A quarter of the memory is left for the regions.
  DepthFirst(const LooseParents& loose, Budget& budget)
      : loose_(loose),
        deal_(loose.deal()),
        budget_(budget),
        lost_(budget, 1, kKeyWords, budget.bytes_left() / 4) {}

  std::optional<Path> win_from(const State& entry) {
    const std::uint64_t nodes_before = budget_.nodes();
    StateTable region(loose_, budget_);
    region.add(entry, region.key_of(entry), kFirstState);
    for (StateId id = kFirstState; id < region.size(); ++id) {
      budget_.spend_node();
      const State state = region.state(id);
      if (state.foundations == deal_.pack()) return region.path_to(id);
      for (const State& successor : successors_of(state)) {
        const StateTable::HashedKey key = region.key_of(successor);
        if (lost_.find(words_of(key.words))) continue;
        if (deal_.as_dealt(successor) == deal_.as_dealt(entry)) {
          region.add(successor, key, id);
        } else if (const auto rest = win_from(successor)) {
          Path path = region.path_to(id);
          path.insert(path.end(), rest->begin(), rest->end());
          return path;
        }
      }
    }
    for (StateId id = kFirstState; id < region.size(); ++id) {
      const Key key = loose_.key(region.state(id));
      lost_.set(words_of(key), budget_.nodes() - nodes_before, budget_, true);
    }
    return std::nullopt;
  }

 private:
  std::vector<State> successors_of(const State& state) const {
    std::vector<State> successors;
    auto add = [&](const State& successor, const MoveChain*) {
      successors.push_back(deal_.after_forced_moves(successor));
    };
    Successors(loose_, Hops::kAll, add).of(state);
    return successors;
  }

  const LooseParents& loose_;
  const Deal& deal_;
  Budget& budget_;
  ForgetfulTable<bool, kKeyWords> lost_;
};

}  // namespace

Ending search_depth_first(const LooseParents& loose, Budget& budget) {
  const Deal& deal = loose.deal();
  return {.win = DepthFirst(loose, budget).win_from(deal.after_forced_moves(deal.start()))};
}

}  // namespace winnable::face_up
