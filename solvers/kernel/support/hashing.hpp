// The constants from which the kernel's tables make their hashes.
#pragma once

#include <cstdint>

namespace winnable {

// 2^64 divided by the golden ratio. The high bits of a product with it are well mixed.
constexpr std::uint64_t kHashMultiplier = 0x9E3779B97F4A7C15;

// Another odd number with well mixed bits, for a second round.
constexpr std::uint64_t kSecondHashMultiplier = 0xD6E8FEB86659FD93;

}  // namespace winnable
