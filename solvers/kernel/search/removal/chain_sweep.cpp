#include "search/removal/chain_sweep.hpp"

#include <algorithm>
#include <cstring>

#include "search/removal/shape_graph.hpp"
#include "support/memory.hpp"

namespace winnable::removal {
namespace {

// This many edges take about as long as one node of another search, and count as one.
constexpr std::size_t kEdgesPerNode = 256;

// For each rank, one more than the most cards that the stock can still have when the foundation
// takes that rank, or 0 if it never does. The entry kReached is for the shape itself.
using Stocks = std::array<std::uint8_t, 16>;
constexpr int kReached = 15;

// The compiler makes one instruction of this, for all sixteen bytes.
void raise_to(Stocks& stocks, const Stocks& others) {
  Stocks higher;
  for (std::size_t rank = 0; rank < higher.size(); ++rank) {
    higher[rank] = stocks[rank] > others[rank] ? stocks[rank] : others[rank];
  }
  std::memcpy(&stocks, &higher, sizeof stocks);
}

class Sweep {
 public:
  Sweep(const Position& start, const Places& places, const ShapeGraph& graph, Budget& budget)
      : start_(start),
        places_(places),
        edges_(graph.edges),
        budget_(budget),
        full_stock_(static_cast<int>(start.stock().size()) + 1),
        outlooks_(full_stock_ + 1),
        best_(budget, graph.shapes) {
    for (int stock = 1; stock <= full_stock_; ++stock) add_outlooks(stock);
  }

  std::optional<Line> run() {
    best_[0] = outlooks_[full_stock_][rank_index(start_.tops()[0] - 1)];
    for (std::size_t done = 0; done < edges_.size(); done += kEdgesPerNode) {
      budget_.spend_node();
      follow(edges_.subspan(done, std::min(kEdgesPerNode, edges_.size() - done)));
    }
    if (!best_[best_.size() - 1][kReached]) return std::nullopt;
    return winning_line();
  }

 private:
  using Edge = ShapeGraph::Edge;
  using Outlooks = std::array<Stocks, 16>;  // by the rank on the foundation

  // An outlook is what a shape gains when it is reached with this stock and some rank on the
  // foundation: the ranks that fit at once, and those that fit after more draws.
  void add_outlooks(int stock) {
    Stocks after_draws{};
    if (stock > 1) {
      after_draws = outlooks_[stock - 1][rank_index(start_.stock().last(stock - 1)[0])];
    }
    after_draws[kReached] = static_cast<std::uint8_t>(stock);
    for (int top = 0; top < start_.rules().ranks; ++top) {
      outlooks_[stock][top] = after_draws;
      for (Card card : Each{start_.rules().foundations[0].takes[kSuits * top + 1]}) {
        outlooks_[stock][top][rank_index(card)] = static_cast<std::uint8_t>(stock);
      }
    }
  }

  // There is no branch here: a card that the foundation never takes has an outlook of zeros.
  void follow(std::span<const Edge> edges) {
    Stocks* const best = best_.begin();
    const Outlooks* const outlooks = outlooks_.data();
    const Places& places = places_;
    for (const Edge edge : edges) {
      const int rank = rank_index(places.card(edge.place));
      raise_to(best[edge.to], outlooks[best[edge.from][rank]][rank]);
    }
  }

  // It goes back along the edges from which each shape got the entry that the line goes on with.
  Line winning_line() const {
    std::size_t shape = best_.size() - 1;
    int next_rank = kReached;
    int stock = best_[shape][next_rank];
    Line line;  // from its end
    for (auto edge = edges_.rbegin(); shape > 0; ++edge) {
      if (edge->to != shape) continue;
      const Card card = places_.card(edge->place);
      const int rank = rank_index(card), stock_before = best_[edge->from][rank];
      if (outlooks_[stock_before][rank][next_rank] != stock) continue;
      line.insert(line.end(), stock_before - stock, kDraw);
      line.push_back({places_.pile(edge->place), kFoundation, card});
      shape = edge->from;
      next_rank = rank;
      stock = stock_before;
    }
    line.insert(line.end(), full_stock_ - stock, kDraw);
    std::ranges::reverse(line);
    return line;
  }

  const Position& start_;
  const Places& places_;
  const std::span<const Edge> edges_;
  Budget& budget_;
  const int full_stock_;
  std::vector<Outlooks> outlooks_;  // by the stock, as Stocks counts it
  Array<Stocks> best_;              // by shape
};

}  // namespace

std::optional<Outcome> sweep_shapes(const Position& position, const Places& places,
                                    Budget& budget) {
  const std::shared_ptr<const ShapeGraph> graph = ShapeGraph::of(places);
  if (!graph) return std::nullopt;
  std::optional<Line> win = Sweep(position, places, *graph, budget).run();
  const bool is_shortest = win.has_value();
  return Outcome{std::move(win), "search", is_shortest};
}

}  // namespace winnable::removal
