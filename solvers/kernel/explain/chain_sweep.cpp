#include "explain/chain_sweep.hpp"

#include <algorithm>
#include <ranges>

#include "explain/leftovers.hpp"
#include "search/removal/chains.hpp"
#include "search/removal/places.hpp"
#include "support/word_map.hpp"

namespace winnable::explain {
namespace {

using removal::PlaceSet;

class ChainSweep {
 public:
  ChainSweep(const Position& start, Budget& budget)
      : start_(start), places_(start), budget_(budget), ranks_met_(budget) {}

  Sweep run() {
    visit(places_.all(), start_.tops()[0] - 1);
    for (Card drawn : start_.stock()) {
      for (std::size_t index = 0, known = shapes_.size(); index < known; ++index) {
        visit(shapes_[index], drawn);
      }
      budget_.poll();
    }

    Sweep found;
    found.kept.resize(start_.columns());
    found.fewest_cards_to_clear = kCards;
    // The later shapes tend to be the smaller, which keeps the list short.
    for (PlaceSet shape : shapes_ | std::views::reverse) {
      CardSet cards = 0;
      for (int place : Each{shape}) cards |= only(places_.card(place));
      add_leftovers(found.leftovers, cards);
      found.fewest_cards_to_clear = std::min(found.fewest_cards_to_clear, count(cards));
    }
    return found;
  }

 private:
  void visit(PlaceSet shape, Card top) {
    constexpr PlaceSet kNoKeyIsZero = PlaceSet{1} << kCards;
    const auto rank = static_cast<std::uint16_t>(1 << removal::rank_index(top));
    std::uint16_t& ranks = ranks_met_[shape | kNoKeyIsZero];
    if (ranks & rank) return;
    if (!ranks) {
      budget_.spend_node();
      shapes_.push_back(shape);
    }
    ranks |= rank;
    const CardSet fitting = start_.rules().foundations[0].takes[top + 1];
    for (int place : Each{places_.exposed(shape, shape)}) {
      const Card card = places_.card(place);
      if (fitting & only(card)) visit(shape & ~only(place), card);
    }
  }

  const Position& start_;
  const removal::Places places_;
  Budget& budget_;
  WordMap<std::uint16_t> ranks_met_;  // for each shape, a bit for each rank on the foundation
  std::vector<PlaceSet> shapes_;
};

}  // namespace

bool can_sweep_chains(const Position& position) {
  return position.has(kChainTraits | kOnePack) && removal::can_pack_chains(position);
}

Sweep sweep_chains(const Position& start, Budget& budget) {
  return ChainSweep(start, budget).run();
}

}  // namespace winnable::explain
