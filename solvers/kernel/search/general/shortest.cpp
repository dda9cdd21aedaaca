#include "search/general/shortest.hpp"

#include <atomic>
#include <vector>

#include "search/general/position_store.hpp"
#include "search/general/shortest_reductions.hpp"
#include "search/iterative_deepening.hpp"
#include "support/race.hpp"

namespace winnable::general {
namespace {

template <typename Visit>
void for_each_successor(const Position& position, Reductions reductions, Visit visit) {
  for (const CompoundMove& move : moves_to_try(position, reductions)) {
    Position successor = position;
    move.play(successor);
    visit(successor, move);
  }
}

constexpr Reductions kWithoutSafeMoves{.switched_off = kAllSafeMoves};
constexpr int kUnweighted = 100;  // the `greed` of true A*

Reductions reductions_for(const Position& position) {
  return position.has(kOrdinaryTraits) ? Reductions{} : kWithoutSafeMoves;
}

// A state is opened again whenever a shorter line reaches it. So until a shortest win is found, one
// of its states is open with the right length, and the lowest cost that is open is a lower bound.
// That holds only if the heuristic is not weighted. With any weight, a search that runs out of
// states has shown that no line is shorter than the known one.
class AStar {
 public:
  AStar(const Position& start, int known_length, int greed, Budget& budget)
      : start_(start),
        known_length_(known_length),
        greed_(greed),
        budget_(budget),
        store_(start, /*ignore_column_order=*/true, budget),
        entries_(budget, 256) {}

  void run(Shortening& found) {
    found.lower_bound = std::min(moves_needed(start_), known_length_);
    if (const auto start = reach(start_, kFirstState, 0)) open(*start);
    Position position = start_;
    for (; lowest_cost_ < newest_.size(); ++lowest_cost_) {
      while (const std::optional<Entry> entry = take_cheapest()) {
        if (greed_ == kUnweighted) {
          found.lower_bound = std::max<int>(found.lower_bound, lowest_cost_);
        }
        const bool uses_threads = budget_.threads() > 1 && budget_.nodes() >= kNodesBeforeThreads;
        const std::optional<StateId> won =
            uses_threads ? expand_batch(*entry)
                         : expand(*entry, position, budget_, [&](const Reached& to) { open(to); });
        if (won) {
          found.line = line_to(*won);
          return;
        }
      }
    }
    found.lower_bound = known_length_;
  }

 private:
  // The open states are in a list for each cost. Unlike in a Frontier, one may stand in several.
  using EntryId = std::uint32_t;
  static constexpr EntryId kNoEntry = 0;
  struct Entry {
    StateId id;
    EntryId next;
    int length;  // of the line by which the state was reached
  };

  // A position from which a line might be shorter than the known one.
  struct Reached {
    Position::Key words;
    std::uint32_t hash;
    StateId predecessor;
    int length, moves_needed;
  };

  static constexpr std::uint64_t kNodesBeforeThreads = 20'000;
  static constexpr std::size_t kLargestBatch = 2048, kFewestEntriesPerThread = 64;

  int shortest_length_to(StateId id) const { return static_cast<int>(store_.note(id)); }
  PositionStore::Key key_in(const Position::Key& words) const {
    return std::span(words).first(start_.key_words());
  }

  std::optional<Entry> take_cheapest() {
    while (newest_[lowest_cost_] != kNoEntry) {
      const Entry entry = entries_[newest_[lowest_cost_]];
      newest_[lowest_cost_] = entry.next;
      const bool has_shorter_line = shortest_length_to(entry.id) < entry.length;
      if (!has_shorter_line) return entry;
    }
    return std::nullopt;
  }

  std::optional<Reached> reach(const Position& position, StateId predecessor, int length) const {
    const int needed = moves_needed(position);
    if (length + needed >= known_length_) return std::nullopt;
    const Position::Key words = store_.words_of(position);
    return Reached{words, store_.hash(key_in(words)), predecessor, length, needed};
  }

  // Returns the state if it is won, and else visits its successors. It overwrites `position`.
  template <typename Visit>
  std::optional<StateId> expand(Entry entry, Position& position, Budget& budget,
                                Visit visit) const {
    position.load(store_.key(entry.id));
    if (position.won()) return entry.id;
    budget.spend_node();
    const auto step = [&](const Position& successor, const CompoundMove& move) {
      const int length = entry.length + move.draws + 1;
      if (const auto reached = reach(successor, entry.id, length)) visit(*reached);
    };
    for_each_successor(position, reductions_for(position), step);
    return std::nullopt;
  }

  // Threads expand many states of the lowest cost, and only read the store. What they find new is
  // opened afterwards. A* may take such states in any order, so its bound holds as before.
  std::optional<StateId> expand_batch(Entry first) {
    std::vector<Entry> batch{first};
    while (batch.size() < kLargestBatch) {
      const std::optional<Entry> entry = take_cheapest();
      if (!entry) break;
      batch.push_back(*entry);
    }
    const int threads =
        std::clamp<int>(batch.size() / kFewestEntriesPerThread, 1, budget_.threads());
    std::vector<std::vector<Reached>> news(threads);
    std::atomic<std::size_t> next = 0;
    const auto won = race(threads, budget_, [&](int thread, Budget& own) {
      Position position = start_;
      std::vector<Reached> own_news;
      std::optional<StateId> won;
      for (std::size_t index = next++; index < batch.size() && !won; index = next++) {
        won = expand(batch[index], position, own, [&](const Reached& reached) {
          if (is_new_or_shorter(reached)) own_news.push_back(reached);
        });
        own.require_room(threads * own_news.size() * sizeof(Reached));
      }
      news[thread] = std::move(own_news);
      return won;
    });
    if (won) return won;
    for (const std::vector<Reached>& of_thread : news) {
      for (const Reached& reached : of_thread) open(reached);
    }
    return std::nullopt;
  }

  bool is_new_or_shorter(const Reached& reached) const {
    const std::optional<StateId> id = store_.find(key_in(reached.words), reached.hash);
    return !id || reached.length < shortest_length_to(*id);
  }

  void open(const Reached& reached) {
    const auto& [words, hash, predecessor, length, needed] = reached;
    const auto [id, is_new] = store_.find_or_add(key_in(words), hash, predecessor);
    if (!is_new && shortest_length_to(id) <= length) return;
    store_.set_predecessor(id, predecessor);
    store_.set_note(id, length);

    const auto cost = static_cast<std::size_t>(length + needed * greed_ / kUnweighted);
    if (cost >= newest_.size()) newest_.resize(cost + 1, kNoEntry);
    ++last_entry_;
    if (last_entry_ == entries_.size()) entries_.grow();
    entries_[last_entry_] = {.id = id, .next = newest_[cost], .length = length};
    newest_[cost] = last_entry_;
    lowest_cost_ = std::min(lowest_cost_, cost);
  }

  Line line_to(StateId last) const {
    Position position = start_;
    return store_.retrace(position, last, [](const Position& current, auto visit) {
      // Which safe card is forced depends on the order of the columns, so all of them are tried.
      for_each_successor(current, kWithoutSafeMoves, visit);
    });
  }

  Position start_;
  int known_length_;
  int greed_;
  Budget& budget_;
  PositionStore store_;
  Array<Entry> entries_;
  std::vector<EntryId> newest_;  // the head of each cost's list
  EntryId last_entry_ = kNoEntry;
  std::size_t lowest_cost_ = 0;
};

// The same moves and the same heuristic, as IterativeDeepening asks for them.
struct RealPiles {
  using State = Position;
  using Step = CompoundMove;

  const Position& start;

  std::size_t key_words() const { return start.key_words(); }
  Position::Key key(const Position& position) const {
    return position.key(/*ignore_column_order=*/true);
  }
  bool is_won(const Position& position) const { return position.won(); }
  int moves_needed(const Position& position) const { return general::moves_needed(position); }

  template <typename Visit>
  void for_each_step(const Position& position, Visit visit) const {
    for_each_successor(position, reductions_for(position),
                       [&](const Position& successor, const CompoundMove& move) {
                         visit(successor, move, move.draws + 1);
                       });
  }
};

void deepen(const Position& start, int known_length, Budget& budget, Shortening& found) {
  RealPiles game{start};
  const auto moves = IterativeDeepening(game, budget).run(start, known_length, found.lower_bound);
  if (!moves) return;
  Position position = start;
  Line& line = found.line.emplace();
  for (const CompoundMove& move : *moves) move.play(position, &line);
}

}  // namespace

void shorten(const Position& start, int known_length, int greed, Budget& budget,
             Shortening& found) {
  try {
    AStar(start, known_length, greed, budget).run(found);
  } catch (Stop stop) {
    if (stop != Stop::kMemory || greed != kUnweighted) throw;
    deepen(start, known_length, budget, found);
  }
}

}  // namespace winnable::general
