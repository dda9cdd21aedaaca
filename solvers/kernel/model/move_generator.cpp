// Which moves are legal. A card move is legal if the card can be picked up, a transfer joins the
// two piles and allows it, and the target takes the card.
#include <algorithm>

#include "model/position.hpp"

namespace winnable {

using form::Acceptance;
using form::Condition;
using form::Extent;

CardSet Position::wanted() const {
  CardSet cards = 0;
  switch (rules_->acceptance) {
    case Acceptance::kNextCard:
      for (std::size_t number = 0; number < rules_->foundations.size(); ++number) {
        cards |= rules_->foundations[number].takes[tops_[number]];
      }
      break;
    case Acceptance::kWholeSuit:
      cards = of_rank(rules_->ranks);
      break;
    case Acceptance::kBeatenCard:
      for (int index = 0; index < columns_; ++index) {
        if (!column(index).empty()) cards |= previous_in_suit(suit_up_to(column(index).back()));
      }
      break;
    case Acceptance::kPair:
      break;
  }
  return cards;
}

CardSet Position::placeable_cards() const {
  if (has_free_cell()) return ~CardSet{0};
  CardSet cards = wanted();
  for (int index = 0; index < columns_; ++index) {
    const Cards target = column(index);
    cards |= target.empty() ? rules_->space_fillers : rules_->children_of[target.back()];
  }
  return cards;
}

// The most cards of the column that can be picked up together.
int Position::longest_run(int index) const {
  const Cards cards = column(index);
  if (cards.empty()) return 0;
  int depth = static_cast<int>(cards.size()) - 1;
  while (depth > face_down_[index] && rules_->carries(cards[depth - 1], cards[depth])) --depth;
  return static_cast<int>(cards.size()) - depth;
}

CardSet Position::exposed_reserve() const {
  if (reserve().empty()) return 0;
  if (rules_->reserve_exposure == form::Exposure::kTop) return only(reserve().back());
  const CardSet cards = set_of(reserve());
  if (!rules_->has_grid) return cards & ~only(kUnseen);
  CardSet uncovered = 0;
  for (Card card : reserve()) {
    if (!(rules_->covers_of[card] & cards)) uncovered |= only(card);
  }
  return uncovered;
}

// How many cards move with the move's card, itself included; 0 if it cannot be picked up there.
int Position::size_picked_up(Move move) const {
  const Pile from = move.from;
  const Card card = move.card;
  if (from < columns_) {
    const Cards run = column(from).last(longest_run(from));
    if (std::ranges::count(run, card) <= move.like_cards_carried()) return 0;
    return static_cast<int>(run.size()) - depth_of(move, run);
  }
  if (move.like_cards_carried() > 0) return 0;
  bool is_exposed = false;
  if (from == kCell) is_exposed = set_of(cells()) & only(card);
  if (from == kReserve) is_exposed = exposed_reserve() & only(card);
  if (from == kWaste) is_exposed = waste_size_ > 0 && waste().back() == card;
  if (from == kFoundation) is_exposed = std::ranges::count(tops_, card + 1) > 0;
  if (from >= kFirstNumbered && from < kPiles) {
    is_exposed = tops_[from - kFirstNumbered] == card + 1;
  }
  return is_exposed ? 1 : 0;
}

bool Position::holds(const form::Guard& guard, Pile target) const {
  switch (guard.condition) {
    case Condition::kStockIsEmpty:
      return stock().empty();
    case Condition::kWasteIsEmpty:
      return waste_size_ == 0;
    case Condition::kAColumnIsEmpty:
      for (int index : Each{guard.columns}) {
        if (column(index).empty()) return true;
      }
      return false;
    case Condition::kNoColumnIsEmpty:
      for (int index = 0; index < columns_; ++index) {
        if (column(index).empty()) return false;
      }
      return true;
    case Condition::kTargetIsNotEmpty:
      return target < columns_ && !column(target).empty();
    case Condition::kNoFoundationMove: {
      MoveList moves;
      list_card_moves(moves);
      return std::ranges::none_of(moves, &Move::goes_to_foundation);
    }
    case Condition::kNoMove:
      return !has_move_that_counts();
    case Condition::kFirstPassIsOver:
      return first_pass_is_over();
    case Condition::kARedealIsLeft:
      return redeals_ > 0;
  }
  return false;
}

bool Position::has_move_that_counts() const {
  MoveList moves;
  list_card_moves(moves);
  return std::ranges::any_of(moves, [this](Move move) {
    const bool goes_to_space = move.to < columns_ && column(move.to).empty();
    return !goes_to_space || move.from >= columns_ || depth_of(move, column(move.from)) > 0;
  });
}

bool Position::all_hold(const form::Guards& guards, Pile target) const {
  for (const form::Guard& guard : guards) {
    if (!holds(guard, target)) return false;
  }
  return true;
}

// Whether a transfer joins the piles and allows `size` cards to go now, wherever they would fit.
inline bool Position::transfer_allows(Move move, int size) const {
  const form::Transfer* transfer = rules_->routes[move.from][move.to];
  if (!transfer) return false;
  const Extent extent = transfer->extent;
  if (extent == Extent::kLongestRun) {
    if (size != longest_run(move.from)) return false;
  } else if (extent != Extent::kAnyRun && (size > 1 || extent == Extent::kWholeColumn)) {
    const bool is_whole_column = move.from < columns_ && size == std::ssize(column(move.from));
    if (extent == Extent::kOneCard || !is_whole_column) return false;
  }
  return transfer->guards.empty() || all_hold(transfer->guards, move.to);
}

inline bool Position::column_takes(Move move, int size) const {
  const Rules& rules = *rules_;
  const Cards target = column(move.to);
  const CardSet fitting = target.empty() ? rules.space_fillers : rules.children_of[target.back()];
  return fitting & only(move.card) && std::ssize(target) + size <= rules.capacity &&
         transfer_allows(move, size);
}

// Whether a suit lies face up on top of the column, from its highest card to its lowest.
bool Position::ends_in_whole_suit(int index) const {
  const Cards cards = column(index);
  const int ranks = rules_->ranks;
  if (std::ssize(cards) - face_down_[index] < ranks || rank_of(cards.back()) != 1) return false;
  CardSet next = only(make_card(ranks, suit_of(cards.back())));
  for (Card card : cards.last(ranks)) {
    if (only(card) != next) return false;
    next = previous_in_suit(next);
  }
  return true;
}

// The card must be one that is `wanted`.
bool Position::foundation_takes(Move move, int size) const {
  const Rules& rules = *rules_;
  if (!transfer_allows(move, size)) return false;
  if (rules.acceptance == Acceptance::kWholeSuit) {
    return size == rules.ranks && ends_in_whole_suit(move.from);
  }
  if (size > 1) return false;
  if (!rules.foundations_are_numbered) return true;
  const int number = move.to - kFirstNumbered;
  return rules.foundations[number].takes[tops_[number]] & only(move.card);
}

inline bool Position::cell_takes(Move move, int size) const {
  return size == 1 && has_free_cell() && transfer_allows(move, size);
}

bool Position::may_draw() const {
  return rules_->draw && !stock().empty() && all_hold(rules_->draw->guards);
}

bool Position::may_redeal() const {
  // A gathering picks up the columns and the reserve, which lie before the talon.
  const int cards = rules_->gather ? starts_[talon_segment()] : waste_size_;
  return stock().empty() && redeals_ > 0 && cards > 0 &&
         (!rules_->gather || all_hold(rules_->gather->guards));
}

bool Position::is_legal(Move move) const {
  if (move == kDraw) return may_draw();
  if (move == kRedeal) return may_redeal();
  if (rules_->remove_pair && move.to == kFoundation) return may_remove_pair(move);
  if (move.is_pair()) return false;
  const int size = size_picked_up(move);
  if (size == 0 || move.to >= kPiles) return false;
  if (move.goes_to_foundation()) return fits_foundation(move.card) && foundation_takes(move, size);
  if (move.to == kCell) return cell_takes(move, size);
  return move.to < columns_ && column_takes(move, size);
}

void Position::list_targets(Pile from, Card card, int size, MoveList& moves) const {
  list_targets(from, card, size, fits_foundation(card), only(columns_) - 1, moves);
}

// Of the columns, only the given ones are tried.
inline void Position::list_targets(Pile from, Card card, int size, bool is_wanted,
                                   form::Numbers columns, MoveList& moves) const {
  if (is_wanted) {
    const bool are_numbered = rules_->foundations_are_numbered;
    const int first = are_numbered ? kFirstNumbered : kFoundation;
    const int last = are_numbered ? kFoundation + std::ssize(rules_->foundations) : kFoundation;
    for (int to = first; to <= last; ++to) {
      const Move move{from, static_cast<Pile>(to), card};
      if (foundation_takes(move, size)) moves.push_back(move);
    }
  }
  for (Pile to : Each{columns}) {
    if (column_takes({from, to, card}, size)) moves.push_back({from, to, card});
  }
  if (cell_takes({from, kCell, card}, size)) moves.push_back({from, kCell, card});
}

// The moves of the cards that carry a like card. Such a run is no whole suit, so it can go only to
// a column.
void Position::list_lower_copies(Pile from, MoveList& moves) const {
  const Cards cards = column(from);
  std::array<std::uint8_t, kCards> met{};
  for (int size = 1, longest = longest_run(from); size <= longest; ++size) {
    const Card card = cards[cards.size() - size];
    const std::uint8_t like_cards = met[card]++;
    for (Pile to = 0; like_cards > 0 && to < columns_; ++to) {
      const Move move{from, to, card, like_cards};
      if (column_takes(move, size)) moves.push_back(move);
    }
  }
}

void Position::list_card_moves(MoveList& moves) const {
  moves.clear();
  // Most cards fit few columns. So each column first notes which cards it takes, and a card is then
  // tried only on those columns.
  form::Numbers spaces = 0;
  std::array<form::Numbers, kCards> parents{};
  const CardSet next_cards = wanted();
  CardSet placeable = has_free_cell() ? ~CardSet{0} : next_cards;
  for (int index = 0; index < columns_; ++index) {
    const Cards cards = column(index);
    if (cards.empty()) {
      spaces |= only(index);
      placeable |= rules_->space_fillers;
    } else if (std::ssize(cards) < rules_->capacity) {
      placeable |= rules_->children_of[cards.back()];
      for (Card card : Each{rules_->children_of[cards.back()]}) parents[card] |= only(index);
    }
  }
  auto list_moves_of = [&](Pile from, Card card, int size) {
    const form::Numbers open_spaces = rules_->space_fillers & only(card) ? spaces : 0;
    list_targets(from, card, size, next_cards & only(card), parents[card] | open_spaces, moves);
  };

  for (Pile from = 0; from < columns_; ++from) {
    const Cards cards = column(from);
    const int top = static_cast<int>(cards.size()) - 1;
    CardSet met = 0, met_again = 0;
    for (int depth = top; depth >= face_down_[from]; --depth) {
      if (depth < top && !rules_->carries(cards[depth], cards[depth + 1])) break;
      const CardSet card = only(cards[depth]) & placeable;
      if (card & ~met) list_moves_of(from, cards[depth], top - depth + 1);
      met_again |= card & met;
      met |= card;
    }
    if (met_again) list_lower_copies(from, moves);
  }
  auto list_single_cards = [&](Pile from, CardSet cards) {
    for (Card card : Each{cards & placeable}) list_moves_of(from, card, 1);
  };
  if (waste_size_ > 0) list_single_cards(kWaste, only(waste().back()));
  list_single_cards(kReserve, exposed_reserve());
  list_single_cards(kCell, set_of(cells()));
  const auto card_of = [](Top top) { return only(top) >> 1; };  // no card if the Top is 0
  if (rules_->has_returns && rules_->foundations_are_numbered) {
    for (std::size_t number = 0; number < rules_->foundations.size(); ++number) {
      list_single_cards(static_cast<Pile>(kFirstNumbered + number), card_of(tops_[number]));
    }
  } else if (rules_->has_returns) {
    CardSet top_cards = 0;
    for (Top top : tops_) top_cards |= card_of(top);
    list_single_cards(kFoundation, top_cards);
  }
  if (rules_->remove_pair) list_pairs(moves);
}

void Position::list_moves(MoveList& moves) const {
  list_card_moves(moves);
  if (may_draw()) moves.push_back(kDraw);
  if (may_redeal()) moves.push_back(kRedeal);
}

}  // namespace winnable
