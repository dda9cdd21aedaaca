#include "search/beam/search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "search/beam/links.hpp"
#include "search/general/pruned_moves.hpp"
#include "support/word_map.hpp"

namespace winnable::beam {
namespace {

constexpr int kNoCost = std::numeric_limits<int>::max();
// Without a limit on passes, a few are enough for any line that a beam would find.
constexpr int kMostPasses = 8;
// With no draw to come, there is nothing to be gained by giving up early.
constexpr int kPatienceAtTheEnd = 8;
// The draws on offer are thinned out whenever there are this many for each place in the beam.
constexpr std::size_t kDrawsPerPlace = 3;

// Lines share their beginnings, so a line is kept as the index of its last move.
using LineId = std::uint32_t;
constexpr LineId kEmptyLine = 0;
struct LastMove {
  LineId previous;
  Move move;
};

struct Node {
  Position position;
  Score score;
  LineId line;
  int length;  // of the line, without its forced moves
};

// A position that has not been built: a move from a node.
struct Candidate {
  int rank;
  std::uint32_t parent;
  Score score;
  Move move;
};

class Beam {
 public:
  Beam(const Position& start, std::size_t width, std::uint64_t seed, const Weights& weights,
       Reductions reductions, Budget& budget)
      : width_(width),
        salt_(width + seed * kHashMultiplier),
        places_per_family_(
            std::max(static_cast<int>(std::sqrt(width)) * weights.family_share / 16, 1)),
        costs_(start.rules(), weights, seed),
        reductions_(reductions),
        budget_(budget),
        nodes_(budget),
        next_nodes_(budget),
        before_draw_(budget),
        draws_(budget),
        candidates_(budget),
        sorted_(budget),
        chosen_(budget),
        moves_(budget) {
    moves_.push_back({});
    nodes_.push_back({start, Scorer(start, costs_).whole(), kEmptyLine, 0});
  }

  std::optional<Line> run() {
    const int most_draws = kMostPasses * (nodes_[0].position.cards_left() + 1);
    for (int draws = 0; draws < most_draws && !nodes_.empty(); ++draws) {
      play_until_draw();
      if (win_) return moves_of(*win_);
      keep_best_draws();
      nodes_.swap(before_draw_);
      for (Node& node : nodes_) play(node, node.position.draw_or_redeal(), {});
    }
    return std::nullopt;
  }

 private:
  void play_until_draw() {
    const Position& first = nodes_[0].position;
    const bool is_the_end = first.stock().empty() && first.redeals() == 0;
    const int patience = costs_.weights().patience + (is_the_end ? kPatienceAtTheEnd : 0);
    before_draw_.clear();
    draws_.clear();
    worst_draw_ = kNoCost;
    WordMap<bool> met(budget_);
    int lowest_cost = kNoCost;
    for (int idle_moves = 0; !nodes_.empty() && idle_moves <= patience; ++idle_moves) {
      candidates_.clear();
      for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
        expand(index);
        const Score score = nodes_[index].score;
        if (win_) return;
        met[score.hash | 1] = true;
        if (score.cost < lowest_cost) {
          lowest_cost = score.cost;
          idle_moves = 0;
        }
      }
      build_best_candidates(met);
    }
  }

  // Plays the node's forced moves, and offers each of the others.
  void expand(std::uint32_t index) {
    budget_.spend_node();
    Node& node = nodes_[index];
    MoveList moves;
    while (general::list_pruned_moves(node.position, reductions_, moves)) {
      play(node, moves[0], node.score + Scorer(node.position, costs_).change(moves[0]));
    }
    if (node.position.won()) win_ = node.line;

    const Scorer scorer(node.position, costs_);
    std::optional<Candidate> filling;
    for (Move move : moves) {
      const Score score = node.score + scorer.change(move);
      if (move.is_draw_or_redeal()) return offer_draw(node, score);  // it is listed last
      const Candidate candidate{rank_of(score, node.length), index, score, move};
      candidates_.push_back(candidate);
      const bool is_cheaper = !filling || candidate.rank < filling->rank;
      if (is_cheaper && fills_a_space(node.position, move)) filling = candidate;
    }
    if (filling && !node.position.stock().empty()) fill_and_offer_draw(*filling);
  }

  static bool fills_a_space(const Position& position, Move move) {
    if (move.to >= position.columns() || !position.column(move.to).empty()) return false;
    return move.from >= position.columns() || depth_of(move, position.column(move.from)) > 0;
  }

  // The beam likes spaces too well to fill them by itself. So where a space bars the draw, the
  // move that fills it most cheaply is made first.
  void fill_and_offer_draw(const Candidate& filling) {
    const Node node = built(filling);
    if (!node.position.is_legal(kDraw)) return;
    offer_draw(node, node.score + Scorer(node.position, costs_).change(kDraw));
  }

  void offer_draw(const Node& node, Score after_draw) {
    const int rank = rank_of(after_draw, node.length);
    if (rank >= worst_draw_) return;
    draws_.push_back({rank, static_cast<std::uint32_t>(before_draw_.size()), after_draw, kDraw});
    before_draw_.push_back(node);
    if (draws_.size() == kDrawsPerPlace * width_) keep_best_draws();
  }

  void keep_best_draws() {
    choose(draws_, [](const Candidate&) { return true; });
    if (chosen_.size() == width_) worst_draw_ = draws_[chosen_.back()].rank;
    std::ranges::sort(chosen_);  // so that none is overwritten before it has been moved
    for (std::uint32_t place = 0; place < chosen_.size(); ++place) {
      draws_[place] = draws_[chosen_[place]];
      before_draw_[place] = before_draw_[chosen_[place]];
    }
    draws_.resize(chosen_.size());
    before_draw_.resize(chosen_.size());
  }

  // What the beam chooses by: the cost, with that of the line and some noise.
  int rank_of(Score score, int length) const {
    const Weights& weights = costs_.weights();
    const std::uint64_t random = (score.hash + salt_) * (2 * salt_ + 1) * kHashMultiplier >> 32;
    const int noise = static_cast<int>(random * (weights.noise + 1) >> 32);
    return score.cost + weights.move * length + noise;
  }

  Node built(const Candidate& candidate) {
    Node node = nodes_[candidate.parent];
    play(node, candidate.move, candidate.score);
    ++node.length;
    return node;
  }

  void build_best_candidates(WordMap<bool>& met) {
    choose(candidates_,
           [&](const Candidate& each) { return !std::exchange(met[each.score.hash | 1], true); });
    next_nodes_.clear();
    for (std::uint32_t index : chosen_) next_nodes_.push_back(built(candidates_[index]));
    nodes_.swap(next_nodes_);
  }

  // Puts the indexes of the best candidates that `admit` into chosen_. One family may take only so
  // many places, or else the beam would fill up with one idea.
  template <typename Admit>
  void choose(const List<Candidate>& candidates, Admit admit) {
    sort(candidates);
    family_sizes_.assign(std::bit_ceil(4 * width_), 0);
    chosen_.clear();
    for (std::uint32_t index : sorted_) {
      std::uint32_t& size =
          family_sizes_[candidates[index].score.family & (family_sizes_.size() - 1)];
      if (size == places_per_family_ || !admit(candidates[index])) continue;
      ++size;
      chosen_.push_back(index);
      if (chosen_.size() == width_) break;
    }
  }

  // A counting sort by rank, into sorted_.
  void sort(const List<Candidate>& candidates) {
    sorted_.resize(candidates.size());
    if (candidates.empty()) return;
    const auto [best, worst] = std::ranges::minmax(candidates, {}, &Candidate::rank);
    starts_.assign(worst.rank - best.rank + 2, 0);
    for (const Candidate& candidate : candidates) ++starts_[candidate.rank - best.rank + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t index = 0; index < candidates.size(); ++index) {
      sorted_[starts_[candidates[index].rank - best.rank]++] = index;
    }
  }

  // `foreseen` is the score after the move, unless that does more than change a link.
  void play(Node& node, Move move, Score foreseen) {
    const Rules& rules = node.position.rules();
    const int cards_foreseen =
        node.position.cards_left() + move.is_return() - move.goes_to_foundation();
    node.position.play(move);
    const bool does_more = move.is_draw_or_redeal() ||
                           node.position.cards_left() != cards_foreseen || rules.reserve_refill ||
                           (rules.column_refill && rules.draws_to(form::Group::kTableau)) ||
                           (move.goes_to_foundation() && costs_.order_may_change());
    node.score = does_more ? Scorer(node.position, costs_).whole() : foreseen;
    moves_.push_back({node.line, move});
    node.line = static_cast<LineId>(moves_.size() - 1);
  }

  Line moves_of(LineId id) const {
    Line line;
    for (; id != kEmptyLine; id = moves_[id].previous) line.push_back(moves_[id].move);
    std::ranges::reverse(line);
    return line;
  }

  const std::size_t width_;
  const std::uint64_t salt_;  // of the noise
  const std::uint32_t places_per_family_;
  const LinkCosts costs_;
  const Reductions reductions_;
  Budget& budget_;
  List<Node> nodes_, next_nodes_;
  // The best draws so far, each with the position that it is made from.
  List<Node> before_draw_;
  List<Candidate> draws_;
  int worst_draw_ = kNoCost;
  List<Candidate> candidates_;
  List<std::uint32_t> sorted_, chosen_;
  std::vector<std::uint32_t> starts_, family_sizes_;
  List<LastMove> moves_;
  std::optional<LineId> win_;
};

}  // namespace

std::optional<Line> search(const Position& start, std::size_t width, std::uint64_t seed,
                           const Weights& weights, Reductions reductions, Budget& budget) {
  return Beam(start, width, seed, weights, reductions, budget).run();
}

}  // namespace winnable::beam
