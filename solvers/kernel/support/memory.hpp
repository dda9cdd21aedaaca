// Arrays that count against the memory budget.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

#include "support/budget.hpp"

namespace winnable {

// Zeroed bytes, aligned to a cache line. Throws Stop::kMemory if the budget or the system refuses.
class Block {
 public:
  Block(Budget& budget, std::size_t bytes);
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block();

  void* data() const { return data_; }
  Budget& budget() const { return budget_; }

  void swap(Block& other) {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
  }

 private:
  Budget& budget_;
  std::size_t bytes_;
  void* data_;
};

// Items that start as all zero bytes, in a Block.
template <typename T>
class Array {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Array(Budget& budget, std::size_t size) : block_(budget, size * sizeof(T)), size_(size) {}

  std::size_t size() const { return size_; }
  Budget& budget() const { return block_.budget(); }
  T* begin() const { return static_cast<T*>(block_.data()); }
  T* end() const { return begin() + size_; }
  T& operator[](std::size_t index) const { return begin()[index]; }

  void swap(Array& other) {
    block_.swap(other.block_);
    std::swap(size_, other.size_);
  }

  // Doubles the size, and keeps the contents. A large copy takes long enough to need polls.
  void grow() {
    constexpr std::size_t kItemsBetweenPolls = 1 << 18;
    Array larger(budget(), 2 * size_);
    for (std::size_t done = 0; done < size_; done += kItemsBetweenPolls) {
      std::memcpy(larger.begin() + done, begin() + done,
                  std::min(kItemsBetweenPolls, size_ - done) * sizeof(T));
      budget().poll();
    }
    swap(larger);
  }

 private:
  Block block_;
  std::size_t size_;
};

// An Array that grows as items are added.
template <typename T>
class List {
 public:
  explicit List(Budget& budget) : items_(budget, kFirstCapacity) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() const { return items_.begin(); }
  T* end() const { return begin() + size_; }
  T& operator[](std::size_t index) const { return items_[index]; }
  T& back() const { return items_[size_ - 1]; }

  // The item must not be one of this list's own.
  void push_back(const T& item) {
    if (size_ == items_.size()) items_.grow();
    items_[size_++] = item;
  }
  // New items have no particular value.
  void resize(std::size_t size) {
    while (items_.size() < size) items_.grow();
    size_ = size;
  }
  void clear() { size_ = 0; }
  void swap(List& other) {
    items_.swap(other.items_);
    std::swap(size_, other.size_);
  }

 private:
  static constexpr std::size_t kFirstCapacity = 32;

  Array<T> items_;
  std::size_t size_ = 0;
};

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace winnable
