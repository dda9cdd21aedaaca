#include "fair/counted_runs.hpp"

#include <set>
#include <vector>

#include "fair/columns.hpp"

namespace winnable::fair {
namespace {

constexpr Traits kNeeds =
    kSuitsLeaveWhole | kCardsMoveWhereTheyFit | kRunsAreBuilt | kNoCells | kNoReturns;

// The four bits of a rank are all set or all clear.
using Ranks = CardSet;

struct Piece {
  Card base;
  int top_rank;
  CardSet cards = 0;
  CardSet built_in_suit = 0, carried = 0;
  Ranks not_carried = 0;  // those of its cards that must leave before the base can
};

// From the top of the column down.
std::vector<Piece> pieces_of(const Position& position, int index) {
  const Rules& rules = position.rules();
  const Cards cards = position.column(index).subspan(position.face_down(index));
  std::vector<Piece> pieces;
  for (std::size_t depth = 0; depth < cards.size(); ++depth) {
    const Card card = cards[depth];
    if (depth == 0 || !rules.builds(card, cards[depth - 1])) {
      pieces.push_back({card, rank_of(card)});
    } else {
      const Card parent = cards[depth - 1];
      if (follows_in_suit(card, parent)) pieces.back().built_in_suit |= only(card);
      if (rules.carries(parent, card)) {
        pieces.back().carried |= only(card);
      } else {
        pieces.back().not_carried |= of_rank(rank_of(card));
      }
    }
    pieces.back().top_rank = rank_of(card);
    pieces.back().cards |= only(card);
  }
  std::ranges::reverse(pieces);
  return pieces;
}

class Search {
 public:
  Search(const Position& position, Budget& budget)
      : rules_(position.rules()), budget_(budget), free_columns_(count_spaces(position)) {
    for (int index = 0; index < position.columns(); ++index) {
      if (position.column(index).empty()) continue;
      columns_.push_back({pieces_of(position, index), position.face_down(index) > 0});
      const std::vector<Piece>& pieces = columns_.back().pieces;
      ++room_[pieces[0].top_rank - 1];
      uncovered_at_start_ |= pieces[0].cards;
      for (const Piece& piece : pieces) {
        built_in_suit_ |= piece.built_in_suit;
        carried_ |= piece.carried;
      }
    }
  }

  bool may_make_progress() {
    for (Ranks known = ~mobile_; known != mobile_;) {
      known = mobile_;
      met_.clear();
      if (visit(uncovered_at_start_)) return true;
    }
    return false;
  }

 private:
  struct Column {
    std::vector<Piece> pieces;
    bool has_face_down;
  };

  // Whether there may be progress from here. `uncovered` has the cards of the uncovered pieces.
  bool visit(CardSet uncovered) {
    if (!met_.insert(bases_moved_).second) return false;
    budget_.spend_node();
    int spare_columns = free_columns_;
    for (int rank = 1; rank <= rules_.ranks; ++rank) spare_columns += std::min(room_[rank], 0);
    for (int rank = 1; rank <= rules_.ranks; ++rank) {
      if (spare_columns > 0 || room_[rank] > 0) mobile_ |= of_rank(rank);
    }
    if (may_finish_a_suit(uncovered)) return true;

    for (std::size_t index = 0; index < columns_.size(); ++index) {
      const auto& [pieces, has_face_down] = columns_[index];
      std::uint8_t& moved = bases_moved_[index];
      if (moved == pieces.size()) continue;
      const Piece& piece = pieces[moved];
      if (piece.not_carried & ~mobile_) continue;
      if (columns_to_move(piece.base, uncovered) > spare_columns) continue;
      const bool is_lowest = moved + 1u == pieces.size();
      if (is_lowest && has_face_down) return true;
      int& freed = is_lowest ? free_columns_ : room_[pieces[moved + 1].top_rank - 1];
      --room_[rank_of(piece.base)];
      ++freed;
      ++moved;
      if (visit(is_lowest ? uncovered : uncovered | pieces[moved].cards)) return true;
      --moved;
      --freed;
      ++room_[rank_of(piece.base)];
    }
    return false;
  }

  // The fewest spare columns that the move of a base takes.
  int columns_to_move(Card base, CardSet uncovered) const {
    const int for_base = room_[rank_of(base)] > 0 ? 0 : 1;
    const CardSet may_be_carried = uncovered & (carried_ | mobile_);
    for (CardSet last_cards = only(base); last_cards;) {
      const int rank = rank_of(lowest(last_cards));
      if (rank == 1 || room_[rank - 1] > 0) return for_base;
      CardSet next = 0;
      for (Card card : Each{last_cards}) next |= rules_.carried_by[card];
      last_cards = next & may_be_carried;
    }
    return for_base + 1;
  }

  bool may_finish_a_suit(CardSet uncovered) const {
    const CardSet may_join = mobile_ & uncovered & previous_in_suit(uncovered);
    const CardSet apart = up_to_rank(rules_.ranks - 1) & ~(built_in_suit_ | may_join);
    for (int suit = 0; suit < rules_.suits; ++suit) {
      if (!(apart & kSuitSets[suit])) return true;
    }
    return false;
  }

  using State = std::array<std::uint8_t, kMostColumns>;

  const Rules& rules_;
  Budget& budget_;
  std::vector<Column> columns_;
  CardSet uncovered_at_start_ = 0, built_in_suit_ = 0, carried_ = 0;
  Ranks mobile_ = 0;
  std::set<State> met_;
  // The state that is being visited.
  State bases_moved_{};
  std::array<int, kRanks + 1> room_{};  // by rank
  int free_columns_;
};

}  // namespace

bool counts_show_no_progress(const Position& position, Budget& budget) {
  const bool applies = position.has(kNeeds) && position.rules().build == Build::kAnySuit &&
                       position.talon().empty() && position.reserve().empty();
  return applies && !Search(position, budget).may_make_progress();
}

}  // namespace winnable::fair
