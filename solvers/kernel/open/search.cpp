#include "search.hpp"

#include <stdexcept>

#include "../frontier.hpp"
#include "children.hpp"

namespace winnable::open {
namespace {

constexpr int kEveryArrangement = -1;

class Search {
 public:
  // Reduction kMergeTwins, win-only: of the positions that differ only in which twin carries which
  // load, the search keeps no more than 2 to the power `arrangement_bits`.
  Search(const Table& table, const Deal& deal, int arrangement_bits, Budget& budget)
      : table_(table),
        deal_(deal),
        arrangement_bits_(arrangement_bits),
        budget_(budget),
        store_(budget),
        arrangements_(budget, 256) {
    for (int index = 0; index < table.columns(); ++index) {
      int least = kRanks;
      for (Card card : table.column(index)) {
        if (rank_of(card) > least) blockers_ |= only(card);
        least = std::min(least, rank_of(card));
      }
    }
    prepare(deal_.start());
    store_children(0, deal_.start(), 0);
  }

  // Expands up to so many more states. Nothing means that the search is not finished.
  std::optional<Outcome> run(std::uint64_t states) {
    for (; !winner_ && states > 0; --states) {
      const auto id = frontier_.pop(leniency());
      if (!id) return Outcome{{}, "search"};
      budget_.spend_node();
      const Position parent = load(*id);
      Children(deal_, [&](const Position& child, const Trail*) { prepare(child); }).of(parent);
      store_children(*id, parent, frontier_.cost() - cost(parent));
    }
    if (winner_) return Outcome{line_to(*winner_), "search"};
    return {};
  }

 private:
  struct Child {
    Position position;
    Key key;
    std::uint32_t hash;
  };

  bool merges() const { return arrangement_bits_ != kEveryArrangement; }

  // Now and then a search for wins goes on from a worse state, in case all better ones are lost.
  double leniency() const {
    if (!merges() || budget_.nodes() % 5 != 0) return 0;
    return static_cast<double>(budget_.nodes() * 0x9E3779B97F4A7C15 >> 40) / (1 << 24);
  }

  Position settled(Position p) const {
    while (const CardSet forced = deal_.forced(p)) deal_.move(p, lowest(forced), kHome);
    return p;
  }

  Key key_of(Position p) const {
    if (!merges()) return p.key();
    const std::uint64_t sample =
        (p.second * 0x9E3779B97F4A7C15 >> 60) & ((1 << arrangement_bits_) - 1);
    const CardSet floor = p.floor();
    p.first |= p.second;
    p.second = floor;
    Key key = p.key();
    key[0] |= sample << 60;
    return key;
  }

  Position load(StateId id) const {
    Key key{store_.key(id)[0], store_.key(id)[1]};
    if (merges()) {
      key[0] = (key[0] << 4 >> 4) & ~arrangements_[id];
      key[1] |= arrangements_[id];
    }
    return deal_.unpack(key);
  }

  void prepare(const Position& child) {
    const Position p = settled(child);
    const Key key = key_of(p);
    const std::uint32_t hash = store_.hash(key);
    store_.expect(hash);
    children_.push_back({p, key, hash});
  }

  // `wandering` is a price on moves that take no dealt card from its column. It keeps lines short.
  void store_children(StateId parent_id, const Position& parent, int wandering) {
    for (const auto& [p, key, hash] : children_) {
      const auto id = store_.add(key, hash, parent_id);
      if (!id) continue;
      if (merges()) {
        if (*id == arrangements_.size()) arrangements_.grow();
        arrangements_[*id] = p.second & ~p.first;
      }
      if (p.home == deal_.pack()) winner_ = id;
      const bool progress = p.moved() & ~parent.moved() & ~deal_.reserve(parent);
      frontier_.push(*id, cost(p) + (progress ? wandering * 3 / 4 : wandering + 1));
    }
    children_.clear();
  }

  // A rough distance from the win. The weights were fitted on King Albert.
  int cost(const Position& p) const {
    const CardSet dealt = deal_.pack() & ~p.moved() & ~deal_.reserve(p);
    return 40 * count(deal_.pack() & ~p.home) + 4 * count(dealt) + 9 * count(dealt & blockers_) +
           16 * count(p.floor()) + 6 * count(p.floor() & up_to_rank(9));
  }

  Line line_to(StateId last) const {
    Table table = table_;
    Position p = deal_.start();
    Line line;
    auto play = [&](Step step) {
      line.push_back({table.pile_of(step.card), pile_for(step, table), step.card});
      table.play(line.back());
      deal_.move(p, step.card, step.to);
    };
    for (StateId id : store_.path_to(last)) {
      if (id != 0) std::ranges::for_each(steps_between(p, load(id)), play);
      while (const CardSet forced = deal_.forced(p)) play({lowest(forced), kHome});
    }
    return line;
  }

  std::vector<Step> steps_between(const Position& parent, const Position& child) const {
    std::vector<Step> steps;
    Children(deal_, [&](const Position& p, const Trail* trail) {
      if (!steps.empty() || settled(p).key() != child.key()) return;
      for (; trail; trail = trail->before) steps.insert(steps.begin(), trail->last);
    }).of(parent);
    if (steps.empty()) throw std::logic_error("no move joins two stored positions");
    return steps;
  }

  Pile pile_for(Step step, const Table& table) const {
    if (step.to == kHome) return kFoundation;
    if (step.to != kFloor) return table.pile_of(lowest(deal_.seats(step.to, only(step.card))));
    Pile space = 0;
    while (!table.column(space).empty()) ++space;
    return space;
  }

  const Table& table_;
  const Deal& deal_;
  int arrangement_bits_;
  Budget& budget_;
  StateStore<2> store_;
  Frontier<StateStore<2>> frontier_{store_};
  Array<CardSet> arrangements_;  // for each merged state, the cards on their second seat
  std::vector<Child> children_;
  std::optional<StateId> winner_;
  CardSet blockers_ = 0;  // dealt onto a lower card
};

}  // namespace

Outcome solve(const Table& table, Reductions reductions, Budget& budget) {
  const Deal deal(table, reductions);
  Search complete(table, deal, kEveryArrangement, budget);
  if (!table.rules().in_suit && reductions.use(kMergeTwins)) {
    // The first try does without returns, which seldom help and which people do not like.
    const Deal without_returns = deal.without_returns();
    std::uint64_t states = 200;
    for (int bits : {0, 2, 4}) {
      if (auto outcome = complete.run(states)) return *outcome;
      const std::uint64_t before = budget.nodes();
      Outcome merged =
          *Search(table, bits == 0 ? without_returns : deal, bits, budget).run(~std::uint64_t{0});
      if (merged.win) return merged;
      states = 4 * (budget.nodes() - before);
    }
  }
  return *complete.run(~std::uint64_t{0});
}

}  // namespace winnable::open
