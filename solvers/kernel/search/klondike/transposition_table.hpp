// For each position, the continuations that are known to lose. An entry is written only when its
// search is finished, and the search meets no cycles. So an entry is a fact that holds on any path
// and for any thread, and forgetting one costs time and nothing else. Keys are compared whole.
#pragma once

#include <algorithm>
#include <bit>
#include <type_traits>

#include "search/klondike/continuations.hpp"
#include "support/hashing.hpp"
#include "support/memory.hpp"

namespace winnable::klondike {

// Reduction kFewerPasses, exact: what `lost` with more redeals left implies for `state`.
//
// Claim. A continuation that loses with more redeals left also loses with fewer. And if redealing
// first loses with more, then taking any card that a new pass shows loses with fewer.
//
// Needs. kDrawsCommute, kMovesAreUnconditional.
//
// Argument. Nothing forces a redeal, so a line that wins with fewer also wins with more. For the
// second part, the player with more can spend one to take that card, and then has the same cards,
// the same cursor and still no fewer redeals than the other.
//
// Example. In draw 1 with one redeal and no returns:
//
//   t1: <KS> <KC> <JD> <JH> QH | t2: | t3: | stock: KD QD KH | foundations: QC TD TH QS
//
// Only the red kings can move. Taking KD and then KH loses with the redeal in hand. Taking KH and
// then KD spends it to reach the same cards, so that is not searched: four nodes and not five.
inline Continuations lost_with_fewer_redeals(const Deal& deal, const State& state,
                                             Continuations lost) {
  return (lost & kAnyCursor) ? lost | deal.draw_table->shown(deal.in_order(state)) : lost;
}

class TranspositionTable {
 public:
  explicit TranspositionTable(Budget& budget) : buckets_(budget, kFirstBucketCount) {}

  void clear() {
    for (Bucket& bucket : buckets_) bucket.size = 0;
    entries_ = 0;
  }

  void prefetch_bucket(std::uint64_t key) const { prefetch(&bucket_of(key, buckets_)); }

  // A look-up takes no lock, which would cost each thread the other's cache lines. If a bucket
  // changes while it is read, nothing counts as known.
  Continuations known_to_lose(const Deal& deal, const State& state, std::uint64_t key) const {
    const Bucket& bucket = bucket_of(key, buckets_);
    const std::uint32_t version = read(bucket.version);
    Continuations lost = 0;
    for (unsigned index = 0, size = read(bucket.size); index < size; ++index) {
      const std::uint64_t full_key = read(bucket.keys[index]);
      if ((full_key & kKeyMask) != key) continue;
      const auto redeals = static_cast<int>(full_key >> kKeyBits);
      if (redeals == state.redeals) {
        lost |= read(bucket.lost[index]);
      } else if (redeals > state.redeals && deal.reductions.use(kFewerPasses)) {
        lost |= lost_with_fewer_redeals(deal, state, read(bucket.lost[index]));
      }
    }
    return version % 2 == 0 && read(bucket.version) == version ? lost : 0;
  }

  // `nodes` is what the proof took, and so what forgetting it may cost.
  void add_loss(const State& state, std::uint64_t key, Continuations lost, std::uint64_t nodes) {
    const auto worth = static_cast<std::uint8_t>(std::bit_width(nodes));
    const std::uint64_t full_key = key | (static_cast<std::uint64_t>(state.redeals) << kKeyBits);
    if (shared_) {
      // If another thread is writing to the bucket, this entry is forgotten at once.
      Bucket& bucket = bucket_of(key, buckets_);
      std::uint32_t version = read(bucket.version) & ~1u;
      if (!__atomic_compare_exchange_n(&bucket.version, &version, version + 1, false,
                                       __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
        return;
      }
      insert(full_key, lost, worth, buckets_);
      write(bucket.version, version + 2);
    } else if (insert(full_key, lost, worth, buckets_)) {
      ++entries_;
      if (entries_ == kLoadFactor * buckets_.size()) grow();
    }
  }

  // Lets several threads use the table. It cannot grow under them, so it does that beforehand.
  void share(std::size_t expected_entries) {
    shared_ = true;
    entries_ += expected_entries;
    while (entries_ > kLoadFactor * buckets_.size()) {
      if (!grow()) break;
    }
  }

 private:
  static constexpr std::size_t kLoadFactor = 2;  // entries to a bucket, at which the table grows
  static constexpr std::size_t kGrowthFactor = 4;
  static constexpr std::size_t kLeastGrowthFactor = 2;
  static constexpr std::size_t kFirstBucketCount = 64;
  static constexpr std::size_t kCacheLineBytes = 64;
  static constexpr unsigned kBucketSize = 4;  // as many as fit in a cache line
  static constexpr std::uint64_t kKeyMask = (std::uint64_t{1} << kKeyBits) - 1;

  struct alignas(kCacheLineBytes) Bucket {
    std::array<std::uint64_t, kBucketSize> keys;  // with the redeals above kKeyBits
    std::array<Continuations, kBucketSize> lost;
    std::array<std::uint8_t, kBucketSize> worth;
    std::uint8_t size;
    std::uint32_t version;  // odd while a thread is writing
  };

  // With the compiler's own atomics, since libc++ has std::atomic_ref only from version 19 on.
  template <typename T>
  static T read(const T& field) {
    return __atomic_load_n(&field, __ATOMIC_ACQUIRE);
  }
  template <typename T>
  static void write(T& field, std::type_identity_t<T> value) {
    __atomic_store_n(&field, value, __ATOMIC_RELEASE);
  }

  // The hash ignores the redeals, so that one probe finds the entries for any number of them.
  static Bucket& bucket_of(std::uint64_t key, const Array<Bucket>& buckets) {
    std::uint64_t hash = (key & kKeyMask) * kHashMultiplier;
    hash = (hash ^ (hash >> 32)) * kSecondHashMultiplier;
    // Scales the high half of the hash to the number of buckets, without a division.
    return buckets[((hash >> 32) * buckets.size()) >> 32];
  }

  // Returns whether the key is new. A full bucket forgets the entry that is worth least.
  static bool insert(std::uint64_t full_key, Continuations lost, std::uint8_t worth,
                     const Array<Bucket>& buckets) {
    Bucket& bucket = bucket_of(full_key, buckets);
    for (unsigned index = 0; index < bucket.size; ++index) {
      if (bucket.keys[index] == full_key) {
        write(bucket.lost[index], bucket.lost[index] | lost);
        bucket.worth[index] = std::max(bucket.worth[index], worth);
        return false;
      }
    }
    unsigned index = bucket.size;
    if (index < kBucketSize) {
      write(bucket.size, bucket.size + 1);
    } else {
      index = std::ranges::min_element(bucket.worth) - bucket.worth.begin();
    }
    write(bucket.keys[index], full_key);
    write(bucket.lost[index], lost);
    bucket.worth[index] = worth;
    return true;
  }

  // When there is no memory to grow into, the search goes on with the table that it has. Half of
  // the memory is always left for the tables of other games.
  bool grow() {
    constexpr std::size_t kBucketsBetweenPolls = 1 << 14;
    Budget& budget = buckets_.budget();
    const std::size_t size =
        std::min(kGrowthFactor * buckets_.size(), budget.bytes_left() / 2 / sizeof(Bucket));
    if (size < kLeastGrowthFactor * buckets_.size()) return false;
    return fits_in_memory([&] {
      Array<Bucket> larger(budget, size);
      for (std::size_t index = 0; index < buckets_.size(); ++index) {
        if (index % kBucketsBetweenPolls == 0) budget.poll();
        const Bucket& bucket = buckets_[index];
        for (unsigned entry = 0; entry < bucket.size; ++entry) {
          insert(bucket.keys[entry], bucket.lost[entry], bucket.worth[entry], larger);
        }
      }
      buckets_.swap(larger);
    });
  }

  Array<Bucket> buckets_;
  std::size_t entries_ = 0;
  bool shared_ = false;
};

}  // namespace winnable::klondike
