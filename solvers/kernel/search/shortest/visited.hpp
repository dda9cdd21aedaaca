// The states that a search has met, each with the length of the shortest line to it so far.
//
// Reduction kDominance, exact for lengths.
//
// Claim. Let one state be reached in m moves, and another in n. If m plus `moves_to_match` is at
//   most n, the second need not be searched. That function says how many extra moves the first
//   state needs, at most, to follow any line of the second.
//
// Needs. A space with that function, which argues its own case. Only states whose keys have the
//   same first word are compared.
//
// Argument. The first state can follow each win of the second, with the same plays and builds, and
//   so has a win that is no longer in all. Its next step leaves fewer of those to make, so the
//   argument cannot go round in a circle.
//
// Example. In Klondike with a draw of 1, a state that is reached in 20 moves dominates the same one
//   with three more cards drawn, if that is reached in 23.
#pragma once

#include "search/shortest/space.hpp"

namespace winnable::shortest {

template <typename Space>
class Visited {
 public:
  using Key = KeyOf<Space>;

  struct Arrival {
    Key key;
    std::uint32_t hash;
    StateId predecessor;
    int length, needed;
  };

  Visited(const Space& space, Reductions reductions, Budget& budget)
      : space_(space),
        compares_(kCanCompare && reductions.use(kDominance)),
        store_(budget, space.key_words()) {}

  std::size_t size() const { return store_.size(); }
  Key key(StateId id) const { return whole_key<Space>(store_.key(id)); }
  StateId predecessor(StateId id) const { return store_.predecessor(id); }
  int length(StateId id) const { return static_cast<int>(store_.note(id) >> kBitsOfNeeded); }
  // The length plus the moves that the state still needs. For a state that has since been dominated
  // it is the length alone.
  int cost(StateId id) const {
    return length(id) + static_cast<int>(store_.note(id) & kMostNeeded);
  }

  Arrival arrival(const typename Space::Successor& successor, StateId predecessor,
                  int length_before) const {
    const std::uint32_t hash =
        compares_ ? StateStore<1>::hash(std::span(successor.key).template first<1>())
                  : store_.hash(stored_part(space_, successor.key));
    return {successor.key, hash, predecessor, length_before + successor.moves,
            std::clamp(successor.needed, 1, kMostNeeded)};
  }

  void prefetch_slot(const Arrival& arrival) const { store_.prefetch_slot(arrival.hash); }
  void prefetch_record(const Arrival& arrival) const { store_.prefetch_record(arrival.hash); }
  void prefetch_state(StateId id) const { prefetch(store_.key(id).data()); }

  bool is_needless(const Arrival& arrival) const {
    return store_.any_with_hash(arrival.hash, [&](StateId id) {
      return dominates(key(id), length(id), arrival.key, arrival.length);
    });
  }

  // Returns the state's id, unless it is needless.
  std::optional<StateId> add(const Arrival& arrival) {
    if (is_needless(arrival)) return std::nullopt;
    store_.any_with_hash(arrival.hash, [&](StateId id) {
      if (dominates(arrival.key, arrival.length, key(id), length(id))) {
        store_.set_note(id, length(id) << kBitsOfNeeded);
      }
      return false;
    });
    const auto key = stored_part(space_, arrival.key);
    const StateId id = store_.find_or_add(key, arrival.hash, arrival.predecessor).first;
    store_.set_predecessor(id, arrival.predecessor);
    store_.set_note(id, arrival.length << kBitsOfNeeded | arrival.needed);
    return id;
  }

 private:
  static constexpr bool kCanCompare =
      requires(const Space& space, Key key) { space.moves_to_match(key, key); };
  // A note holds the length, and under that the moves that are needed.
  static constexpr int kBitsOfNeeded = 10, kMostNeeded = (1 << kBitsOfNeeded) - 1;

  bool dominates(const Key& key, int length, const Key& other, int other_length) const {
    if (length > other_length || key[0] != other[0]) return false;
    if constexpr (kCanCompare) {
      if (compares_) return length + space_.moves_to_match(key, other) <= other_length;
    }
    return key == other;
  }

  const Space& space_;
  const bool compares_;
  typename Space::Store store_;
};

}  // namespace winnable::shortest
