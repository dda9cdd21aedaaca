#include "search/face_up/path.hpp"

#include <stdexcept>

#include "search/face_up/successors.hpp"

namespace winnable::face_up {
namespace {

CardSet placed_otherwise(const State& one, const State& other) {
  return (one.foundations ^ other.foundations) | (one.built ^ other.built) |
         (one.low_bit ^ other.low_bit) | (one.high_bit ^ other.high_bit);
}

// Plays packed moves on the real piles too, to learn which of them each move joins.
class Follower {
 public:
  Follower(const Position& start, const LooseParents& loose)
      : loose_(loose), deal_(loose.deal()), position_(start), state_(deal_.start()) {}

  std::variant<Line, StuckCard> follow(const Path& path) {
    play_forced_moves();
    for (const State& next : std::span(path).subspan(1)) {
      // Nearly always, only the cards that end up elsewhere have moved.
      const bool is_found = find_moves_to(next, Hops::kReal, placed_otherwise(state_, next)) ||
                            find_moves_to(next, Hops::kReal, deal_.pack()) ||
                            find_moves_to(next, Hops::kAll, deal_.pack());
      if (!is_found) throw std::logic_error("no move joins two stored positions");
      for (PackedMove move : moves_) {
        if (cards_on(move.card) > deal_.room(state_)) {
          return StuckCard{lowest(deal_.parents_under(state_, only(move.card)))};
        }
        play(move);
      }
      play_forced_moves();
    }
    return std::move(line_);
  }

 private:
  // Puts the moves that lead to `next` in `moves_`, and returns whether it has found any.
  bool find_moves_to(const State& next, Hops hops, CardSet movers) {
    moves_.clear();
    auto keep_if_it_leads_there = [&](const State& successor, const MoveChain* chain) {
      if (!moves_.empty() || deal_.after_forced_moves(successor).key() != next.key()) return;
      for (; chain; chain = chain->before) {
        moves_.push_back(chain->last);
        if (chain->hop) moves_.push_back(*chain->hop);
      }
    };
    Successors(loose_, hops, keep_if_it_leads_there, movers).of(state_);
    std::ranges::reverse(moves_);
    return !moves_.empty();
  }

  int cards_on(Card card) const { return count(deal_.runs_built_on(state_, only(card))); }

  void play_forced_moves() {
    while (const auto move = deal_.forced_move(state_)) play(*move);
  }

  void play(PackedMove move) {
    play_supermove({position_.pile_of(move.card), target_of(move), move.card});
    deal_.play(state_, move);
  }

  // The cards that lie on the moving one are parked meanwhile in free cells and spaces.
  void play_supermove(Move move) {
    const bool is_covered =
        move.from < position_.columns() && position_.column(move.from).back() != move.card;
    if (!is_covered) return play_single(move);
    const Card top_card = position_.column(move.from).back();
    const Pile parking = position_.has_free_cell() ? kCell : first_space(move.to);
    play_single({move.from, parking, top_card});
    play_supermove(move);
    play_single({parking, move.to, top_card});
  }

  void play_single(Move move) {
    position_.play(move);
    line_.push_back(move);
  }

  Pile target_of(PackedMove move) const {
    switch (move.to) {
      case kOnFoundation:
        return kFoundation;
      case kInCell:
        return kCell;
      case kBottom:
        return first_space();
      default:
        return position_.pile_of(lowest(deal_.parents(move.to, only(move.card))));
    }
  }

  Pile first_space(std::optional<Pile> other_than = std::nullopt) const {
    Pile index = 0;
    while (index == other_than || !position_.column(index).empty()) ++index;
    return index;
  }

  const LooseParents& loose_;
  const Deal& deal_;
  Position position_;
  State state_;
  std::vector<PackedMove> moves_;
  Line line_;
};

}  // namespace

std::variant<Line, StuckCard> follow(const Path& path, const Position& start,
                                     const LooseParents& loose) {
  return Follower(start, loose).follow(path);
}

}  // namespace winnable::face_up
