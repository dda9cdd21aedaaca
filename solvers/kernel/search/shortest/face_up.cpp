#include "search/shortest/face_up.hpp"

#include "search/face_up/state.hpp"
#include "search/shortest/run_moves.hpp"

namespace winnable::shortest {

inline FaceUpSpace::Place FaceUpSpace::State::place_of(Card card) const {
  const auto bit = [&](int word) { return (places[word] >> card & 1) << word; };
  return static_cast<Place>(bit(0) | bit(1) | bit(2));
}

inline void FaceUpSpace::State::set_place(Card card, Place place) {
  for (std::size_t word = 0; word < places.size(); ++word) {
    places[word] = (places[word] & ~only(card)) | (CardSet{place} >> word & 1) << card;
  }
}

bool FaceUpSpace::can_pack(const Position& position, Task task) {
  const bool runs_fit =
      task.counting != Counting::kRuns || position.has(kBuildsDown | kUsualSpaces);
  return runs_fit && face_up::Deal::can_pack(position);
}

FaceUpSpace::FaceUpSpace(const Position& position, Task task, Budget& budget)
    : position_(position),
      rules_(position.rules()),
      goal_(klondike::goal_of(position)),
      forced_(position, task),
      counts_runs_(task.counting == Counting::kRuns),
      gives_estimates_(task.aim == Aim::kPar),
      reserve_(set_of(position.reserve())),
      blockers_(goal_.played, budget) {
  for (Card parent : Each{rules_.pack()}) {
    for (Card child : Each{rules_.children_of[parent]}) {
      under_[child][kOnParent + count(parents_[child])] = only(parent);
      parents_[child] |= only(parent);
    }
  }
  State state{};
  for (Card card : position.reserve()) state.set_place(card, kAsDealt);
  for (Card card : position.cells()) state.set_place(card, kInCell);
  for (int index = 0; index < position.columns(); ++index) {
    const Cards column = position.column(index);
    std::size_t group_start = 0;
    for (std::size_t depth = 0; depth < column.size(); ++depth) {
      const Card card = column[depth];
      if (depth == 0) {
        state.set_place(card, kOnTable);
      } else {
        const Card below = column[depth - 1];
        under_[card][kAsDealt] = only(below);
        state.set_place(card, rules_.builds(card, below) ? place_on(card, below) : kAsDealt);
      }
      const std::size_t next = depth + 1;
      if (counts_runs_ && next < column.size() && rules_.builds(column[next], card)) continue;
      blockers_.add_group(column.subspan(group_start, next - group_start),
                          set_of(column.first(group_start)));
      group_start = next;
    }
  }
  first_places_ = state.places;
}

inline CardSet FaceUpSpace::under(const State& state, Card card) const {
  return under_[card][state.place_of(card)];
}

inline FaceUpSpace::Place FaceUpSpace::place_on(Card card, Card parent) const {
  int place = kOnParent;
  while (under_[card][place] != only(parent)) ++place;
  return static_cast<Place>(place);
}

// Updates the column and the state's other sets for a card whose place has been set already.
inline void FaceUpSpace::put_on(State& state, Column& column, Card card) const {
  const bool joins_group = counts_runs_ && (state.on_parents() & only(card));
  column.top_group = (joins_group ? column.top_group : 0) | only(card);
  if (blockers_.blocks(card, column.cards) && !(state.blockers & column.top_group)) {
    state.blockers |= only(card);
    state.in_place &= ~column.top_group;
  }
  if (column.cards & up_to_rank(rank_of(card) - 1)) state.over_lower |= only(card);
  column.cards |= only(card);
}

inline FaceUpSpace::State FaceUpSpace::unpack(const Key& key) {
  State state{.places = key, .tops = 0, .blockers = 0, .in_place = 0, .over_lower = 0};
  const CardSet on_cards = (state.as_dealt() & ~reserve_) | state.on_parents();
  CardSet covered = 0;
  for (Card card : Each{on_cards}) {
    covered |= under(state, card);
    above_[lowest(under(state, card))] = card;
  }
  state.tops = (on_cards | state.on_table()) & ~covered;
  CardSet moved = 0;
  for (std::size_t word = 0; word < key.size(); ++word) moved |= key[word] ^ first_places_[word];
  for (Card card : Each{state.on_table()}) {
    Column column;
    for (;; card = above_[card]) {
      if (!(moved & (column.cards | only(card)))) state.in_place |= only(card);
      put_on(state, column, card);
      if (!(covered & only(card))) break;
    }
    column_of_[card] = column;
  }
  return state;
}

inline void FaceUpSpace::take(State& state, Card card) const {
  state.tops = (state.tops & ~only(card)) | under(state, card);
  state.blockers &= ~only(card);
  state.in_place &= ~only(card);
  state.over_lower &= ~only(card);
}

// The state must be the one that was unpacked last.
inline FaceUpSpace::State FaceUpSpace::after(State state, Step step) const {
  SmallList<Card, kRanks> run;
  run.push_back(step.card);
  const CardSet in_columns = state.on_parents() | state.on_table() | (state.as_dealt() & ~reserve_);
  for (Card card = step.card; only(card) & in_columns & ~state.tops;) {
    card = above_[card];
    run.push_back(card);
  }
  for (std::size_t at = run.size(); at > 0; --at) take(state, run[at - 1]);
  state.set_place(step.card, step.to);
  if (step.to < kOnTable) return state;
  const CardSet parent = under(state, step.card);
  Column column = parent ? column_of_[lowest(parent)] : Column{};
  for (Card card : run) put_on(state, column, card);
  state.tops = (state.tops & ~parent) | only(run[run.size() - 1]);
  return state;
}

inline int FaceUpSpace::make_forced_plays(State& state, std::vector<Step>* steps) const {
  for (int moves = 0;; ++moves) {
    const CardSet home = state.home(rules_.pack());
    const CardSet at_hand = state.tops | state.in_cells() | (state.as_dealt() & reserve_);
    const CardSet forced = forced_.among(at_hand & next_on_foundations(home), home);
    if (!forced || goal_.is_met(home, home)) return moves;
    take(state, lowest(forced));
    state.set_place(lowest(forced), kHome);
    if (steps) steps->push_back({lowest(forced), kHome});
  }
}

inline FaceUpSpace::Successor FaceUpSpace::successor(State state, Step step, int moves) {
  moves += make_forced_plays(state, nullptr);
  const CardSet home = state.home(rules_.pack());
  if (goal_.is_met(home, home)) return {state.places, step, moves, 0, true};
  const int needed = std::max(count(goal_.played & ~home) + count(state.blockers) +
                                  blockers_.moves_for_cycles(state.in_place),
                              goal_.plays_left(home));
  return {state.places, step, moves, needed, false, gives_estimates_ ? estimate(state, needed) : 0};
}

FaceUpSpace::Successor FaceUpSpace::start() { return successor(unpack(first_places_), {}, 0); }

[[gnu::flatten]] void FaceUpSpace::expand(const Key& key, int limit,
                                          std::vector<Successor>& successors, Budget&) {
  const State state = unpack(key);
  const auto offer = [&](Card card, Place to) {
    const Successor next = successor(after(state, {card, to}), {card, to}, 1);
    if (next.moves + next.needed <= limit) successors.push_back(next);
  };
  const CardSet home = state.home(rules_.pack());
  const int free_cells = rules_.cells - count(state.in_cells());
  const int spaces = rules_.columns - count(state.on_table());
  const auto offer_builds = [&](Card card, bool fits_parent, bool fits_space) {
    for (Card parent : Each{fits_parent ? parents_[card] & state.tops : 0}) {
      offer(card, place_on(card, parent));
    }
    const bool fills_a_space = only(card) & rules_.space_fillers & ~state.on_table();
    if (spaces > 0 && fits_space && fills_a_space) offer(card, kOnTable);
  };

  const CardSet at_hand = state.tops | state.in_cells() | (state.as_dealt() & reserve_);
  const CardSet tops = rules_.has_returns ? foundation_tops(home) : 0;
  const CardSet may_return = tops & ~forced_.among(tops, home);
  for (Card card : Each{at_hand & next_on_foundations(home)}) offer(card, kHome);
  for (Card card : Each{at_hand | may_return}) offer_builds(card, true, true);
  if (free_cells > 0) {
    const CardSet from_home = rules_.returns_to_cells() ? may_return : 0;
    for (Card card : Each{(at_hand & ~state.in_cells()) | from_home}) offer(card, kInCell);
  }
  if (!counts_runs_) return;

  const auto longest_run = [&](int usable_spaces) {
    const bool spaces_help = rules_.has(kAnyCardFillsSpaces) && usable_spaces > 0;
    return (free_cells + 1) << (spaces_help ? usable_spaces : 0);
  };
  for (Card card : Each{state.tops & state.on_parents()}) {
    for (int size = 2; size <= longest_run(spaces) && (only(card) & state.on_parents()); ++size) {
      card = lowest(under(state, card));
      offer_builds(card, true, size <= longest_run(spaces - 1));
    }
  }
}

// The weights are for the work that the heuristic does not see. They only order the beam.
int FaceUpSpace::estimate(const State& state, int needed) const {
  constexpr int kPlay = 72, kOverLower = 20, kAsDealt = 28, kInCell = 96, kColumnInUse = 16;
  return kEstimateUnits * needed + kPlay * goal_.plays_left(state.home(rules_.pack())) +
         kOverLower * count(state.over_lower) + kAsDealt * count(state.as_dealt() & ~reserve_) +
         kInCell * count(state.in_cells()) + kColumnInUse * count(state.on_table());
}

Line FaceUpSpace::line_of(const std::vector<Step>& steps) {
  std::vector<Step> all_steps;
  State state = unpack(first_places_);
  make_forced_plays(state, &all_steps);
  for (Step step : steps) {
    all_steps.push_back(step);
    state = after(unpack(state.places), step);
    make_forced_plays(state, &all_steps);
  }

  Position position = position_;
  Line line;
  for (const auto [card, to] : all_steps) {
    Move move{position.pile_of(card), to == kHome ? kFoundation : kCell, card};
    if (to >= kOnParent) move.to = position.pile_of(lowest(under_[card][to]));
    if (to == kOnTable) {
      move.to = 0;
      while (!position.column(move.to).empty()) ++move.to;
    }
    const Line singles = position.is_legal(move) ? Line{move} : carry_run(position, move).value();
    for (Move single : singles) position.play(line.emplace_back(single));
  }
  return line;
}

}  // namespace winnable::shortest
