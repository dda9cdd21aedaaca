// What the value function is told about a view. feature_tables.hpp says what each number means.
#pragma once

#include <array>
#include <cstdint>

#include "fair/feature_tables.hpp"
#include "fair/view.hpp"
#include "support/small_list.hpp"

namespace winnable::fair {

using Totals = std::array<float, kTotals>;

struct Features {
  Totals totals;
  SmallList<Feature, 1024> facts;  // each as often as it holds
};

void list_features(const View& view, Features& features);

}  // namespace winnable::fair
