#include "solve.hpp"

#include <algorithm>
#include <stdexcept>

#include "relaxation.hpp"
#include "search.hpp"
#include "steps.hpp"

namespace winnable::klondike {
namespace {

constexpr std::uint64_t kFirstRunNodes = 200;

Line play_out(Table table, const Steps& steps) {
  Line line;
  auto play = [&](Move move) {
    if (!table.is_legal(move)) throw std::logic_error("a planned move is illegal");
    table.play(move);
    line.push_back(move);
  };
  auto play_to_seat = [&](Pile from, Card card) {
    Pile to = 0;
    while (to < table.columns() && !table.is_legal({from, to, card})) ++to;
    play({from, to, card});
  };
  for (const auto [card, to_home] : steps) {
    Pile from = table.pile_of(card);
    if (from == kStock || from == kWaste) {
      from = kWaste;
      const std::size_t too_long = line.size() + 2 * table.talon().size() + 1;
      while ((table.waste().empty() || table.waste().back() != card) && line.size() < too_long) {
        play(table.stock().empty() ? kRedeal : kDraw);
      }
    }
    if (!to_home) {
      play_to_seat(from, card);
      continue;
    }
    if (from < table.columns() && table.column(from).back() != card) {
      play_to_seat(from, *(std::ranges::find(table.column(from), card) + 1));
    }
    play({from, kFoundation, card});
  }
  return line;
}

bool is_hopeless(const Deal& deal, int branches, Budget& budget) {
  const Takes takes = all_takes(deal, deal.start);
  return outlook(deal, deal.start, takes, branches, budget) == Outlook::kHopeless;
}

Outcome win(const Table& table, const Deal& deal, const Order& order) {
  return {play_out(table, save_draws(deal, plan_steps(deal, order))), "search"};
}

}  // namespace

bool relaxation_refutes(const Table& table, int branches) {
  Budget unlimited({});
  return Deal::suits(table) && is_hopeless(Deal(table, {}), branches, unlimited);
}

Outcome solve(const Table& table, Reductions reductions, Budget& budget) {
  Deal deal(table, reductions);
  if (deal.returns) {
    // Most deals are won at once without returns, and people like such a line better.
    deal.returns = false;
    LostTable lost(budget);
    Search search(deal, lost, budget);
    if (search.run(kFirstRunNodes) == Finding::kWon)
      return win(table, deal, search.winning_order());
    deal.returns = true;
  }

  // Fresh orders get a search out of a large lost region that an early choice led it into.
  LostTable lost(budget);
  Search search(deal, lost, budget);
  std::uint64_t nodes = kFirstRunNodes;
  for (std::uint64_t variation = 0;; ++variation, nodes += nodes / 2) {
    const Finding finding = search.run(nodes, variation);
    if (finding == Finding::kWon) return win(table, deal, search.winning_order());
    if (finding == Finding::kLost) return {{}, "search"};
    if (variation % 4 == 0 && reductions.use(kRelaxation) &&
        is_hopeless(deal, static_cast<int>(std::min<std::uint64_t>(2 * nodes, 1 << 24)), budget)) {
      return {{}, "relaxation"};
    }
  }
}

}  // namespace winnable::klondike
