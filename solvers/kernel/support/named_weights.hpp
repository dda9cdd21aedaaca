// A heuristic's weights by name, so that bench/fit_weights.py can try others without a rebuild.
#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace winnable {

// A frontier has a bucket for each cost, so costs must stay small.
constexpr int kLargestWeight = 255;

// All weights of a heuristic, in the order in which they are declared.
using WeightList = std::vector<std::pair<const char*, int>>;
// Values that take the place of some of them, for one search.
using WeightChanges = std::map<std::string, int>;

template <typename Weights>
struct WeightName {
  const char* name;
  int Weights::* member;
};

template <typename Weights>
WeightList list_weights(const Weights& weights, std::span<const WeightName<Weights>> names) {
  WeightList list;
  for (const auto& [name, member] : names) list.emplace_back(name, weights.*member);
  return list;
}

// Throws std::invalid_argument for an unknown name, or for a value that is out of range.
template <typename Weights>
Weights with_changes(Weights weights, std::span<const WeightName<Weights>> names,
                     const WeightChanges& changes) {
  for (const auto& [name, value] : changes) {
    const auto known = std::ranges::find(names, name, &WeightName<Weights>::name);
    if (known == names.end()) {
      throw std::invalid_argument("this search has no weight named '" + name + "'");
    }
    if (value < 0 || value > kLargestWeight) {
      throw std::invalid_argument("the weight '" + name + "' must be from 0 to " +
                                  std::to_string(kLargestWeight));
    }
    weights.*(known->member) = value;
  }
  return weights;
}

// Like `with_changes`, for changes that are meant for two searches. It applies those that have one
// of these names, and erases them from `changes`.
template <typename Weights>
Weights take_changes(const Weights& weights, std::span<const WeightName<Weights>> names,
                     WeightChanges& changes) {
  if (changes.empty()) return weights;
  WeightChanges taken;
  for (const auto& [name, member] : names) {
    if (auto change = changes.extract(name)) taken.insert(std::move(change));
  }
  return with_changes(weights, names, taken);
}

}  // namespace winnable
