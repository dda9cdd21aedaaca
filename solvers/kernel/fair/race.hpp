// Candidates are played on the same samples, in rounds. Those that have clearly fallen behind are
// dropped after each round, so most of the work goes to the close choices.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace winnable::fair {

// What a candidate has scored on each sample so far.
struct Scores {
  std::vector<double> by_sample{};

  int samples() const { return static_cast<int>(by_sample.size()); }
  double total() const { return std::accumulate(by_sample.begin(), by_sample.end(), 0.0); }
};

// Whether `other` is clearly behind the leader. `least_error` is a floor under the standard error
// of the gap between their totals. Without it, a series of equal samples would decide, even where
// one rare sample would count for much.
inline bool is_behind(const Scores& other, const Scores& leader, double least_error) {
  constexpr double kStandardErrorsToDrop = 1.5;
  // Few samples understate their own spread. With this many, the error is doubled.
  constexpr double kFewSamples = 8;
  const double samples = leader.samples();
  double sum = 0, squares = 0;
  for (int sample = 0; sample < leader.samples(); ++sample) {
    const double gap = leader.by_sample[sample] - other.by_sample[sample];
    sum += gap;
    squares += gap * gap;
  }
  const double spread = std::max(squares - sum * sum / samples, 0.0);
  const double error = std::sqrt(spread + least_error * least_error);
  return sum > kStandardErrorsToDrop * (1 + kFewSamples / samples) * error;
}

// Leaves the best first. Each has a member `scores`, for the same samples.
template <typename Candidate>
void drop_those_behind(std::vector<Candidate>& candidates, double least_error) {
  std::ranges::stable_sort(candidates, std::greater{},
                           [](const Candidate& each) { return each.scores.total(); });
  const Scores leader = candidates[0].scores;
  std::erase_if(candidates, [&](const Candidate& other) {
    return is_behind(other.scores, leader, least_error);
  });
}

}  // namespace winnable::fair
