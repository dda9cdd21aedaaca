// Whether the Klondike search can take a position as it is, without first making its reserve a
// stock. `explain`, the fair hints and the proofs in Python need that.
#pragma once

#include "search/klondike/state.hpp"

namespace winnable::klondike {

inline bool applies_to(const Position& position) {
  return position.has(kKlondikeTraits) && Deal::can_pack(position);
}

}  // namespace winnable::klondike
