#include "search/removal/shape_graph.hpp"

#include "support/word_map.hpp"

namespace winnable::removal {
namespace {

constexpr std::size_t kMostShapes = 1 << 15;  // TriPeaks has 22,932

std::shared_ptr<const ShapeGraph> build(const Places& places) {
  Budget unlimited(Limits{});  // a search costs the same whether or not it finds the graph built
  WordMap<std::uint16_t> numbers(unlimited);
  const auto graph = std::make_shared<ShapeGraph>();
  std::vector<PlaceSet> shapes{places.all()};
  for (std::uint16_t number = 0; number < shapes.size(); ++number) {
    for (std::uint8_t place : Each{places.exposed(shapes[number], places.all())}) {
      const PlaceSet left = shapes[number] & ~only(place);
      std::uint16_t& next = numbers[places.all() ^ left];  // unlike `left`, this key is never 0
      if (next == 0) {
        if (shapes.size() == kMostShapes) return nullptr;
        next = static_cast<std::uint16_t>(shapes.size());
        shapes.push_back(left);
      }
      graph->edges.push_back({number, next, place});
    }
  }
  graph->shapes = shapes.size();
  return graph;
}

}  // namespace

// To build a graph takes some twenty times as long as to sweep it, so the last one is kept.
std::shared_ptr<const ShapeGraph> ShapeGraph::of(const Places& places) {
  thread_local std::optional<std::vector<PlaceSet>> last_covers;
  thread_local std::shared_ptr<const ShapeGraph> last_graph;
  std::vector<PlaceSet> covers;
  for (int place : Each{places.all()}) covers.push_back(places.covers(place));
  if (covers != last_covers) {
    last_graph = build(places);
    last_covers = std::move(covers);
  }
  return last_graph;
}

}  // namespace winnable::removal
