#include "fair/counted_runs.hpp"

#include <bitset>
#include <map>
#include <set>
#include <vector>

#include "fair/columns.hpp"

namespace winnable::fair {
namespace {

constexpr Traits kNeeds =
    kSuitsLeaveWhole | kCardsMoveWhereTheyFit | kRunsAreBuilt | kNoCells | kNoReturns;

// The search gives up beyond this many counts. A position that allows so many is hardly ever stuck.
constexpr std::size_t kMostCounts = 20'000;

// A card that is face up at the start. Its index among them tells it from its copies.
struct Member {
  Card card;
  int column;
  int piece;                // counted from the top of the column
  bool is_base, has_child;  // the child is the member before it
};
using Members = std::bitset<2 * kCards>;

struct Counts {
  std::array<std::uint8_t, kMostColumns> bases_moved{};
  std::array<std::uint8_t, kRanks + 1> parked{};  // by rank

  auto operator<=>(const Counts&) const = default;
};

// What the counts say about all the positions that have them.
struct Table {
  std::array<std::vector<int>, kRanks + 1> uncovered;  // the members, by rank
  std::array<int, kRanks + 1> free_parents{};          // for the cards of each rank
  int spaces = 0;

  bool has_place_for(int rank) const { return free_parents[rank] > 0 || spaces > 0; }
};

class Search {
 public:
  Search(const Position& position, Budget& budget)
      : position_(position), rules_(position.rules()), budget_(budget) {
    for (int column = 0; column < position.columns(); ++column) {
      const Cards cards = position.column(column).subspan(position.face_down(column));
      bool has_child = false;
      for (std::size_t depth = cards.size(); depth-- > 0;) {
        const bool is_base = depth == 0 || !rules_.builds(cards[depth], cards[depth - 1]);
        members_.push_back({cards[depth], column, pieces_in_[column], is_base, has_child});
        if (is_base) ++pieces_in_[column];
        has_child = !is_base;
      }
    }
  }

  bool may_make_progress() {
    reach({}, {});
    while (!to_visit_.empty()) {
      budget_.spend_node();
      // Progress is nearest where most bases have moved.
      const Counts counts = to_visit_.extract(std::prev(to_visit_.end())).value();
      if (visit(counts) || loose_at_.size() > kMostCounts) return true;
    }
    return false;
  }

 private:
  void reach(const Counts& counts, Members loose) {
    const auto [entry, is_new] = loose_at_.try_emplace(counts);
    if (is_new || (loose & ~entry->second).any()) to_visit_.insert(counts);
    entry->second |= loose;
  }

  // Whether there may be progress from a position with these counts, at once.
  bool visit(const Counts& counts) {
    const Table table = table_for(counts);
    Members loose = loose_at_[counts], liftable;
    for (int rank = 1; rank <= rules_.ranks; ++rank) {
      for (int index : table.uncovered[rank]) {
        liftable[index] = may_be_lifted(index, table, loose, liftable);
        if (liftable[index] && table.has_place_for(rank) && !is_unmoved_base(index, counts)) {
          loose[index] = true;
        }
      }
    }
    loose_at_[counts] = loose;
    if (may_finish_a_suit(table, loose)) return true;

    for (int index = 0; index < std::ssize(members_); ++index) {
      const Member& member = members_[index];
      const int rank = rank_of(member.card);
      if (!liftable[index] || !table.has_place_for(rank)) continue;
      Counts next = counts;
      Members loose_after = loose;
      const bool is_base = is_unmoved_base(index, counts);
      if (is_base) {
        const bool is_lowest = ++next.bases_moved[member.column] == pieces_in_[member.column];
        if (is_lowest && position_.face_down(member.column) > 0) return true;
        loose_after[index] = true;
      }
      if (table.spaces > 0) reach(with_parked(next, rank, +1), loose_after);
      if (table.free_parents[rank] == 0) continue;
      if (is_base) {
        reach(next, loose_after);
      } else if (counts.parked[rank] > 0) {
        reach(with_parked(next, rank, -1), loose_after);
      }
    }
    return false;
  }

  static Counts with_parked(Counts counts, int rank, int change) {
    counts.parked[rank] = static_cast<std::uint8_t>(counts.parked[rank] + change);
    return counts;
  }

  bool is_unmoved_base(int index, const Counts& counts) const {
    const Member& member = members_[index];
    return member.is_base && member.piece >= counts.bases_moved[member.column];
  }

  Table table_for(const Counts& counts) const {
    Table table;
    for (int index = 0; index < std::ssize(members_); ++index) {
      const Member& member = members_[index];
      if (member.piece > counts.bases_moved[member.column]) continue;
      const int rank = rank_of(member.card);
      table.uncovered[rank].push_back(index);
      ++table.free_parents[rank - 1];
      if (!is_unmoved_base(index, counts)) --table.free_parents[rank];
    }
    for (int column = 0; column < position_.columns(); ++column) {
      if (counts.bases_moved[column] == pieces_in_[column]) ++table.spaces;
    }
    for (int rank = 1; rank <= rules_.ranks; ++rank) {
      table.free_parents[rank] += counts.parked[rank];
      table.spaces -= counts.parked[rank];
    }
    return table;
  }

  bool may_be_rid_of_child(int parent, Members loose) const {
    return !members_[parent].has_child || loose[parent - 1];
  }

  bool may_lie_on(int child, int parent, Members loose) const {
    const bool did_at_start = members_[parent].has_child && child == parent - 1;
    return did_at_start || (loose[child] && may_be_rid_of_child(parent, loose));
  }

  // `liftable` must be known for the rank below.
  bool may_be_lifted(int index, const Table& table, Members loose, Members liftable) const {
    const Card card = members_[index].card;
    const int below = rank_of(card) - 1;
    if (table.free_parents[below] > 0 && may_be_rid_of_child(index, loose)) return true;
    return std::ranges::any_of(table.uncovered[below], [&](int child) {
      return liftable[child] && rules_.carries(card, members_[child].card) &&
             may_lie_on(child, index, loose);
    });
  }

  bool may_finish_a_suit(const Table& table, Members loose) const {
    std::vector<int> heads = table.uncovered[1];  // of runs in suit that end in an ace
    for (int rank = 2; rank <= rules_.ranks; ++rank) {
      std::vector<int> parents = table.uncovered[rank];
      std::erase_if(parents, [&](int parent) {
        return std::ranges::none_of(heads, [&](int head) {
          return follows_in_suit(members_[head].card, members_[parent].card) &&
                 may_lie_on(head, parent, loose);
        });
      });
      heads = std::move(parents);
    }
    return !heads.empty();
  }

  const Position& position_;
  const Rules& rules_;
  Budget& budget_;
  std::vector<Member> members_;  // each column's from the top down
  std::array<int, kMostColumns> pieces_in_{};
  std::map<Counts, Members> loose_at_;
  std::set<Counts> to_visit_;
};

}  // namespace

bool counts_show_no_progress(const Position& position, Budget& budget) {
  const bool applies = position.has(kNeeds) && position.rules().build == Build::kAnySuit &&
                       position.talon().empty() && position.reserve().empty();
  return applies && !Search(position, budget).may_make_progress();
}

}  // namespace winnable::fair
