#include "search/face_up/greedy/search.hpp"

#include "search/face_up/greedy/line.hpp"
#include "search/face_up/greedy/moves.hpp"
#include "support/frontier.hpp"
#include "support/word_map.hpp"

namespace winnable::face_up::greedy {
namespace {

// A move that has yet to be made.
struct Choice {
  StateId node;
  Move move;
  std::uint32_t note;
};

// Where the Frontier keeps its links.
struct Choices : std::vector<Choice> {
  std::uint32_t note(StateId id) const { return (*this)[id].note; }
  void set_note(StateId id, std::uint32_t note) { (*this)[id].note = note; }
};

struct Node {
  State state;
  StateId predecessor;
  Move last_move;  // without the safe moves after it
  int moves_made;  // of single cards, and not to the foundations
};

// How many moves of single cards it takes to move these, unless to a foundation.
int single_moves(CardSet cards, Pile target) {
  if (target == kFoundation) return 0;
  return target == kCell ? length_of(cards) : 2 * length_of(cards) - 1;
}

class Search {
 public:
  Search(const Position& start, const Deal& deal, const Weights& weights, Budget& budget)
      : deal_(deal),
        game_(start, deal),
        heuristic_(start, game_, weights),
        budget_(budget),
        visits_(budget),
        crowd_sizes_(budget) {
    nodes_.reserve(kUsualNodes);
    choices_.reserve(kUsualNodes * kUsualChoicesPerNode);
  }

  std::optional<Line> run() {
    nodes_.push_back({.state = game_.start(), .predecessor = 0, .last_move = {}, .moves_made = 0});
    while (nodes_.size() < kMostNodes) {
      // The last node has just been made, and is dropped again if its state is not new.
      State& state = nodes_.back().state;
      game_.play_safe_cards(state, [](Move) {});
      if (state.foundations == deal_.pack()) return line_to_last_node();
      if (++visits_[hash_of(state)] == 1) {
        expand_last_node();
      } else {
        nodes_.pop_back();
      }
      const std::optional<StateId> best = frontier_.pop();
      if (!best) break;
      add_node(choices_[*best]);
    }
    return std::nullopt;
  }

 private:
  // This many nodes win about 98 of 100 FreeCell deals. They are so few that the vectors that hold
  // them are not counted against the memory budget.
  static constexpr std::size_t kMostNodes = 1500;
  static constexpr std::size_t kUsualNodes = 256, kUsualChoicesPerNode = 8;
  // The frontier has a bucket for each cost, and need not tell them apart so finely.
  static constexpr int kCostsPerBucket = 8;

  void add_node(const Choice& choice) {
    Node& node = nodes_.emplace_back(nodes_[choice.node]);
    node.predecessor = choice.node;
    node.last_move = choice.move;
    node.moves_made += single_moves(node.state.run_from(choice.move.card), choice.move.to);
    game_.play(node.state, choice.move);
  }

  // The order of the columns does not count. A WordMap has no key 0, so the hash is odd.
  std::uint64_t hash_of(const State& state) const {
    std::uint64_t hash = 0;
    for (int index = 0; index < game_.columns(); ++index) {
      const std::uint64_t word = state.columns[index].word();
      const std::uint64_t product = (word ^ word >> 29) * kHashMultiplier;
      hash += product ^ product >> 32;
    }
    return (hash + state.cells * kHashMultiplier) | 1;
  }

  // Most of the time goes here. Inlining lets the compiler know each move's kind of target.
  [[gnu::flatten]] void expand_last_node() {
    budget_.spend_node();
    const auto id = static_cast<StateId>(nodes_.size() - 1);
    const State& state = nodes_[id].state;
    const Overview overview = game_.overview_of(state);
    const Heuristic::Estimates estimates(heuristic_, state, overview);
    // The floor keeps the key from being 0.
    const std::uint64_t crowd_size = ++crowd_sizes_[overview.under_runs | only(kFloor)];
    const int cost_so_far = heuristic_.of_history(nodes_[id].moves_made, crowd_size);
    for_each_move(deal_, state, overview, [&](Move move, CardSet cards) {
      const int cost = cost_so_far + estimates.after(move, cards);
      choices_.push_back({.node = id, .move = move, .note = 0});
      frontier_.push(static_cast<StateId>(choices_.size() - 1), cost / kCostsPerBucket);
    });
  }

  Line line_to_last_node() const {
    std::vector<Move> moves;
    for (std::size_t id = nodes_.size() - 1; id != 0; id = nodes_[id].predecessor) {
      moves.push_back(nodes_[id].last_move);
    }
    std::ranges::reverse(moves);
    return spell_out(game_, moves);
  }

  const Deal& deal_;
  Game game_;
  Heuristic heuristic_;
  Budget& budget_;
  std::vector<Node> nodes_;
  Choices choices_;
  Frontier<Choices> frontier_{choices_};
  WordMap<std::uint32_t> visits_, crowd_sizes_;
};

}  // namespace

bool applies_to(const Position& position) {
  return position.rules().cells > 0 && position.reserve().empty() &&
         position.columns() <= kMostGreedyColumns;
}

std::optional<Outcome> find_win(const Position& position, const Deal& deal, const Weights& weights,
                                Budget& budget) {
  std::optional<Line> line = Search(position, deal, weights, budget).run();
  if (!line) return std::nullopt;
  return Outcome{.win = std::move(*line), .method = "search"};
}

}  // namespace winnable::face_up::greedy
