#include "search/simplify_line.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "support/state_store.hpp"

namespace winnable {
namespace {

// Moves that are further apart are not joined, which keeps the work linear in the line's length.
constexpr std::size_t kFurthestJoin = 100;
// A usual line is done well before the first poll.
constexpr std::size_t kWorkBetweenPolls = 1 << 20;

// Positions with the same cards have the same hash. Other positions of one line seldom do.
std::uint64_t rough_hash(const Position& position) {
  constexpr int kBitsPerPile = 7;
  std::uint64_t mixed = position.waste().size();
  auto mix = [&](std::size_t size) { mixed = std::rotl(mixed, kBitsPerPile) + size; };
  mix(position.cards_left());
  for (int index = 0; index < position.columns(); ++index) mix(position.column(index).size());
  return mixed * kHashMultiplier;
}

class Simplifier {
 public:
  Simplifier(const Position& start, Line line, Budget& budget)
      : line_(std::move(line)), before_{start}, budget_(budget) {
    replay();
  }

  Line run() {
    try {
      do {
        cut_cycles();
      } while (join_moves());
    } catch (Stop) {
      // The line still wins after every change, so it is returned as far as it has been simplified.
    }
    return line_;
  }

 private:
  void count_work(std::size_t moves) {
    work_ += moves;
    if (work_ < kWorkBetweenPolls) return;
    work_ = 0;
    budget_.poll();
  }

  void replay() {
    moves_seen_.assign(line_.size(), 0);
    before_.resize(1, before_[0]);
    before_.reserve(line_.size() + 1);
    for (Move move : line_) {
      before_.push_back(before_.back());
      before_.back().play(move);
    }
  }

  // From each position, goes on with the move that follows the line's last visit to it.
  void cut_cycles() {
    // The positions of each bucket form a list, from the latest to the earliest. Index 0 ends it.
    const int bucket_bits = std::bit_width(line_.size()) + 1;
    std::vector<std::size_t> latest(std::size_t{1} << bucket_bits);
    std::vector<std::size_t> bucket(line_.size()), earlier(line_.size());
    for (std::size_t at = 0; at < line_.size(); ++at) {
      bucket[at] = rough_hash(before_[at]) >> (64 - bucket_bits);
      earlier[at] = std::exchange(latest[bucket[at]], at);
    }

    Line kept;
    kept.reserve(line_.size());
    for (std::size_t at = 0; at < line_.size(); ++at) {
      for (std::size_t later = latest[bucket[at]]; later > at; later = earlier[later]) {
        count_work(1);
        if (before_[later].same_cards(before_[at])) at = later;
      }
      kept.push_back(line_[at]);
    }
    if (kept.size() == line_.size()) return;
    line_ = std::move(kept);
    replay();
  }

  // Returns whether the line has become shorter.
  bool join_moves() {
    const std::size_t old_size = line_.size();
    for (std::size_t first = 0; first < line_.size();) {
      if (moves_seen_[first] > 0 || !join_with_next_move(first)) ++first;
    }
    return line_.size() < old_size;
  }

  // Tries to make one move, or none, of this move and the next move of the same card.
  bool join_with_next_move(std::size_t first) {
    const Move first_move = line_[first];
    if (first_move.is_draw_or_redeal()) return false;
    if (first_move.goes_to_foundation() && !before_[0].rules().has_returns) return false;
    count_work(line_.size() - first);
    const std::size_t end = std::min(first + kFurthestJoin, line_.size());
    std::size_t last = first + 1;
    auto moves_it_on = [&](Move move) {
      return move.card == first_move.card && move.from == first_move.to;
    };
    while (last < end && !moves_it_on(line_[last])) ++last;
    moves_seen_[first] = last + 1 - first;
    if (last == end) return false;
    const Move direct{first_move.from, line_[last].to, first_move.card};
    const bool comes_back = direct.from == direct.to;
    // The direct move may be made in the place of either.
    if (!comes_back && rewrite(first, last, direct, std::nullopt)) return true;
    if (is_in_the_way(first, last)) return false;
    return rewrite(first, last, std::nullopt, comes_back ? std::nullopt : std::optional(direct));
  }

  // Whether the first move's card would plainly hinder a move before the last, if it stayed where
  // it is. That is so for most cards, and is far quicker to see than by playing the moves.
  bool is_in_the_way(std::size_t first, std::size_t last) const {
    const Rules& rules = before_[first].rules();
    const Pile source = line_[first].from;
    if (source == kCell) {
      for (std::size_t at = first + 1; at < last; ++at) {
        if (line_[at].to == kCell && !before_[at + 1].has_free_cell()) return true;
      }
    } else if (source < kMostColumns && rules.has(kSingleCardsMove)) {
      const std::size_t cards_under = before_[first].column(source).size() - 1;
      for (std::size_t at = first + 1; at < last; ++at) {
        if (line_[at].from != source) continue;
        if (before_[at].column(source).size() <= cards_under) return true;
      }
    }
    return false;
  }

  // Replaces or drops two moves, if the line then still reaches the position after the second.
  bool rewrite(std::size_t first, std::size_t last, std::optional<Move> new_first,
               std::optional<Move> new_last) {
    if (new_first && !before_[first].is_legal(*new_first)) return false;
    Position position = before_[first];
    SmallList<Move, kFurthestJoin> part;
    after_part_.clear();
    auto play = [&](Move move) {
      position.play(move);
      after_part_.push_back(position);
      part.push_back(move);
    };
    if (new_first) play(*new_first);
    for (std::size_t at = first + 1; at < last; ++at) {
      Move move = line_[at];
      if (!position.is_legal(move)) {
        move = redirected(move, first, last, new_first.has_value());
        if (move == line_[at] || !position.is_legal(move)) return false;
      }
      play(move);
    }
    if (new_last) {
      if (!position.is_legal(*new_last)) return false;
      play(*new_last);
    }
    if (!position.same_cards(before_[last + 1])) return false;
    std::ranges::copy(part, line_.begin() + first);
    line_.erase(line_.begin() + first + part.size(), line_.begin() + last + 1);
    before_.erase(before_.begin() + first + part.size() + 1, before_.begin() + last + 2);
    moves_seen_.erase(moves_seen_.begin() + first + part.size(), moves_seen_.begin() + last + 1);
    std::ranges::copy(after_part_, before_.begin() + first + 1);
    for (std::size_t at = first - std::min(first, kFurthestJoin); at < first + part.size(); ++at) {
      if (at + moves_seen_[at] > first) moves_seen_[at] = 0;
    }
    return true;
  }

  // The card no longer stops in the column to which the first move took it. So a move in between
  // that built on it there, or took a card off it, goes to the column in which it now lies.
  Move redirected(Move move, std::size_t first, std::size_t last, bool moved_early) const {
    const Pile stopover = line_[first].to;
    const Pile instead = moved_early ? line_[last].to : line_[first].from;
    const bool are_columns = stopover < kMostColumns && instead < kMostColumns;
    if (!are_columns) return move;
    if (move.from == stopover) move.from = instead;
    if (move.to == stopover) move.to = instead;
    return move;
  }

  Line line_;
  std::vector<Position> before_;      // the position before each move, and after the last
  std::vector<Position> after_part_;  // the position after each move that `rewrite` has tried
  // For each move that could not be joined, how many moves from there on were looked at. Until one
  // of them changes, another try would fail too. It is 0 for a move that has yet to be tried.
  std::vector<std::size_t> moves_seen_;
  Budget& budget_;
  std::size_t work_ = 0;
};

}  // namespace

std::optional<Line> up_to_goal(Position position, Line line) {
  std::size_t made = 0;
  for (; !position.won(); ++made) {
    if (made == line.size()) return std::nullopt;
    position.play(line[made]);
  }
  line.resize(made);
  return line;
}

Line simplify_line(const Position& start, Line line, Budget& budget) {
  return Simplifier(start, std::move(line), budget).run();
}

}  // namespace winnable
