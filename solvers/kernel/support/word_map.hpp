// A hash map whose keys are single words, for searches in which a look-up is most of a node's cost.
// Unlike a StateStore, it finds key and value in one place, and keeps no path.
#pragma once

#include "support/state_store.hpp"

namespace winnable {

// The key 0 marks an empty slot, and must not be used.
template <typename Value>
class WordMap {
 public:
  explicit WordMap(Budget& budget) : slots_(budget, std::size_t{1} << kFirstBits) {}

  // The key's value, which starts as zero bytes. The reference holds until the next call.
  Value& operator[](std::uint64_t key) {
    Slot* slot = &find(slots_, shift_, key);
    if (slot->key == key) return slot->value;
    if (2 * ++size_ > slots_.size()) {
      grow();
      slot = &find(slots_, shift_, key);
    }
    slot->key = key;
    return slot->value;
  }

 private:
  struct Slot {
    std::uint64_t key;
    Value value;
  };
  static constexpr int kFirstBits = 8;

  // The key's slot, or else the empty one where it belongs.
  static Slot& find(const Array<Slot>& slots, int shift, std::uint64_t key) {
    std::size_t at = ((key ^ key >> 29) * kHashMultiplier) >> shift;
    while (slots[at].key != key && slots[at].key != 0) at = (at + 1) & (slots.size() - 1);
    return slots[at];
  }

  void grow() {
    constexpr std::size_t kSlotsBetweenPolls = 1 << 17;
    // A small map grows faster, since there the copying costs more than the memory.
    const int more_bits = slots_.size() < kSlotsBetweenPolls ? 2 : 1;
    Array<Slot> larger(slots_.budget(), slots_.size() << more_bits);
    for (std::size_t at = 0; at < slots_.size(); ++at) {
      if ((at + 1) % kSlotsBetweenPolls == 0) slots_.budget().poll();
      if (slots_[at].key) find(larger, shift_ - more_bits, slots_[at].key) = slots_[at];
    }
    slots_.swap(larger);
    shift_ -= more_bits;
  }

  Array<Slot> slots_;
  int shift_ = 64 - kFirstBits;
  std::size_t size_ = 0;
};

}  // namespace winnable
