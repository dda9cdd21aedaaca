// A complete best-first search of a face-up game, in which some parents may be loose. It calls a
// position lost only when it has expanded every key that its moves (successors.hpp) reach.
//
// It goes on from the first State that it met with each key. It makes a hop that is not real only
// when it has nothing else left to try, so that most of its wins are real.
#pragma once

#include "search/face_up/heuristic.hpp"
#include "search/face_up/state_table.hpp"
#include "search/face_up/successors.hpp"
#include "support/frontier.hpp"
#include "support/word_map.hpp"

namespace winnable::face_up {

// Threads divide the keys among them (threads.hpp). A search on one thread has the only share.
struct Share {
  StateId index = 0;
  StateId count = 1;

  // A state's number among those of all shares.
  StateId global_id(StateId own_id) const { return own_id * count + index; }
};

// A successor that has yet to be looked up in the table of its share.
struct Candidate {
  State state;
  StateTable::HashedKey key;
  StateId predecessor;  // its global id
  int idle_penalty;
  int cost_as_dealt;
};

class BestFirst {
 public:
  // The heuristic must outlive the search.
  BestFirst(const LooseParents& loose, const Heuristic& heuristic, Budget& budget,
            Share share = {});

  // Goes on until the budget has counted `nodes` nodes. Returns nullopt if it is not finished by
  // then. Only a search that has the only share may be run like this.
  std::optional<Ending> run_until(std::uint64_t nodes);

  // Expands the best state. Returns false if the game is won, or if nothing is left to try with
  // such hops.
  bool expand_next(Hops hops);
  bool is_exhausted(Hops hops);
  std::optional<StateId> winner() const { return winner_; }
  const StateTable& table() const { return table_; }

  // The candidates that this share has found for another.
  std::vector<Candidate>& candidates_for(StateId share) { return candidates_[share]; }
  // Stores the candidates that are new, and empties the list.
  void take(std::vector<Candidate>& candidates);

 private:
  // What the successors of a state need to know of it.
  struct Origin {
    StateId global_id;
    CardSet as_dealt;
    int idle_penalty, cost_as_dealt;
  };

  void expand(StateId id, Hops hops, int cost);
  void add_candidate(const State& successor, const Origin& origin);
  void store(const Candidate& candidate);
  StateId share_of(std::uint32_t hash) const;

  LooseParents loose_;
  const Deal& deal_;
  const Heuristic& heuristic_;
  Budget& budget_;
  Share share_;
  std::uint32_t hash_of_start_ = 0;
  StateTable table_;
  Frontier<StateTable::Store> frontier_{table_.store()};
  // The states that were expanded without some of their hops, since those are not real.
  Frontier<StateTable::Store> half_expanded_{table_.store()};
  WordMap<std::uint32_t> crowd_sizes_;
  std::vector<std::vector<Candidate>> candidates_;  // by share
  std::optional<StateId> winner_;
};

}  // namespace winnable::face_up
