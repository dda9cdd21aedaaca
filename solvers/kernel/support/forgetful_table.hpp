// A transposition table for searches that can do without an entry, at the price of searching its
// position again. It grows while the budget has memory, and then forgets what is worth the least.
// Keys are compared whole, so it never mistakes one position for another.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "support/state_store.hpp"

namespace winnable {

// `Words` is the length of a key, where that is known at compile time.
template <typename Value, std::size_t Words = std::dynamic_extent>
class ForgetfulTable {
 public:
  using Key = std::span<const std::uint64_t, Words>;

  // A table for several threads is split into parts, each with a lock. It grows only while that
  // leaves `bytes_to_leave` of the memory free.
  ForgetfulTable(Budget& budget, int threads, std::size_t words = Words,
                 std::size_t bytes_to_leave = 0)
      : words_(words), bytes_to_leave_(bytes_to_leave), is_shared_(threads > 1) {
    const std::size_t parts = is_shared_ ? kSharedParts : 1;
    for (std::size_t part = 0; part < parts; ++part) {
      parts_.push_back(
          std::make_unique<Part>(budget, is_shared_ ? kWindow : kFirstSlots, stride()));
    }
  }

  // The key's value, which is all zero bytes if the key is not known. Where only a part of a large
  // value is wanted, `select(value)` spares the copy of the rest.
  template <typename Select = std::identity>
  auto find(Key key, Select select = {}) const {
    static constexpr Value kUnknown{};
    const std::uint64_t hash = hash_of(key);
    Part& part = part_for(hash);
    const Lock lock(part, is_shared_);
    if (lock.has_failed()) return select(kUnknown);
    std::uint64_t* slot = slot_for(part.words, part.slots, key, hash);
    return select(has_key(slot, key) ? entry_in(slot).value : kUnknown);
  }

  // Starts to load what a look-up of the key will read. A shared table skips this, since another
  // thread may be moving the part in memory.
  void prefetch_slot(Key key) const {
    if (is_shared_) return;
    const Part& part = *parts_.front();
    prefetch(&part.words[first_slot(hash_of(key), part.slots) * stride()]);
  }

  // Calls `change(value)` on the key's value. `nodes` is roughly what it would take to find that
  // value again. `budget` is the calling thread's, and is polled while the table grows.
  template <typename Change>
  void update(Key key, std::uint64_t nodes, Budget& budget, Change change) {
    const std::uint64_t hash = hash_of(key);
    Part& part = part_for(hash);
    const Lock lock(part, is_shared_);
    if (lock.has_failed()) return;
    if (part.may_grow && 2 * part.used > part.slots) grow(part, budget);
    std::uint64_t* slot = slot_for(part.words, part.slots, key, hash);
    Entry& entry = entry_in(slot);
    if (is_empty(slot)) ++part.used;
    if (!has_key(slot, key)) {
      std::ranges::copy(key, slot);
      entry = {};
    }
    change(entry.value);
    entry.worth = std::max<std::uint8_t>(entry.worth, std::bit_width(nodes | 1));
  }

  void set(Key key, std::uint64_t nodes, Budget& budget, Value value) {
    update(key, nodes, budget, [&](Value& stored) { stored = value; });
  }

 private:
  // A slot is a key and then an entry.
  struct Entry {
    Value value;
    std::uint8_t worth;  // the logarithm of its nodes, or 0 in an empty slot
  };
  static constexpr std::size_t kWordsPerEntry = (sizeof(Entry) + 7) / 8;
  // A key lies in one of this many slots, starting with the one that its hash names.
  static constexpr std::size_t kWindow = 16;
  static constexpr std::size_t kFirstSlots = 256, kSharedParts = 64;

  struct alignas(64) Part {
    Part(Budget& budget, std::size_t slots, std::size_t stride)
        : words(budget, slots * stride), slots(slots) {}

    Array<std::uint64_t> words;
    std::size_t slots;  // a power of two
    std::size_t used = 0;
    bool may_grow = true;
    std::atomic_flag is_locked;
  };

  // No thread ever waits for a part. If another has it, the table acts as if it had forgotten.
  class Lock {
   public:
    Lock(Part& part, bool is_needed)
        : has_failed_(is_needed && part.is_locked.test_and_set(std::memory_order_acquire)),
          flag_(is_needed && !has_failed_ ? &part.is_locked : nullptr) {}
    Lock(const Lock&) = delete;
    ~Lock() {
      if (flag_) flag_->clear(std::memory_order_release);
    }

    bool has_failed() const { return has_failed_; }

   private:
    const bool has_failed_;
    std::atomic_flag* const flag_;
  };

  std::size_t words() const { return Words == std::dynamic_extent ? words_ : Words; }
  std::size_t stride() const { return words() + kWordsPerEntry; }

  static std::uint64_t hash_of(Key key) {
    std::uint64_t hash = 0;
    for (std::uint64_t word : key) {
      hash = (hash ^ word ^ word >> 29) * kHashMultiplier;
      hash ^= hash >> 32;
    }
    return hash;
  }
  // The low bits of a hash choose the part, and the high ones the slot.
  Part& part_for(std::uint64_t hash) const { return *parts_[hash & (parts_.size() - 1)]; }
  static std::size_t first_slot(std::uint64_t hash, std::size_t slots) {
    return hash >> (std::countl_zero(std::uint64_t{slots}) + 1);
  }

  // Those words of a slot are never read as anything else.
  static_assert(alignof(Entry) <= alignof(std::uint64_t));
  Entry& entry_in(std::uint64_t* slot) const { return *reinterpret_cast<Entry*>(slot + words()); }
  std::uint8_t worth_of(std::uint64_t* slot) const { return entry_in(slot).worth; }
  bool is_empty(std::uint64_t* slot) const { return worth_of(slot) == 0; }
  // An empty slot has the key of all zeros, with the value that an unknown key has anyway.
  bool has_key(const std::uint64_t* slot, Key key) const {
    for (std::size_t word = 0; word < words(); ++word) {
      if (slot[word] != key[word]) return false;
    }
    return true;
  }

  // The key's slot, or else the one that it would take: an empty one, or the one worth the least.
  std::uint64_t* slot_for(const Array<std::uint64_t>& array, std::size_t slots, Key key,
                          std::uint64_t hash) const {
    const std::size_t first = first_slot(hash, slots);
    const auto slot_at = [&](std::size_t step) {
      return &array[((first + step) & (slots - 1)) * stride()];
    };
    for (std::size_t step = 0; step < kWindow; ++step) {
      if (has_key(slot_at(step), key) || is_empty(slot_at(step))) return slot_at(step);
    }
    std::uint64_t* cheapest = slot_at(0);
    for (std::size_t step = 1; step < kWindow; ++step) {
      if (worth_of(slot_at(step)) < worth_of(cheapest)) cheapest = slot_at(step);
    }
    return cheapest;
  }

  void grow(Part& part, Budget& budget) {
    constexpr std::size_t kSlotsBetweenPolls = 1 << 17;
    // A small table grows faster, since there the copying costs more than the memory.
    const bool is_small = part.slots * parts_.size() < kSlotsBetweenPolls;
    const std::size_t bytes = part.words.size() * sizeof(std::uint64_t);
    const std::size_t slots = part.slots * (is_small && 8 * bytes < budget.bytes_left() ? 4 : 2);
    // Others may give memory back, so this is asked again at the next update.
    const std::size_t more_bytes = slots * stride() * sizeof(std::uint64_t) - bytes;
    if (bytes_to_leave_ > 0 && more_bytes + bytes_to_leave_ > budget.bytes_left()) return;
    std::optional<Array<std::uint64_t>> larger;
    part.may_grow = fits_in_memory([&] { larger.emplace(part.words.budget(), slots * stride()); });
    if (!part.may_grow) return;
    for (std::size_t index = 0; index < part.slots; ++index) {
      if ((index + 1) % kSlotsBetweenPolls == 0) budget.poll();
      std::uint64_t* slot = &part.words[index * stride()];
      if (is_empty(slot)) continue;
      const Key key(slot, words());
      std::memcpy(slot_for(*larger, slots, key, hash_of(key)), slot, stride() * sizeof *slot);
    }
    part.words.swap(*larger);
    part.slots = slots;
  }

  std::size_t words_, bytes_to_leave_;
  bool is_shared_;
  std::vector<std::unique_ptr<Part>> parts_;
};

}  // namespace winnable
