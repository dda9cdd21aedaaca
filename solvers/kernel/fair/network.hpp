// The value function: a small neural network that estimates, from the features of a view, how the
// game will end. Its first layer adds up one row of weights for each feature, as in NNUE.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "fair/features.hpp"

namespace winnable::fair {

// How a game ends, or is expected to.
struct Prospect {
  float win = 0;
  float home = 0;  // the share of the cards

  // What the player plays for. The cards count too, so that a lost game is still played well.
  float utility() const { return (1 - kWeightOfHome) * win + kWeightOfHome * home; }
  static constexpr float kWeightOfHome = 0.4f;
};

// Features, wherever they are kept.
struct Input {
  const Totals& totals;
  std::span<const Feature> facts;
};

class Network {
 public:
  // One with small random weights, to start fitting from.
  explicit Network(std::uint64_t seed);
  // Throws std::invalid_argument unless there are as many weights as `weights()` returns.
  explicit Network(std::vector<float> weights);

  const std::vector<float>& weights() const { return weights_; }

  Prospect estimate(Input input) const;
  // One step of gradient descent on the cross-entropy of both estimates. It is taken as if the
  // totals were counted from their usual values, since their size would otherwise swamp it.
  void learn(Input input, Prospect target, const Totals& usual, float rate);
  // Moves each weight this share of the way to the other network's.
  void approach(const Network& other, float share);

 private:
  static constexpr int kFirst = 32, kSecond = 16, kOutputs = 2;
  // The weights are those of the last layer, of the second and of the first, each after its biases.
  // The first has the rows of the totals, and then those of the facts.
  static constexpr int kSecondAt = (1 + kSecond) * kOutputs;
  static constexpr int kFirstAt = kSecondAt + (1 + kFirst) * kSecond;

  static constexpr int kFactsAt = kFirstAt + (1 + kTotals) * kFirst;

  struct Activations {
    std::array<float, kFirst> first;
    std::array<float, kSecond> second;
    Prospect estimate;
  };
  Activations activate(Input input) const;

  std::vector<float> weights_;
};

}  // namespace winnable::fair
