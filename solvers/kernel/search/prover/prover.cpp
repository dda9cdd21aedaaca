#include "search/prover/prover.hpp"

#include "search/expand_plan.hpp"
#include "search/prover/dead_end.hpp"
#include "support/state_store.hpp"

namespace winnable::prover {
namespace {

using general::CompoundMove;

// A move counts as irreversible if it lowers one of the counts below. No move raises a count unless
// it lowers an earlier one, so no line makes such moves for ever. In order, the counts are: the
// redeals that are left; the cards of the talon; those of the stock, if redeals are limited; those
// of the reserve, with the locked ones; those in play, if none can return; the face-down cards; and
// the cards that lie where they could not be put, unless free redeals may deal them there again.
//
// An irreversible move that is missed here only makes a region larger.
bool is_irreversible(const Position& before, const CompoundMove& compound, const Position& after) {
  const Rules& rules = before.rules();
  const bool passes_are_limited = before.redeals() != Position::kUnlimited;
  if (after.redeals() < before.redeals() || after.talon().size() < before.talon().size() ||
      (passes_are_limited && after.stock().size() < before.stock().size()) ||
      after.reserve().size() < before.reserve().size() ||
      (!rules.has_returns && after.cards_left() < before.cards_left())) {
    return true;
  }
  const Move move = compound.move;
  if (move.from >= before.columns() || before.gathers_freely()) return false;
  if (after.face_down(move.from) < before.face_down(move.from)) return true;
  const Cards source = before.column(move.from);
  const int depth = depth_of(move, source);
  const CardSet fitting = depth == 0 ? rules.space_fillers : rules.children_of[source[depth - 1]];
  return !(fitting & only(move.card));
}

}  // namespace

Knowledge::Knowledge(const Position& start, Reductions reductions, Budget& budget)
    : start(start),
      reductions(reductions),
      classes(start, reductions),
      keys(start, {.column_order = reductions.use(kColumnSymmetry),
                   .waste_size = classes.ignore_waste_size(),
                   .redeals = classes.ignore_redeals()}),
      losses(budget) {}

Prover::Prover(Knowledge& knowledge, std::uint64_t seed, Budget& budget)
    : knowledge_(knowledge), budget_(budget), random_(seed), regions_(budget) {
  Step start{.move = {},
             .position = knowledge_.start,
             .continuations = knowledge_.classes.all_of(knowledge_.start),
             .key = {}};
  knowledge_.keys.write(start.position, start.key);
  try_exit(start);
}

std::optional<Outcome> Prover::run(std::uint64_t nodes) {
  const std::uint64_t last_node = budget_.nodes() + std::min(nodes, budget_.nodes_left());
  while (!regions_.empty()) {
    if (!regions_.exits().empty()) {
      Step& exit = regions_.exits().back();
      regions_.drop_last_exit();
      try_exit(exit);
    } else if (budget_.nodes() > last_node) {
      return std::nullopt;
    } else if (const Regions::Member* member = regions_.next_member()) {
      if (member->position.won()) return Outcome{.win = line_to_current(), .method = "prover"};
      expand(member->position, regions_.last().continuations);
    } else {
      leave_region();
    }
  }
  return Outcome{.win = std::nullopt, .method = "prover"};
}

Continuations Prover::not_known_to_lose(const Step& step) const {
  return step.continuations & ~knowledge_.losses.known_to_lose(step.key);
}

void Prover::try_exit(Step& exit) {
  exit.continuations = not_known_to_lose(exit);
  if (!exit.continuations) return;
  if (knowledge_.reductions.use<kDeadEnds>(exit.position) && is_dead_end(exit.position)) {
    knowledge_.losses.add(exit.key.words(), exit.continuations, 1, budget_);
  } else {
    regions_.enter(exit, budget_.nodes());
  }
}

// The position is a copy, since adding members may move the one that it came from.
void Prover::expand(const Position position, Continuations continuations) {
  budget_.spend_node();
  const bool is_forced = general::list_compound_moves(position, knowledge_.reductions, moves_);
  const LineClasses::Filter filter(knowledge_.classes, position, continuations, is_forced);
  for (const CompoundMove& move : moves_) {
    if (!filter.allows(move)) continue;
    Step& step = regions_.add_exit();
    step.move = move;
    step.position = general::after_compound_move(position, move, knowledge_.reductions);
    knowledge_.keys.write(step.position, step.key);
    if (is_irreversible(position, move, step.position)) {
      step.continuations = filter.after(move, step.position);
      knowledge_.losses.prefetch_slot(step.key);
      continue;
    }
    step.continuations = continuations;
    if (!regions_.contains(step.key) && not_known_to_lose(step)) regions_.add_member(step);
    regions_.drop_last_exit();
  }
  if (const std::span<Step> exits = regions_.exits(); exits.size() > 1) {
    random_ = random_ * kHashMultiplier + 1;
    std::swap(exits[(random_ >> 32) % exits.size()], exits.back());
  }
}

void Prover::leave_region() {
  const Regions::Region& region = regions_.last();
  const std::uint64_t nodes = budget_.nodes() - region.nodes_before;
  for (const Regions::Member& member : regions_.members()) {
    knowledge_.losses.add(regions_.key_of(member), region.continuations, nodes, budget_);
  }
  regions_.leave();
}

Line Prover::line_to_current() const {
  const std::vector<const Regions::Member*> path = regions_.path();
  Position position = knowledge_.start;
  Line line;
  for (const Regions::Member* member : std::span(path).subspan(1)) {
    member->move.play(position, &line);
    // kFreeStock may have put the waste back, which a real line does with draws and a redeal.
    draw_until_waste_has(member->position.waste().size(), position, line);
  }
  return line;
}

}  // namespace winnable::prover
