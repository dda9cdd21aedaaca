// Random numbers that are the same on every platform, which the standard library's shuffles and
// distributions are not. The generator is Steele, Lea and Flood's SplitMix64.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace winnable {

class Random {
 public:
  // Neighbouring seeds give unrelated numbers.
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }

  // The limit must be under 2^32.
  std::size_t below(std::size_t limit) { return ((next() >> 32) * limit) >> 32; }

  template <typename Item>
  void shuffle(std::span<Item> items) {
    for (std::size_t size = items.size(); size > 1; --size) {
      std::swap(items[size - 1], items[below(size)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace winnable
