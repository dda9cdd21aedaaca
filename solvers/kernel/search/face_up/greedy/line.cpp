#include "search/face_up/greedy/line.hpp"

namespace winnable::face_up::greedy {
namespace {

class Speller {
 public:
  explicit Speller(const Game& game) : game_(game), state_(game.start()) {}

  Line spell_out(std::span<const Move> moves) {
    line_.reserve(kUsualLength);
    play_safe_cards();
    for (Move move : moves) {
      play_run(move);
      play_safe_cards();
    }
    return std::move(line_);
  }

 private:
  static constexpr std::size_t kUsualLength = 160;

  void play_safe_cards() {
    game_.play_safe_cards(state_, [&](Move move) { line_.push_back(move); });
  }

  // The cards that lie on the moving one are parked in free cells and spaces. They then follow it
  // to its column. If it goes to a cell, they stay in theirs.
  void play_run(Move move) {
    const Card top_card = lowest(state_.run_from(move.card));
    if (top_card == move.card) return play_single(move);
    const Pile parking = state_.free_cells > 0 ? kCell : space_other_than(move.to);
    play_single({move.from, parking, top_card});
    play_run(move);
    if (move.to != kCell) play_single({parking, move.to, top_card});
  }

  void play_single(Move move) {
    game_.play(state_, move);
    // A run's move often parks the very cards that the last one has just fetched back.
    const bool undoes_last = !line_.empty() && line_.back() == Move(move.to, move.from, move.card);
    if (undoes_last) {
      line_.pop_back();
    } else {
      line_.push_back(move);
    }
  }

  Pile space_other_than(Pile target) const {
    Pile index = 0;
    while (index == target || state_.columns[index].run()) ++index;
    return index;
  }

  const Game& game_;
  State state_;
  Line line_;
};

}  // namespace

Line spell_out(const Game& game, std::span<const Move> moves) {
  return Speller(game).spell_out(moves);
}

}  // namespace winnable::face_up::greedy
