// A transposition table that never forgets: the states that a search has met, each once, with the
// predecessor from which it was reached. Keys are compared whole, so two states are never mistaken
// for each other, which could turn a win into a loss.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "support/hashing.hpp"
#include "support/memory.hpp"

namespace winnable {

// States are numbered in the order in which they are added.
using StateId = std::uint32_t;
constexpr StateId kFirstState = 0;  // it is its own predecessor

// Each state has a record: one word with its note in the high half and its predecessor in the low
// half, and then its key. An index with linear probing finds the record of a key. `Words` is the
// length of a key, where that is known at compile time.
template <std::size_t Words = std::dynamic_extent>
class StateStore {
 public:
  using Key = std::span<const std::uint64_t, Words>;

  explicit StateStore(Budget& budget, std::size_t words = Words)
      : words_(words), index_(budget, kFirstChunk) {}

  std::size_t size() const { return size_; }
  Key key(StateId id) const { return Key(record(id) + 1, words()); }

  StateId predecessor(StateId id) const { return static_cast<StateId>(*record(id)); }
  void set_predecessor(StateId id, StateId predecessor) {
    *record(id) = (std::uint64_t{note(id)} << 32) | predecessor;
  }

  // A spare number in each record, for the search's own use.
  std::uint32_t note(StateId id) const { return static_cast<std::uint32_t>(*record(id) >> 32); }
  void set_note(StateId id, std::uint32_t note) {
    *record(id) = (std::uint64_t{note} << 32) | predecessor(id);
  }

  static std::uint32_t hash(Key key) {
    std::uint64_t mixed = 0;
    for (std::uint64_t word : key) {
      mixed = (mixed ^ word) * kHashMultiplier;
      mixed ^= mixed >> 29;
    }
    return static_cast<std::uint32_t>((mixed * kSecondHashMultiplier) >> 32);
  }

  // Starts to load the part of the index that a look-up with this hash will read.
  void prefetch_slot(std::uint32_t hash) const {
    prefetch(&index_[first_slot(hash, index_.size())]);
  }

  std::optional<StateId> find(Key key, std::uint32_t hash) const {
    const Slot slot = index_[slot_for(hash, equal_to(key))];
    return slot.is_empty() ? std::nullopt : std::optional(slot.id_plus_one - 1);
  }

  // Calls `visit(id)` for the states that were added with this hash, until it returns true.
  template <typename Visit>
  bool any_with_hash(std::uint32_t hash, Visit visit) const {
    std::size_t slot = first_slot(hash, index_.size());
    for (; !index_[slot].is_empty(); slot = next_slot(slot, index_.size())) {
      if (index_[slot].hash == hash && visit(index_[slot].id_plus_one - 1)) return true;
    }
    return false;
  }

  // Starts to load the record that such a look-up will compare first, if there is one.
  void prefetch_record(std::uint32_t hash) const {
    std::size_t slot = first_slot(hash, index_.size());
    for (; !index_[slot].is_empty(); slot = next_slot(slot, index_.size())) {
      if (index_[slot].hash != hash) continue;
      const std::uint64_t* found = record(index_[slot].id_plus_one - 1);
      prefetch(found);
      prefetch(found + words());  // it may end in the next cache line
      return;
    }
  }

  // Returns the id of the new state, or nullopt if the key was known.
  std::optional<StateId> add(Key key, std::uint32_t hash, StateId predecessor) {
    const auto [id, is_new] = find_or_add(key, hash, predecessor);
    return is_new ? std::optional(id) : std::nullopt;
  }

  // Returns the state's id, and whether it is new.
  std::pair<StateId, bool> find_or_add(Key key, std::uint32_t hash, StateId predecessor) {
    return find_or_add(key, hash, predecessor, equal_to(key));
  }

  // The same, where keys that differ may count as one. Such keys must have the same hash.
  template <typename IsSame>
  std::pair<StateId, bool> find_or_add(Key key, std::uint32_t hash, StateId predecessor,
                                       IsSame is_same) {
    const bool is_three_quarters_full = 4 * size_ > 3 * index_.size();
    if (is_three_quarters_full) grow_index();
    const std::size_t slot = slot_for(hash, is_same);
    if (!index_[slot].is_empty()) return {index_[slot].id_plus_one - 1, false};
    const auto id = static_cast<StateId>(size_);
    if (locate(id).chunk == chunks_.size()) add_chunk();
    *record(id) = predecessor;
    std::ranges::copy(key, record(id) + 1);
    index_[slot] = {hash, id + 1};
    ++size_;
    return {id, true};
  }

  // The states from the first one to `last`.
  std::vector<StateId> path_to(StateId last) const {
    std::vector<StateId> path{last};
    while (path.back() != kFirstState) path.push_back(predecessor(path.back()));
    std::ranges::reverse(path);
    return path;
  }

 private:
  struct Slot {
    std::uint32_t hash;
    std::uint32_t id_plus_one;  // so that zeroed memory is empty slots

    bool is_empty() const { return id_plus_one == 0; }
  };
  struct Location {
    std::size_t chunk, offset;
  };

  // Records never move. Their chunks double in size up to a limit, so that an easy deal touches
  // little memory and a hard one can use nearly all that it is allowed.
  static constexpr int kFirstChunkBits = 8, kLargestChunkBits = 19;
  static constexpr std::size_t kFirstChunk = std::size_t{1} << kFirstChunkBits;
  static constexpr std::size_t kLargestChunk = std::size_t{1} << kLargestChunkBits;
  static constexpr std::size_t kSmallerChunks = kLargestChunkBits - kFirstChunkBits;
  static constexpr std::size_t kMostStates = std::size_t{1} << 31;

  static Location locate(StateId id) {
    // Counted from kFirstChunk, each of the smaller chunks starts at a power of two.
    const std::size_t shifted = id + kFirstChunk;
    if (shifted >= kLargestChunk) {
      return {.chunk = kSmallerChunks + shifted / kLargestChunk - 1,
              .offset = shifted % kLargestChunk};
    }
    return {.chunk = std::bit_width(shifted) - kFirstChunkBits - std::size_t{1},
            .offset = shifted - std::bit_floor(shifted)};
  }

  // The high bits of the hash choose the slot, so a larger index is filled nearly in order.
  static std::size_t first_slot(std::uint32_t hash, std::size_t slots) {
    return static_cast<std::size_t>((std::uint64_t{hash} * slots) >> 32);
  }
  // The number of slots is a power of two.
  static std::size_t next_slot(std::size_t slot, std::size_t slots) {
    return (slot + 1) & (slots - 1);
  }

  static auto equal_to(Key key) {
    return [key](Key known) { return std::ranges::equal(key, known); };
  }

  // The key's slot, or else the empty one where it belongs.
  template <typename IsSame>
  std::size_t slot_for(std::uint32_t hash, IsSame is_same) const {
    std::size_t slot = first_slot(hash, index_.size());
    for (; !index_[slot].is_empty(); slot = next_slot(slot, index_.size())) {
      const auto [known_hash, id_plus_one] = index_[slot];
      if (known_hash == hash && is_same(key(id_plus_one - 1))) break;
    }
    return slot;
  }

  std::size_t words() const { return Words == std::dynamic_extent ? words_ : Words; }

  std::uint64_t* record(StateId id) const {
    const auto [chunk, offset] = locate(id);
    return chunks_[chunk]->begin() + offset * (words() + 1);
  }

  void add_chunk() {
    if (size_ >= kMostStates) throw Stop::kMemory;
    const std::size_t records = std::min(size_ + kFirstChunk, kLargestChunk);
    const std::size_t words_needed = records * (words() + 1);
    chunks_.push_back(std::make_unique<Array<std::uint64_t>>(index_.budget(), words_needed));
  }

  // A small index grows faster, since there the copying costs more than the memory.
  void grow_index() {
    constexpr std::size_t kSlotsBetweenPolls = 1 << 17, kSmallIndex = 1 << 18;
    const std::size_t growth = index_.size() < kSmallIndex ? 4 : 2;
    Array<Slot> larger(index_.budget(), index_.size() * growth);
    for (std::size_t from = 0; from < index_.size(); ++from) {
      if (from % kSlotsBetweenPolls == 0) index_.budget().poll();
      if (index_[from].is_empty()) continue;
      std::size_t to = first_slot(index_[from].hash, larger.size());
      while (!larger[to].is_empty()) to = next_slot(to, larger.size());
      larger[to] = index_[from];
    }
    index_.swap(larger);
  }

  std::size_t words_;
  std::size_t size_ = 0;
  std::vector<std::unique_ptr<Array<std::uint64_t>>> chunks_;
  Array<Slot> index_;
};

}  // namespace winnable
