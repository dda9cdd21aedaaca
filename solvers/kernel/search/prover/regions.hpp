// The regions that the prover's current line passes through (prover.hpp). Their members and exits
// are kept on stacks, since only the last region is ever worked on.
#pragma once

#include <vector>

#include "search/prover/compact_key.hpp"
#include "search/prover/continuations.hpp"
#include "support/memory.hpp"

namespace winnable::prover {

// A move, and where it leads.
struct Step {
  general::CompoundMove move;
  Position position;
  Continuations continuations;
  CompactKey key;
};

class Regions {
 public:
  using Index = std::uint32_t;

  struct Member {
    Position position;
    general::CompoundMove move;  // from its parent
    Index parent;
    Index older_in_chain;  // plus 1, or 0 for none
    Index first_key_word;
    std::uint32_t hash;
    std::uint8_t key_size;
  };

  struct Region {
    Continuations continuations;  // all of its members are searched for these
    std::uint64_t nodes_before;
    Index first_member;
    Index next_member;  // to be expanded. The exits that wait are those of the one before it
    Index first_exit;
  };

  explicit Regions(Budget& budget);

  bool empty() const { return regions_.empty(); }
  const Region& last() const { return regions_.back(); }

  // Starts a region with the step's position. The step is one from the current member, if any.
  void enter(const Step& step, std::uint64_t nodes_before);
  void leave();

  bool contains(const CompactKey& key) const;
  void add_member(const Step& step);
  std::span<const Member> members() const {
    return {members_.begin() + last().first_member, members_.end()};
  }
  std::span<const std::uint64_t> key_of(const Member& member) const {
    return {&key_words_[member.first_key_word], member.key_size};
  }

  // Makes the next member the current one. Returns null if all members have had their turn.
  const Member* next_member();
  // The members from the first of all to the current one.
  std::vector<const Member*> path() const;

  // The exits of the current member. A reference to one holds until the next is added.
  std::span<Step> exits() const { return {exits_.begin() + last().first_exit, exits_.end()}; }
  Step& add_exit() {
    exits_.resize(exits_.size() + 1);
    return exits_.back();
  }
  void drop_last_exit() { exits_.resize(exits_.size() - 1); }

 private:
  Index current() const { return last().next_member - 1; }
  void add_member(const Step& step, Index parent);
  Index& chain_of(std::uint32_t hash) const { return chains_[hash & (chains_.size() - 1)]; }

  List<Region> regions_;
  List<Member> members_;
  List<std::uint64_t> key_words_;
  Array<Index> chains_;  // a hash table of the members: the newest of each chain, plus 1
  List<Step> exits_;
};

}  // namespace winnable::prover
