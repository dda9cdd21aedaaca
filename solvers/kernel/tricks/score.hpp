// A sum of weighted features, by which cards are put in order.
#pragma once

#include <array>

namespace winnable::tricks {

// Each feature has a weight for each of several cases, of which this is number `kCase`.
//
// The weights decide only the speed. They were fitted on nodes drawn from searches of random deals,
// so that the card tried first is most often the one that cuts off with the fewest nodes. Those
// that matter in the hardest deals of Tarot were then tuned on the nodes of whole searches.
template <int kCase, int kCases>
struct Score {
  int total = 0;

  void add(int amount, const std::array<int, kCases>& weights) { total += amount * weights[kCase]; }
};

}  // namespace winnable::tricks
