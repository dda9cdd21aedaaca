// A beam search for a short line. Each round makes one step from every state of the beam, and keeps
// the successors whose lines look shortest: the moves so far, and the space's estimate of the rest.
// The space must have been made for Aim::kPar.
#pragma once

#include <functional>
#include <limits>

#include "search/shortest/visited.hpp"

namespace winnable::shortest {

template <typename Space>
class Beam {
 public:
  using LossTest = std::function<bool(const KeyOf<Space>&)>;

  // A state that `is_lost` gets no place. Such a test is slow, but keeps the beam out of dead ends.
  Beam(Space& space, std::size_t width, Budget& budget, Shortening& found, LossTest is_lost = {})
      : space_(space),
        width_(width),
        most_candidates_(width * (is_lost ? kCandidatesPerTestedPlace : kCandidatesPerPlace)),
        is_lost_(std::move(is_lost)),
        budget_(budget),
        found_(found),
        visited_(space, Reductions{}, budget),
        candidates_(budget) {}

  void run() {
    std::vector<StateId> beam{*visited_.add(visited_.arrival(space_.start(), kFirstState, 0))};
    while (!beam.empty()) {
      for (StateId id : beam) expand(id);
      beam.clear();
      keep_best_candidates();
      for (const Candidate& candidate : candidates_) {
        if (beam.size() == width_) break;
        const std::optional<StateId> id = visited_.add(candidate.arrival);
        if (id && !(is_lost_ && is_lost_(candidate.arrival.key))) beam.push_back(*id);
      }
      candidates_.clear();
      worst_rank_ = kNoRank;
    }
  }

 private:
  using Successor = typename Space::Successor;
  using Arrival = typename Visited<Space>::Arrival;

  // Some candidates turn out to be the same state, so more are kept than the beam has places.
  static constexpr std::size_t kCandidatesPerPlace = 4, kCandidatesPerTestedPlace = 32;
  static constexpr std::uint64_t kNoRank = std::numeric_limits<std::uint64_t>::max();

  struct Candidate {
    Arrival arrival;
    std::uint64_t rank;  // its low half makes it unique, so that any sort gives the same order
  };

  void expand(StateId id) {
    const int length = visited_.length(id);
    const bool is_dominated = visited_.cost(id) == length;
    if (is_dominated) return;
    budget_.spend_node();
    successors_.clear();
    space_.expand(visited_.key(id), found_.length - 1 - length, successors_, budget_);
    for (const Successor& successor : successors_) {
      const int moves = length + successor.moves;
      if (successor.is_won) {
        if (moves < found_.length) record_win(space_, path_to(id, successor), found_);
        continue;
      }
      const std::uint64_t likely_length = kEstimateUnits * moves + successor.estimate;
      const std::uint64_t rank = likely_length << 32 | ++offers_;
      if (rank > worst_rank_) continue;
      const Arrival arrival = visited_.arrival(successor, id, length);
      if (visited_.is_needless(arrival)) continue;
      candidates_.push_back({arrival, rank});
      if (candidates_.size() == 2 * most_candidates_) keep_best_candidates();
    }
  }

  void keep_best_candidates() {
    std::ranges::sort(candidates_, {}, &Candidate::rank);
    if (candidates_.size() < most_candidates_) return;
    candidates_.resize(most_candidates_);
    worst_rank_ = candidates_.back().rank;
  }

  std::vector<KeyOf<Space>> path_to(StateId id, const Successor& last) const {
    std::vector<KeyOf<Space>> path{last.key, visited_.key(id)};
    while (id != kFirstState) {
      id = visited_.predecessor(id);
      path.push_back(visited_.key(id));
    }
    std::ranges::reverse(path);
    return path;
  }

  Space& space_;
  const std::size_t width_, most_candidates_;
  const LossTest is_lost_;
  Budget& budget_;
  Shortening& found_;
  Visited<Space> visited_;
  std::vector<Successor> successors_;
  List<Candidate> candidates_;
  std::uint64_t worst_rank_ = kNoRank;
  std::uint32_t offers_ = 0;
};

}  // namespace winnable::shortest
