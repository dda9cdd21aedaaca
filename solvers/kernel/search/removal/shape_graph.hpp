// All the shapes that some places can be left in, and which card turns one into another. It does
// not depend on the cards, so one graph serves every deal of a game.
#pragma once

#include <memory>
#include <vector>

#include "search/removal/places.hpp"

namespace winnable::removal {

// Shapes are numbered from the full one to the empty one, and those with more cards come first.
struct ShapeGraph {
  struct Edge {
    std::uint16_t from, to;
    std::uint8_t place;
  };

  // Returns null if the shapes are too many.
  static std::shared_ptr<const ShapeGraph> of(const Places& places);

  std::size_t shapes = 0;
  std::vector<Edge> edges;  // in the order of `from`
};

}  // namespace winnable::removal
