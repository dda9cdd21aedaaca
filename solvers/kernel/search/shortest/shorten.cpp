#include "search/shortest/shorten.hpp"

#include "search/beam/search.hpp"
#include "search/shortest/a_star.hpp"
#include "search/shortest/beam.hpp"
#include "search/shortest/face_up.hpp"
#include "search/shortest/iterative_deepening.hpp"
#include "search/shortest/klondike.hpp"
#include "search/shortest/pairs.hpp"
#include "search/shortest/real_piles.hpp"
#include "search/simplify_line.hpp"

namespace winnable::shortest {
namespace {

// Other beams are tried only if one of this width finds no line. A wider one gives a slightly
// lower par, and `generate` pays for it with each deal.
constexpr std::size_t kWidthForPar = 256;
constexpr std::size_t kFirstWidth = 32, kGrowthOfWidth = 4;
constexpr std::size_t kWidthBeforeTests = 2048, kWidthWithTests = 32;

// How many nodes the proof of the lower bound gets for each node of the beams. In Klondike a narrow
// beam finds a line that is short enough to prune by. On real piles the proof seldom succeeds.
template <typename Space>
constexpr std::uint64_t kShareOfProof = 16;
template <>
constexpr std::uint64_t kShareOfProof<FaceUpSpace> = 3;
template <>
constexpr std::uint64_t kShareOfProof<RealPilesSpace> = 2;
// With more cards than a pack the proof is all but hopeless, and its share is divided by this.
constexpr std::uint64_t kCutInProofOfLargeGames = 16;

// The beam of the verdict search knows how to play with draws that cannot be undone, and with two
// packs. It is made to care more for the length, by one of these weights and then by the other.
void run_link_beams(const Position& position, Task task, std::size_t width, Budget& budget,
                    Shortening& found) {
  for (int weight_of_move : {20, 40}) {
    beam::Weights weights = beam::weights_for(position);
    weights.move += weight_of_move;
    const std::optional<Line> win = beam::search(position, width, 0, weights, {}, budget);
    if (!win) continue;
    Line line = simplify_line(position, up_to_goal(position, *win).value(), budget);
    // Where runs count as one, this may be too many. It is still a length to beat.
    const int length = count_single_moves(line, task.counting);
    if (length >= found.length) continue;
    found.length = length;
    found.line = std::move(line);
  }
}

// Ever wider beams take turns with the search that raises the lower bound.
template <typename Space>
class Turns {
 public:
  Turns(const Position& position, Task task, Budget& budget, Shortening& found)
      : position_(position),
        task_(task),
        budget_(budget),
        found_(found),
        space_(position, {task.counting, Aim::kPar, task.reductions}, budget) {}

  void run() {
    const auto start = space_.start();
    found_.lower_bound = std::min(start.moves + start.needed, found_.length);
    if (start.is_won && start.moves < found_.length) record_win(space_, {start.key}, found_);
    if (found_.is_settled(task_.aim)) return;
    if (task_.aim == Aim::kPar) {
      run_beams(kWidthForPar);
      if (!found_.line) run_beams(kGrowthOfWidth * kWidthForPar);
      if (!found_.line) run_tested_beam();
      return;
    }
    std::uint64_t turn = 0;
    for (std::size_t width = kFirstWidth; !found_.is_settled(task_.aim);) {
      const std::uint64_t nodes_before = budget_.nodes();
      budget_.spend_node();  // so that the budget ends even if no search has room to start
      const bool beams_fit =
          task_.reductions.use(kBeam) && fits_in_memory([&] { run_beams(width); });
      if (beams_fit && !found_.line && width == kWidthBeforeTests) {
        fits_in_memory([&] { run_tested_beam(); });
      }
      const std::uint64_t nodes = budget_.nodes() - nodes_before;
      // A beam that has room for every state gains nothing from more.
      if (!beams_fit) width = std::max<std::size_t>(width / 2, 1);
      if (beams_fit && nodes > width) width *= kGrowthOfWidth;
      // Iterative deepening starts again at each turn, so the turns grow even if the beams do not.
      turn = std::max(share_of_proof(nodes + kFirstWidth), turn + turn / 2);
      raise_lower_bound(turn);
    }
  }

 private:
  bool is_large() const { return position_.cards_left() > kCards; }

  std::uint64_t share_of_proof(std::uint64_t nodes_of_beams) const {
    return kShareOfProof<Space> * nodes_of_beams / (is_large() ? kCutInProofOfLargeGames : 1);
  }

  void run_beams(std::size_t width) {
    if (std::is_same_v<Space, RealPilesSpace>) {
      run_link_beams(position_, task_, width, budget_, found_);
    }
    // With more cards than a pack, a beam that goes step by step seldom comes to a win.
    if (!is_large()) Beam(space_, width, budget_, found_).run();
  }

  // In a deal that few lines win, every state of a beam may be lost long before that shows.
  void run_tested_beam() {
    if constexpr (std::is_same_v<Space, KlondikeSpace>) {
      klondike::Game game(space_.deal(), budget_);
      const auto is_lost = [&](const auto& key) { return space_.is_lost(key, game, budget_); };
      Beam(space_, kWidthWithTests, budget_, found_, is_lost).run();
    }
  }

  void raise_lower_bound(std::uint64_t nodes) {
    if (found_.is_settled(task_.aim)) return;
    if (!deepening_) {
      const bool fits = fits_in_memory([&] {
        if (!a_star_) a_star_.emplace(position_, task_, budget_, found_);
        a_star_->run(nodes);
      });
      if (fits) return;
      a_star_.reset();
      deepening_.emplace(space_, budget_, found_);
    }
    deepening_->run(nodes);
  }

  const Position& position_;
  const Task task_;
  Budget& budget_;
  Shortening& found_;
  Space space_;
  std::optional<AStar<Space>> a_star_;
  std::optional<IterativeDeepening<Space>> deepening_;
};

}  // namespace

void shorten(const Position& position, Task task, Budget& budget, Shortening& found) {
  if (!position.has(kSingleCardsMove) && task.counting == Counting::kRuns) {
    task.counting = Counting::kActions;
  }
  // The packed spaces read a lesser goal themselves, and need their traits of the rest of the game.
  const Rules own_rules = position.rules().without_lesser_goal();
  const Position whole_game = position.with_goal_of(own_rules);
  const auto use = [&](Reduction reduction) {
    return task.reductions.where_sound(whole_game).use(reduction);
  };
  if (use(kKlondikeLines) && klondike::Deal::can_pack(position)) {
    Turns<KlondikeSpace>(position, task, budget, found).run();
  } else if (use(kFaceUpLines) && FaceUpSpace::can_pack(position, task)) {
    Turns<FaceUpSpace>(position, task, budget, found).run();
  } else if (task.reductions.use<kPairSearch>(position) && removal::PairGame::can_pack(position) &&
             task.counting != Counting::kFreeRedeals) {
    Turns<PairSpace>(position, task, budget, found).run();
  } else {
    Turns<RealPilesSpace>(position, task, budget, found).run();
  }
}

}  // namespace winnable::shortest
