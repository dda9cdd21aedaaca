#include "fair/network.hpp"

#include <algorithm>
#include <cmath>

#include "support/random.hpp"
#include "support/require.hpp"

namespace winnable::fair {
namespace {

// Below zero a unit keeps this slope, so that it can still learn.
constexpr float kLeak = 1.0f / 16;
constexpr float kRateOfTotals = 0.2f;  // beside that of the facts

template <std::size_t Size>
void rectify(std::array<float, Size>& sums) {
  for (float& sum : sums) sum = std::max(sum, kLeak * sum);
}

// In doubles, so that the rounded result is the same with every library.
float logistic(float sum) { return static_cast<float>(1 / (1 + std::exp(-double{sum}))); }

// A layer's weights are a row of biases, and then a row for each input.
template <std::size_t Size, std::size_t Inputs>
std::array<float, Size> weighted_sums(const float* weights,
                                      const std::array<float, Inputs>& inputs) {
  std::array<float, Size> sums;
  std::copy_n(weights, Size, sums.begin());
  for (float input : inputs) {
    weights += Size;
    for (std::size_t unit = 0; unit < Size; ++unit) sums[unit] += input * weights[unit];
  }
  return sums;
}

// Takes each unit's step from its weights, and returns the steps of the units that feed the layer.
template <std::size_t Size, std::size_t Inputs>
std::array<float, Inputs> step_back(float* weights, const std::array<float, Inputs>& inputs,
                                    const std::array<float, Size>& steps) {
  std::array<float, Inputs> earlier_steps{};
  for (std::size_t unit = 0; unit < Size; ++unit) weights[unit] -= steps[unit];
  for (std::size_t input = 0; input < Inputs; ++input) {
    weights += Size;
    for (std::size_t unit = 0; unit < Size; ++unit) {
      earlier_steps[input] += weights[unit] * steps[unit];
      weights[unit] -= inputs[input] * steps[unit];
    }
    if (inputs[input] < 0) earlier_steps[input] *= kLeak;
  }
  return earlier_steps;
}

}  // namespace

Network::Network(std::uint64_t seed) : weights_(kFactsAt + kFeatures * kFirst) {
  // The rows of the facts start as zeros, so those that a game never has take no room on disk.
  constexpr float kSpread = 0.6f;
  Random random(seed);
  for (float& weight : std::span(weights_).first(kFirstAt + kFirst)) {
    weight = kSpread * (static_cast<float>(random.below(1000)) / 1000 - 0.5f);
  }
}

Network::Network(std::vector<float> weights) : weights_(std::move(weights)) {
  require(std::ssize(weights_) == kFactsAt + kFeatures * kFirst,
          "the weights are for other features");
}

Network::Activations Network::activate(Input input) const {
  std::array first = weighted_sums<kFirst>(&weights_[kFirstAt], input.totals);
  for (Feature feature : input.facts) {
    const float* row = &weights_[kFactsAt + feature * kFirst];
    // Unrolled, the sums stay in registers.
#pragma GCC unroll 32
    for (int unit = 0; unit < kFirst; ++unit) first[unit] += row[unit];
  }
  rectify(first);
  std::array second = weighted_sums<kSecond>(&weights_[kSecondAt], first);
  rectify(second);
  const auto [win, home] = weighted_sums<kOutputs>(&weights_[0], second);
  return {first, second, {logistic(win), logistic(home)}};
}

Prospect Network::estimate(Input input) const { return activate(input).estimate; }

void Network::learn(Input input, Prospect target, const Totals& usual, float rate) {
  const auto [first, second, estimate] = activate(input);
  const std::array last_steps{rate * (estimate.win - target.win),
                              rate * (estimate.home - target.home)};
  const std::array second_steps = step_back(&weights_[0], second, last_steps);
  const std::array first_steps = step_back(&weights_[kSecondAt], first, second_steps);
  float* biases = &weights_[kFirstAt];
  for (int unit = 0; unit < kFirst; ++unit) biases[unit] -= first_steps[unit];
  for (int total = 0; total < kTotals; ++total) {
    float* row = biases + (1 + total) * kFirst;
    const float excess = kRateOfTotals * (input.totals[total] - usual[total]);
    for (int unit = 0; unit < kFirst; ++unit) {
      row[unit] -= excess * first_steps[unit];
      biases[unit] += excess * first_steps[unit] * usual[total];
    }
  }
  for (Feature feature : input.facts) {
    float* row = &weights_[kFactsAt + feature * kFirst];
    for (int unit = 0; unit < kFirst; ++unit) row[unit] -= first_steps[unit];
  }
}

void Network::approach(const Network& other, float share) {
  for (std::size_t at = 0; at < weights_.size(); ++at) {
    weights_[at] += share * (other.weights_[at] - weights_[at]);
  }
}

}  // namespace winnable::fair
