#include "search/gaps/search.hpp"

#include <map>

#include "search/gaps/move_order.hpp"
#include "search/gaps/open_grids.hpp"
#include "search/gaps/reach.hpp"
#include "search/gaps/real_moves.hpp"
#include "support/choices.hpp"
#include "support/forgetful_table.hpp"
#include "support/restarts.hpp"

namespace winnable::gaps {
namespace {

// A run grows only slowly, since most wins come from many short ones.
constexpr std::uint64_t kFirstRunNodes = 128, kSlowness = 128;
constexpr std::size_t kBytesPerPath = 16 << 20;
// Each gap may take any two or three, and there is the redeal.
constexpr int kMostMoves = kRows * kSuits + 1;
// More gaps than a grid has.
constexpr int kUntested = kRows + 1;

using LostGrids = ForgetfulTable<bool, std::tuple_size_v<Grid::Key>>;

class Search {
 public:
  Search(Shortcuts shortcuts, LostGrids& lost, const Run& run)
      : shortcuts_(shortcuts),
        lost_(lost),
        run_(run),
        order_(run),
        budget_(run.budget()),
        path_(budget_),
        open_(budget_) {}

  // A win leaves its moves in `line`, the last first. A path through a group can be too long for
  // the call stack, so this is a loop.
  bool wins(const Grid& start, Line& line) {
    if (start.is_won()) return true;
    enter(start, 0, std::nullopt);
    while (!path_.empty() && !should_restart()) {
      Frame& frame = path_.back();
      if (frame.moves.begin() + frame.tried == frame.moves.end()) {
        leave();
        continue;
      }
      const Move move = frame.moves.begin()[frame.tried++];
      Grid next = frame.grid;
      next.play(move);
      if (next.is_won()) {
        line = line_of_path();
        std::ranges::reverse(line);
        return true;
      }
      const CardSet asleep = still_asleep(frame, move);
      if (frame.grid.may_be_undone(move)) {
        enter(next, asleep, frame.group);
      } else {
        // If the search comes back to this frame, the move has been proved to lose.
        if (may_sleep(frame.grid, move)) frame.asleep |= only(move.card);
        enter(next, asleep, std::nullopt);
      }
    }
    return false;
  }

 private:
  struct Frame {
    Grid grid;
    CardSet asleep;
    Choices<Move, kMostMoves> moves;
    int tried;
    std::size_t group;  // where the keys of its group start in open_
    bool starts_group;
    std::uint64_t nodes_before;
    int live_gaps_if_tested;  // how many take a card, if it passed the test of reach
  };

  // A restart throws away what the run has done in the groups that are still open. So a run that
  // has stored few losses goes on past its end. If that lets it prove the loss, the next run finds
  // that in the table.
  bool should_restart() const {
    constexpr std::uint64_t kMostNodesPerLoss = 8;
    return run_.is_over() && stored_ * kMostNodesPerLoss >= entered_;
  }

  // The path wanders about in its groups, so each move here goes as far along it as one move can.
  Line line_of_path() const {
    std::map<Grid::Key, std::size_t> index_of;
    for (std::size_t index = 0; index < path_.size(); ++index) {
      index_of[path_[index].grid.key()] = index;
    }
    Line line;
    for (std::size_t index = 0; index < path_.size();) {
      const Frame& frame = path_[index++];
      line.push_back(frame.moves.begin()[frame.tried - 1]);
      for (Move move : frame.moves) {
        Grid next = frame.grid;
        next.play(move);
        const auto found = index_of.find(next.key());
        if (found == index_of.end() || found->second <= index) continue;
        index = found->second;
        line.back() = move;
      }
    }
    return line;
  }

  // Adds the grid to the path, unless it is seen to be lost or is in its group already.
  void enter(const Grid& grid, CardSet asleep, std::optional<std::size_t> group) {
    budget_.spend_node();
    ++entered_;
    const PlaceSet live = live_gaps(grid, asleep);
    if (!live && !grid.has_redeal()) return;
    if (lost_.find(grid.key()) || (group && open_.contains(grid.key(), *group))) return;
    prefetch_children(grid, live, asleep);

    // The test of reach is slow, and seldom fails right after it has passed unless fewer gaps take
    // a card.
    const Reach reach(grid, asleep);
    const bool tests_reach = shortcuts_.gaps_reach && !grid.has_redeal() &&
                             (path_.empty() || count(live) < path_.back().live_gaps_if_tested);
    if (tests_reach && reach.rules_out_a_win()) return;
    path_.push_back({grid, asleep, moves_to_try(grid, live, asleep, reach), 0,
                     group.value_or(open_.size()), !group, budget_.nodes(),
                     tests_reach ? count(live) : kUntested});
    open_.push(grid.key());
  }

  void leave() {
    const Frame& frame = path_.back();
    while (frame.starts_group && open_.size() > frame.group) {
      lost_.set(open_.pop(), budget_.nodes() - frame.nodes_before, budget_, true);
      ++stored_;
    }
    path_.resize(path_.size() - 1);
  }

  static PlaceSet live_gaps(const Grid& grid, CardSet asleep) {
    PlaceSet live = 0;
    for (Place gap : Each{grid.gaps()}) {
      if (grid.cards_for(gap) & ~asleep) live |= only(gap);
    }
    return live;
  }

  void prefetch_children(const Grid& grid, PlaceSet live, CardSet asleep) const {
    for (Place gap : Each{live}) {
      const Card card = lowest(grid.cards_for(gap) & ~asleep);
      lost_.prefetch_slot(grid.likely_key_after({grid.place_of(card), gap, card}));
    }
  }

  Choices<Move, kMostMoves> moves_to_try(const Grid& grid, PlaceSet live, CardSet asleep,
                                         const Reach& reach) const {
    // Loose gaps are all alike, so the first will do.
    const PlaceSet loose_gaps = live & grid.loose_places();
    live &= ~(loose_gaps & (loose_gaps - 1));
    const bool may_redeal =
        grid.has_redeal() && (grid.redeals_at_any_time() || !live_gaps(grid, 0));
    if (shortcuts_.persistent_gaps && !may_redeal) live = reach.persistent_gaps(live);

    Choices<Move, kMostMoves> moves;
    for (Place gap : Each{live}) {
      for (Card card : Each{grid.cards_for(gap) & ~asleep}) {
        const Move move{grid.place_of(card), gap, card};
        moves.add(move, order_.promise(grid, move));
      }
    }
    if (may_redeal) moves.add(kRedeal, std::numeric_limits<int>::min());
    return moves;
  }

  // A card sleeps as a whole, so it must have no other move.
  bool may_sleep(const Grid& grid, Move move) const {
    if (!shortcuts_.sleeping_cards || move == kRedeal) return false;
    if (grid.loose_places() & only(move.to)) return true;  // it stands for every loose gap
    for (Place gap : Each{grid.gaps() & (kStarts | kSecondPlaces) & ~only(move.to)}) {
      if (grid.cards_for(gap) & only(move.card)) return false;
    }
    return true;
  }

  static CardSet still_asleep(const Frame& frame, Move move) {
    if (move == kRedeal) return 0;
    const PlaceSet places = only(move.from) | only(move.to);
    return frame.asleep & ~interfering(frame.grid, only(move.card), places);
  }

  const Shortcuts shortcuts_;
  LostGrids& lost_;
  const Run& run_;
  const MoveOrder order_;
  Budget& budget_;
  std::uint64_t entered_ = 0, stored_ = 0;  // how many positions this run has met, and proved lost
  List<Frame> path_;
  OpenGrids open_;  // the positions of the groups on the path
};

}  // namespace

std::optional<Line> solve(const Layout& layout, Shortcuts shortcuts, Budget& budget) {
  const Grid start(layout, shortcuts.floating_twos);
  // The table can forget, but a path cannot, so the table leaves room for those.
  const std::size_t for_paths = std::min(budget.bytes_left() / 2, budget.threads() * kBytesPerPath);
  LostGrids lost(budget, budget.threads(), std::tuple_size_v<Grid::Key>, for_paths);
  const std::optional<Line> win =
      Restarts<Move>(kFirstRunNodes, kSlowness, budget).search([&](const Run& run, Line& line) {
        return Search(shortcuts, lost, run).wins(start, line);
      });
  return win && shortcuts.floating_twos ? real_moves(layout, *win) : win;
}

}  // namespace winnable::gaps
