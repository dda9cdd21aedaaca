#include "explain/sweep.hpp"

#include <algorithm>
#include <utility>

#include "explain/chain_sweep.hpp"
#include "explain/leftovers.hpp"
#include "search/general/position_store.hpp"
#include "support/word_map.hpp"

namespace winnable::explain {
namespace {

constexpr Reductions kCopyAnyLine{.switched_off = ~(kSafeMoves | kFreeStock | kWholeRuns |
                                                    kColumnSymmetry | kFoundationSymmetry)};

CardSet cards_in_play_or_locked(const Position& position) {
  CardSet cards = position.cards_in_play();
  position.for_each_locked_card([&](Card card) { cards |= only(card); });
  return cards;
}

CardSet cards_outside(const Position& position) {
  return set_of(position.reserve()) | set_of(position.talon());
}

int size_of_waste(const Position& position) { return static_cast<int>(position.waste().size()); }

int cards_to_clear(const Position& position) {
  return position.cards_to_clear() + position.cards_locked();
}

// What has never happened in the positions so far.
class Notes {
 public:
  Notes(const Position& start, Budget& budget)
      : start_(start), has_one_pack_(start.has(kOnePack)), leftovers_met_(budget) {
    const bool follows_cards = start.has(kCardsMoveWhereTheyFit);
    for (int index = 0; index < start.columns(); ++index) {
      found_.kept.push_back(follows_cards ? static_cast<int>(start.column(index).size()) : 0);
    }
    if (follows_cards && start.redeals() == 0) found_.kept_in_waste = size_of_waste(start);
    if (follows_cards && has_one_pack_) found_.stranded = cards_outside(start);
    found_.fewest_cards_to_clear = cards_to_clear(start);
  }

  void add(const Position& position) {
    found_.fewest_cards_to_clear = std::min(found_.fewest_cards_to_clear, cards_to_clear(position));
    found_.kept_in_waste = std::min(found_.kept_in_waste, size_of_waste(position));
    found_.stranded &= cards_outside(position);
    const CardSet in_play = cards_in_play_or_locked(position);
    constexpr CardSet kNoKeyIsZero = CardSet{1} << kCards;
    if (!std::exchange(leftovers_met_[in_play | kNoKeyIsZero], true)) {
      add_leftovers(found_.leftovers, in_play);
    }
    if (std::ranges::all_of(found_.kept, [](int cards) { return cards == 0; })) return;
    // Cards may have left play with no move that is noted, as a whole suit does by itself.
    for (int index = 0; index < position.columns(); ++index) {
      if (has_one_pack_) {
        keep_only(index, in_play);
      } else {
        keep_at_most(index, std::ssize(position.column(index)));
      }
    }
    position.list_moves(moves_);
    for (Move move : moves_) {
      if (move.from < position.columns()) add_move_from_column(position, move);
    }
  }

  const Sweep& found() const { return found_; }

 private:
  void add_move_from_column(const Position& position, Move move) {
    if (has_one_pack_) {
      for (int index = 0; index < start_.columns(); ++index) keep_only(index, ~only(move.card));
      return;
    }
    keep_at_most(move.from, depth_of(move, position.column(move.from)));
  }

  void keep_at_most(int index, std::ptrdiff_t cards) {
    found_.kept[index] = std::min(found_.kept[index], static_cast<int>(cards));
  }

  // Ends the column's kept cards before the first that is none of these.
  void keep_only(int index, CardSet cards) {
    const Cards kept = start_.column(index).first(found_.kept[index]);
    const auto end = std::ranges::find_if(kept, [&](Card card) { return !(only(card) & cards); });
    found_.kept[index] = static_cast<int>(end - kept.begin());
  }

  const Position& start_;
  const bool has_one_pack_;
  WordMap<bool> leftovers_met_;
  MoveList moves_;
  Sweep found_;
};

}  // namespace

Sweep sweep(const Position& start, Budget& budget) {
  if (can_sweep_chains(start)) return sweep_chains(start, budget);
  general::PositionStore store(start, start.has(kOnePack), budget);
  store.insert(start, kFirstState);
  Notes notes(start, budget);
  Position position = start;
  general::CompoundMoves moves;
  for (StateId id = kFirstState; id < store.size(); ++id) {
    budget.spend_node();
    position.load(store.key(id));
    notes.add(position);
    general::list_compound_moves(position, kCopyAnyLine, moves);
    for (const general::CompoundMove& move : moves) {
      store.insert(general::after_compound_move(position, move, kCopyAnyLine), id);
    }
  }
  return notes.found();
}

}  // namespace winnable::explain
