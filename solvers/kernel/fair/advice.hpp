// What a fair hint is made from.
#pragma once

#include "model/moves.hpp"

namespace winnable::fair {

struct Advice {
  Line plan;
  // The mean result of the samples. A player who follows the hints plays better than the samples
  // are played, so this is not yet the chance of a win.
  float win = 0;
  int samples = 0;
};

}  // namespace winnable::fair
