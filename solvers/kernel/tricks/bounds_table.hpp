// The table of bounds. It is Ginsberg's partition search: an entry holds for every position that
// has its key and agrees with it on who holds the relevant cards.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "support/hashing.hpp"
#include "support/memory.hpp"
#include "tricks/position.hpp"

namespace winnable::tricks {

// What the counting cards are worth, such that more bits are more points. A lane has a run of bits
// for each relative rank, with one bit for each true rank that the card can have or beat.
using Worth = std::uint64_t;

// What a position is looked up by.
template <std::size_t kKeyWords, std::size_t kOwnerBits>
struct Signature {
  std::array<std::uint64_t, kKeyWords> key{};  // compared whole
  std::array<Cards, kOwnerBits> owners{};      // a word for each bit of a card's seat
  Worth worth = 0;
};

// The points that each side is known to be sure of.
struct Gains {
  std::int16_t ours = 0, theirs = 0;
};

template <std::size_t kKeyWords, std::size_t kOwnerBits>
class BoundsTable {
 public:
  using Signature = tricks::Signature<kKeyWords, kOwnerBits>;

  explicit BoundsTable(Budget& budget)
      : buckets_(budget, kFirstBuckets), entries_(budget, 2 * kLargestBucket) {}

  void prefetch(const Signature& position) const {
    winnable::prefetch(&buckets_[home_of(position.key)]);
  }

  // A bound that answers whether we get `need`. The entries last used are the likeliest to.
  std::optional<Bound> find(const Signature& position, int need, int stake) {
    const Bucket& bucket = bucket_for(position.key);
    Entry* const first = entries_.begin() + bucket.first;
    Entry* const end = first + bucket.size;
    for (Entry* entry = end; entry-- != first;) {
      if (!entry->holds_for(position)) continue;
      const int low = entry->gains.ours, high = stake - entry->gains.theirs;
      if (low < need && need <= high) continue;
      const Bound bound{low >= need ? low : high, entry->relevant};
      std::swap(*entry, entry[(end - entry) / 2]);
      return bound;
    }
    return std::nullopt;
  }

  // The signature's worth must be that of the relevant cards alone.
  void store(const Signature& position, Cards relevant, Gains gains) {
    make_room();
    Bucket& bucket = bucket_for(position.key);
    if (bucket.size == 0) {
      bucket.key = position.key;
      ++buckets_used_;
    }
    Gains& known = entry_for(bucket, position, relevant).gains;
    known = {std::max(known.ours, gains.ours), std::max(known.theirs, gains.theirs)};
  }

 private:
  using Key = decltype(Signature::key);

  static constexpr std::size_t kFirstBuckets = 256;
  // A fuller bucket would cost more to read than it saves.
  static constexpr std::uint32_t kLargestBucket = 1024;

  struct Entry {
    Cards relevant;
    std::array<Cards, kOwnerBits> owners;
    Worth worth;
    Gains gains;

    bool holds_for(const Signature& position) const {
      Cards moved = 0;
      for (std::size_t bit = 0; bit < kOwnerBits; ++bit) {
        moved |= owners[bit] ^ position.owners[bit];
      }
      return ((moved & relevant) | (worth & ~position.worth)) == 0;
    }
  };

  // Its entries lie side by side, in room for the next power of two. It is free if it has none.
  struct Bucket {
    Key key;
    std::uint32_t first, size;
  };

  std::size_t home_of(const Key& key) const {
    std::uint64_t hash = 0;
    for (std::uint64_t word : key) hash = (std::rotl(hash, 29) ^ word) * kHashMultiplier;
    return hash >> (std::countl_zero(buckets_.size()) + 1);
  }

  Bucket& bucket_for(const Key& key) const {
    for (std::size_t index = home_of(key);; index = (index + 1) & (buckets_.size() - 1)) {
      Bucket& bucket = buckets_[index];
      std::uint64_t different = 0;
      for (std::size_t word = 0; word < kKeyWords; ++word) {
        different |= bucket.key[word] ^ key[word];
      }
      if (different == 0 || bucket.size == 0) return bucket;
    }
  }

  Entry& entry_for(Bucket& bucket, const Signature& position, Cards relevant) {
    Entry* first = entries_.begin() + bucket.first;
    for (Entry* entry = first; entry != first + bucket.size; ++entry) {
      if (entry->relevant == relevant && entry->worth == position.worth &&
          entry->holds_for(position)) {
        return *entry;
      }
    }
    if (bucket.size == kLargestBucket) {
      bucket.size -= kLargestBucket / 4;
      std::copy_n(first + kLargestBucket / 4, bucket.size, first);
    } else if ((bucket.size & (bucket.size - 1)) == 0) {
      first = std::copy_n(first, bucket.size, entries_.begin() + entries_used_) - bucket.size;
      bucket.first = static_cast<std::uint32_t>(entries_used_);
      entries_used_ += std::max(2 * bucket.size, 1U);
    }
    return first[bucket.size++] = Entry{relevant, position.owners, position.worth, {}};
  }

  // When the memory is used up, the table forgets everything, and the search goes on.
  void make_room() {
    const std::size_t bytes_left = entries_.budget().bytes_left();
    if (entries_used_ + kLargestBucket > entries_.size()) {
      const bool fits = 2 * entries_.size() * sizeof(Entry) <= bytes_left;
      if (!fits || 2 * entries_.size() > UINT32_MAX) return clear();
      entries_.grow();
    } else if (2 * buckets_used_ > buckets_.size()) {
      if (2 * buckets_.size() * sizeof(Bucket) > bytes_left) return clear();
      grow_buckets();
    }
  }

  void grow_buckets() {
    Array<Bucket> old(buckets_.budget(), 2 * buckets_.size());
    old.swap(buckets_);
    for (const Bucket& bucket : old) {
      if (bucket.size > 0) bucket_for(bucket.key) = bucket;
    }
  }

  void clear() {
    std::fill(buckets_.begin(), buckets_.end(), Bucket{});
    buckets_used_ = entries_used_ = 0;
  }

  Array<Bucket> buckets_;
  Array<Entry> entries_;
  std::size_t buckets_used_ = 0, entries_used_ = 0;
};

}  // namespace winnable::tricks
