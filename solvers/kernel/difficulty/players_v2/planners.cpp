#include "difficulty/players_v2/planners.hpp"

#include <algorithm>
#include <climits>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "difficulty/players_v1/evaluate.hpp"

namespace winnable::planners {
namespace {

using players::kCardNumbers;
using players::scramble;
using players::View;

struct Skill {
  std::size_t lines;  // how many the planner keeps in mind
  int noise;          // how much worse a position may look and still be preferred
};

// Each plays one game, and all count alike.
constexpr Skill kSkills[] = {{1, 160}, {1, 130}, {1, 100}, {1, 80},  {1, 60},  {1, 40}, {1, 20},
                             {2, 40},  {2, 20},  {2, 10},  {3, 30},  {3, 10},  {4, 30}, {4, 10},
                             {6, 20},  {8, 20},  {10, 20}, {12, 20}, {16, 20}, {24, 20}};
constexpr int kAllGames = 1000, kPerGame = kAllGames / std::size(kSkills);

constexpr int kBuiltOutsideRun = 48, kUnbuiltCard = 42, kRankOverLowerCard = 2, kFaceDownCard = 16;
constexpr int kColumnInUse = 44, kMove = 3;
// After so many moves without a better position, the planner draws, or gives up.
constexpr int kPatience = 6, kPatienceAtTheEnd = 14;

// What a card adds to the cost and the fingerprint of a position by lying at this depth.
std::pair<int, std::uint64_t> link(const View& view, int index, int depth, Card card) {
  if (depth == 0) return {kColumnInUse, scramble(kCardNumbers[card] + 64 * (64 + index))};
  const Card under = view.column(index)[depth - 1];
  const std::uint64_t fingerprint = scramble(kCardNumbers[card] + 64 * (1 + kCardNumbers[under]));
  const bool is_hidden = depth <= view.face_down(index);
  if (!is_hidden && view.builds(card, under)) {
    return {view.carries(under, card) ? 0 : kBuiltOutsideRun, fingerprint};
  }
  const int rise = std::max(rank_of(card) - rank_of(under), 0);
  return {kUnbuiltCard + kRankOverLowerCard * rise + (is_hidden ? kFaceDownCard : 0), fingerprint};
}

class Planner {
 public:
  Planner(Skill skill, std::uint64_t seed, Budget& budget)
      : skill_(skill), seed_(scramble(seed)), budget_(budget) {}

  std::optional<Line> play(const View& start) {
    std::vector<Prospect> prospects{{.thought = add_thought(start, -1, {}, 0)}};
    while (!prospects.empty() && !winner_) prospects = play_until_draw(prospects);
    if (!winner_) return std::nullopt;
    Line line;
    for (int at = *winner_; at > 0; at = thoughts_[at].parent) line.push_back(thoughts_[at].move);
    std::ranges::reverse(line);
    return line;
  }

 private:
  struct Thought {
    View view;
    int parent;
    Move move;
    int price;  // of the moves that lead here
    int cost;
    std::uint64_t fingerprint;
  };
  // A thought, perhaps with a move that has not been made yet.
  struct Prospect {
    int cost = 0;
    std::uint64_t fingerprint = 0;
    int thought;
    std::optional<Move> move = {};
  };

  int add_thought(const View& view, int parent, Move move, int price) {
    budget_.spend_node();
    budget_.require_room(2 * thoughts_.size() * sizeof(Thought));
    Thought thought{view, parent, move, price, 0, 0};
    for (int index = 0; index < view.columns(); ++index) {
      for (int depth = 0; depth < std::ssize(view.column(index)); ++depth) {
        const auto [cost, fingerprint] = link(view, index, depth, view.column(index)[depth]);
        thought.cost += cost;
        thought.fingerprint += fingerprint;
      }
    }
    thoughts_.push_back(thought);
    const int number = static_cast<int>(thoughts_.size()) - 1;
    if (view.won() && !winner_) winner_ = number;
    return number;
  }

  int after(int parent, Move move) {
    const Thought& before = thoughts_[parent];
    return add_thought(before.view.after(move), parent, move, before.price + kMove);
  }

  Prospect prospect_of(int number, std::optional<Move> move) const {
    const Thought& thought = thoughts_[number];
    Prospect prospect{thought.cost + thought.price, thought.fingerprint, number, move};
    const View& view = thought.view;
    if (move && move->from < view.columns()) {
      const Cards source = view.column(move->from);
      const auto depth = source.rend() - std::find(source.rbegin(), source.rend(), move->card) - 1;
      const auto [cost, fingerprint] = link(view, move->from, static_cast<int>(depth), move->card);
      prospect.cost -= cost;
      prospect.fingerprint -= fingerprint;
    }
    if (move && move->to < view.columns()) {
      const int depth = static_cast<int>(view.column(move->to).size());
      const auto [cost, fingerprint] = link(view, move->to, depth, move->card);
      prospect.cost += cost;
      prospect.fingerprint += fingerprint;
    }
    prospect.cost += static_cast<int>(scramble(prospect.fingerprint ^ seed_) % skill_.noise);
    return prospect;
  }

  // Makes the moves of the best prospects that are new, and returns the thoughts.
  std::vector<int> take_best(std::vector<Prospect>& prospects) {
    std::ranges::stable_sort(prospects, {}, &Prospect::cost);
    std::vector<int> taken;
    for (const Prospect& prospect : prospects) {
      if (taken.size() == skill_.lines) break;
      if (!met_.insert(prospect.fingerprint).second) continue;
      taken.push_back(prospect.move ? after(prospect.thought, *prospect.move) : prospect.thought);
    }
    return taken;
  }

  // Where spaces bar the draw, they are filled as cheaply as can be.
  std::optional<int> after_draw(int number) {
    MoveList moves;
    for (int fillings = 0; !thoughts_[number].view.is_legal(kDraw); ++fillings) {
      const View& view = thoughts_[number].view;
      view.list_moves(moves);
      std::optional<Prospect> best;
      for (Move move : moves) {
        const bool fills = move.from < view.columns() && move.to < view.columns() &&
                           view.column(move.to).empty() && view.column(move.from)[0] != move.card;
        if (!fills) continue;
        const Prospect prospect = prospect_of(number, move);
        if (!best || prospect.cost < best->cost) best = prospect;
      }
      if (!best || fillings == view.columns()) return std::nullopt;
      number = after(number, *best->move);
    }
    return after(number, kDraw);
  }

  // Returns the positions after the next draw.
  std::vector<Prospect> play_until_draw(std::vector<Prospect> prospects) {
    const bool can_draw = thoughts_[prospects[0].thought].view.stock_size() > 0;
    met_.clear();
    std::vector<Prospect> before_draw;
    MoveList moves;
    int lowest_cost = INT_MAX;
    for (int idle = 0; idle <= (can_draw ? kPatience : kPatienceAtTheEnd) && !winner_; ++idle) {
      const std::vector<int> taken = take_best(prospects);
      prospects.clear();
      for (int number : taken) {
        if (thoughts_[number].cost < lowest_cost) {
          lowest_cost = thoughts_[number].cost;
          idle = 0;
        }
        if (can_draw) before_draw.push_back(prospect_of(number, std::nullopt));
        players::list_natural_moves(thoughts_[number].view, moves);
        for (Move move : moves) {
          if (!move.is_draw_or_redeal()) prospects.push_back(prospect_of(number, move));
        }
      }
    }
    return draws_from(std::move(before_draw));
  }

  std::vector<Prospect> draws_from(std::vector<Prospect> prospects) {
    constexpr std::size_t kDrawsPerLine = 4;
    std::ranges::stable_sort(prospects, {}, &Prospect::cost);
    std::vector<Prospect> drawn;
    for (const Prospect& prospect : prospects) {
      if (drawn.size() == kDrawsPerLine * skill_.lines) break;
      if (const auto number = after_draw(prospect.thought)) {
        drawn.push_back(prospect_of(*number, std::nullopt));
      }
    }
    return drawn;
  }

  Skill skill_;
  std::uint64_t seed_;
  Budget& budget_;
  std::vector<Thought> thoughts_;
  std::unordered_set<std::uint64_t> met_;
  std::optional<int> winner_;
};

}  // namespace

bool take_on(const Position& position) {
  const players::Facts facts(position);
  return facts.suits_leave_from_anywhere && facts.cards_of_each_rank > 4;
}

std::optional<players::Trial> try_planners(const Position& position, int fewest, int most,
                                           Budget& budget) {
  const players::Facts facts(position);
  players::Trial trial;
  std::uint64_t seed = 0;
  int unplayed = kAllGames;
  for (Skill skill : kSkills) {
    if (trial.losses > most || trial.losses + unplayed < fewest) return std::nullopt;
    trial.count(Planner(skill, ++seed, budget).play({facts, position}), kPerGame);
    unplayed -= kPerGame;
  }
  return trial;
}

}  // namespace winnable::planners
