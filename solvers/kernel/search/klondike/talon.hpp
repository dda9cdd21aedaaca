// The talon is the waste and the stock together, in the order that its cards are drawn. Each card
// keeps the slot that it has at the start, so a talon is a set of slots. The cursor is the border
// between the waste and the stock. A card shows when it is on top of the waste.
//
// Drawing is never a move of the search. It asks which cards some draws would show, and takes one.
#pragma once

#include <array>
#include <cstdint>

#include "model/rules.hpp"

namespace winnable::klondike {

using Slots = std::uint32_t;
constexpr int kMostSlots = 31;
constexpr int kSlotBytes = sizeof(Slots);

constexpr Slots first_slots(int count) { return (Slots{1} << count) - 1; }
constexpr Slots first_slot(Slots slots) { return slots & (~slots + 1); }
constexpr Slots last_slot(Slots slots) { return slots ? Slots{1} << highest(slots) : 0; }
constexpr Slots slots_before(Slots slot) { return slot - 1; }
constexpr unsigned byte_of(Slots slots, int index) { return (slots >> (8 * index)) & 0xFF; }

// Looks up, a byte at a time, which cards show when a stock is drawn `cards_per_draw` at a time.
class DrawTable {
 public:
  static const DrawTable& of(int cards_per_draw) {
    static const std::array<DrawTable, kMostDraw> tables{1, 2, 3, 4, 5, 6, 7};
    return tables[cards_per_draw - 1];
  }

  DrawTable(int cards_per_draw) {
    for (int phase_before = 0; phase_before < cards_per_draw; ++phase_before) {
      for (unsigned byte = 0; byte < 256; ++byte) {
        int phase = phase_before;
        unsigned shown = 0;
        for (Card slot : Each{byte}) {
          phase = (phase + 1) % cards_per_draw;
          if (phase == 0) shown |= 1u << slot;
        }
        entries_[phase_before][byte] = {static_cast<std::uint8_t>(shown),
                                        static_cast<std::uint8_t>(phase)};
      }
    }
  }

  // The cards that show while `stock` is drawn to its end: every nth, and the last.
  Slots shown(Slots stock) const {
    Slots shown = last_slot(stock);
    unsigned phase = 0;
    for (int index = 0; index < kSlotBytes; ++index) {
      const Entry entry = entries_[phase][byte_of(stock, index)];
      shown |= Slots{entry.shown} << (8 * index);
      phase = entry.phase;
    }
    return shown;
  }

 private:
  struct Entry {
    std::uint8_t shown;
    std::uint8_t phase;  // how many cards of an unfinished draw have been counted
  };
  std::array<std::array<Entry, 256>, kMostDraw> entries_{};
};

}  // namespace winnable::klondike
