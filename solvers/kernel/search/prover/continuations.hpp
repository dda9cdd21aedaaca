// The prover sorts the lines from a position into classes, called continuations, and its table says
// which of them lose. So positions that differ only in which classes they allow can share an entry.
// Also, a move that is of use only to some classes is searched only for those. There are three ways
// of sorting, and the rules decide which is used, if any.
//
// By redeals: reduction kFewerRedeals, exact. Class k holds the lines that make at most k redeals.
//
// Claim. What loses with more redeals left loses with fewer, if all else is the same.
// Needs. kDrawsCommute and kMovesAreUnconditional.
// Argument. No rule looks at the number of redeals but the limit, so the position with more allows
//   every line of the other.
// Example. In Eight Sages, a position that is lost in the first pass is not searched again when a
//   line that has waited for the second pass comes to the same cards and the same waste.
//
// By talon cards: reduction kTalonClasses, exact. A class is the place in the talon of the next
// card that a line takes from the waste, and one more holds the lines that take none.
//
// Claim. With unlimited redeals, whether a class loses does not depend on the size of the waste.
// Needs. kDrawsCommute, and kFreeStock in use.
// Argument. Until a line takes its card, it makes only moves that do not look at the talon. Taking
//   the card leaves a waste of the cards before it, whatever the waste was. The arguments for the
//   moves that are left out or forced change a line without changing which card it takes next.
// Example. In Canfield, two orders of the same two cards from the waste leave different wastes. The
//   second is searched only for the cards that the first could not show.
//
// By suits: reduction kUsefulBuilds (useful_builds.hpp). A class is the suit of the next card that
// a line plays, and one more holds the lines that redeal first.
#pragma once

#include <optional>

#include "search/general/pruned_moves.hpp"
#include "search/prover/useful_builds.hpp"

namespace winnable::prover {

// A set of classes. Without any sorting there is one.
using Continuations = std::uint64_t;

class LineClasses {
 public:
  LineClasses(const Position& start, Reductions reductions);

  // What a key can leave out, because the classes account for it.
  bool ignore_redeals() const { return sorting_ == Sorting::kByRedeals; }
  bool ignore_waste_size() const { return sorting_ == Sorting::kByTalonCards; }

  Continuations all_of(const Position& position) const;

  // Says what the moves of one position do for some of its continuations.
  class Filter {
   public:
    Filter(const LineClasses& classes, const Position& position, Continuations wanted,
           bool is_forced);

    // Whether a line among them may start with this move.
    bool allows(const general::CompoundMove& move) const;
    // The classes that the rest of such a line may be in. `after` is where the move leads.
    Continuations after(const general::CompoundMove& move, const Position& after) const;

   private:
    Continuations suits_served_by(Card card) const;

    const LineClasses& classes_;
    const Position& position_;
    Continuations wanted_;
    std::array<CardSet, kSuits> useful_builds_{};
  };

 private:
  enum class Sorting { kNone, kByRedeals, kByTalonCards, kBySuits };

  Sorting sorting_ = Sorting::kNone;
  std::optional<UsefulBuilds> useful_builds_;
};

}  // namespace winnable::prover
