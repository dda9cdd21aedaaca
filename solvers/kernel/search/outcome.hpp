// What a search that ran to its end has found.
#pragma once

#include <optional>

#include "model/position.hpp"

namespace winnable {

struct Outcome {
  std::optional<Line> win;  // without one, the position is proved lost
  const char* method;
  bool is_shortest = false;  // whether it is proved that no win has fewer moves
};

}  // namespace winnable
