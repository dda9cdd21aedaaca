#include "search/face_up/best_first.hpp"

namespace winnable::face_up {

BestFirst::BestFirst(const LooseParents& loose, const Heuristic& heuristic, Budget& budget,
                     Share share)
    : loose_(loose),
      deal_(loose.deal()),
      heuristic_(heuristic),
      budget_(budget),
      share_(share),
      table_(loose, budget),
      crowd_sizes_(budget),
      candidates_(share.count) {
  const State start = deal_.after_forced_moves(deal_.start());
  const StateTable::HashedKey key = table_.key_of(start);
  hash_of_start_ = key.hash;
  const int cost_as_dealt = heuristic_.of_cards_as_dealt(deal_.as_dealt_in_columns(start));
  if (share_of(key.hash) == share.index) store({start, key, kFirstState, 0, cost_as_dealt});
}

std::optional<Ending> BestFirst::run_until(std::uint64_t nodes) {
  while (budget_.nodes() < nodes) {
    if (expand_next(Hops::kAll)) continue;
    return winner_ ? Ending{.win = table_.path_to(*winner_)} : Ending{.win = std::nullopt};
  }
  return std::nullopt;
}

bool BestFirst::expand_next(Hops hops) {
  if (winner_ || is_exhausted(hops)) return false;
  if (const auto id = frontier_.pop()) {
    expand(*id, Hops::kReal, frontier_.popped_cost());
  } else {
    const StateId again = *half_expanded_.pop();
    expand(again, Hops::kAll, half_expanded_.popped_cost());
  }
  return true;
}

bool BestFirst::is_exhausted(Hops hops) {
  return frontier_.empty() && (hops == Hops::kReal || half_expanded_.empty());
}

void BestFirst::expand(StateId id, Hops hops, int cost) {
  budget_.spend_node();
  const State state = table_.state(id);
  const CardSet as_dealt = deal_.as_dealt_in_columns(state);
  const Origin origin{share_.global_id(id), as_dealt, table_.idle_penalty(id),
                      heuristic_.of_cards_as_dealt(as_dealt)};
  auto add = [&](const State& successor, const MoveChain*) { add_candidate(successor, origin); };
  const bool listed_all = Successors(loose_, hops, add).of(state);
  if (!listed_all) half_expanded_.push(id, cost);
  take(candidates_[share_.index]);
}

// This and `take` run for every successor. Inlining all that they call keeps it in registers.
[[gnu::flatten]] void BestFirst::add_candidate(const State& successor, const Origin& origin) {
  const State state = deal_.after_forced_moves(successor);
  const StateTable::HashedKey key = table_.key_of(state);
  const StateId share = share_of(key.hash);
  if (share == share_.index) table_.store().prefetch_slot(key.hash);
  const CardSet released = state.placed() & origin.as_dealt;
  const int idle_move = heuristic_.weights().idle_move;
  candidates_[share].push_back({state, key, origin.global_id,
                                next_idle_penalty(origin.idle_penalty, released != 0, idle_move),
                                origin.cost_as_dealt - heuristic_.of_cards_as_dealt(released)});
}

[[gnu::flatten]] void BestFirst::take(std::vector<Candidate>& candidates) {
  // A look-up reads a slot of the index and then a record, and in a large table both are far away
  // in memory. So they are fetched ahead, a batch at a time. `add_candidate` has done the first
  // step for a short list.
  constexpr std::size_t kBatch = 16, kStatesInCache = 1 << 14;
  auto batch_from = [&](std::size_t first) {
    const auto rest = std::span(candidates).subspan(std::min(first, candidates.size()));
    return rest.first(std::min(kBatch, rest.size()));
  };
  StateTable::Store& states = table_.store();
  for (std::size_t first = 0; first < candidates.size(); first += kBatch) {
    if (states.size() > kStatesInCache) {
      for (const Candidate& each : batch_from(first)) states.prefetch_record(each.key.hash);
      for (const Candidate& each : batch_from(first + kBatch)) states.prefetch_slot(each.key.hash);
    }
    for (const Candidate& each : batch_from(first)) store(each);
  }
  candidates.clear();
}

void BestFirst::store(const Candidate& candidate) {
  const auto& [state, key, predecessor, idle_penalty, cost_as_dealt] = candidate;
  const auto id = table_.add(state, key, predecessor, idle_penalty);
  if (!id) return;
  if (state.foundations == deal_.pack()) winner_ = id;
  const std::uint64_t spaces_plus_one = deal_.spaces(state) + 1;  // a WordMap has no key 0
  const std::uint64_t crowd = deal_.as_dealt_in_columns(state) | (spaces_plus_one << kCards);
  const int cost_of_crowd = heuristic_.of_crowd(++crowd_sizes_[crowd]);
  frontier_.push(*id, cost_as_dealt + cost_of_crowd + heuristic_.of_the_rest(state) + idle_penalty);
}

// The start belongs to share 0. A table chooses its slots by the high bits of a hash, so the low
// bits choose the share.
StateId BestFirst::share_of(std::uint32_t hash) const {
  constexpr int kBits = 8;
  const StateId low_bits = (hash ^ hash_of_start_) % (1 << kBits);
  return (low_bits * share_.count) >> kBits;
}

}  // namespace winnable::face_up
