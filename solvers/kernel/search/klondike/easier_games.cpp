#include "search/klondike/easier_games.hpp"

#include <algorithm>

#include "search/klondike/relaxation/relaxation.hpp"

namespace winnable::klondike {
namespace {

constexpr int kFewestOrderedSlots = 6;  // but for none
constexpr int kSlotsPerStep = 3;
constexpr std::uint64_t kShortestTrial = 150, kShortestTrialOfCore = 60;
constexpr std::uint64_t kNodesPerTrialNode = 50;
constexpr int kTrialBranchings = 300;
constexpr std::uint64_t kNodesBeforeCores = 300;
constexpr std::uint64_t kNodesPerRealNode = 4;
// A limit on redeals makes the real game the smaller, and is itself the cause of most losses. An
// easier game then helps soon or hardly at all, so after an even start it gets a small share.
constexpr std::uint64_t kEvenNodesWithFewRedeals = 1000, kRealNodesPerNodeWithFewRedeals = 16;

}  // namespace

EasierGames::EasierGames(const Deal& real, Budget& budget) : real_(real), budget_(budget) {}

bool EasierGames::are_due(std::uint64_t real_nodes) const {
  if (!must_choose_main_ && !main_.game) return has_cores_ && nodes_ <= real_nodes;
  if (real_.free_redeals) return nodes_ <= real_nodes * kNodesPerRealNode;
  const std::uint64_t late_share = real_nodes / kRealNodesPerNodeWithFewRedeals;
  return nodes_ <= std::min(real_nodes, kEvenNodesWithFewRedeals + late_share);
}

const char* EasierGames::refute(std::uint64_t nodes) {
  const std::uint64_t nodes_before = budget_.nodes();
  const bool main_has_had_more = main_.nodes > kNodesBeforeCores + nodes_on_cores_;
  const bool is_turn_of_core =
      !must_choose_main_ && has_cores_ && (!main_.game || main_has_had_more);
  Verdict verdict;
  if (is_turn_of_core) {
    verdict = core_.game ? go_on(core_, nodes) : choose_core();
    nodes_on_cores_ += budget_.nodes() - nodes_before;
  } else if (must_choose_main_) {
    verdict = choose_main();
  } else {
    verdict = go_on(main_, nodes);
    must_choose_main_ = verdict == Verdict::kWon;
  }
  nodes_ += budget_.nodes() - nodes_before;
  if (verdict != Verdict::kLost) return nullptr;
  return is_turn_of_core || main_.easing.free_pairs ? "free-pairs" : "loose-stock";
}

// Keeps as little of the talon's order as it can, and then frees as many ranks as it can.
Verdict EasierGames::choose_main() {
  const int all_slots = count(real_.in_order(real_.start));
  main_.easing = {.ordered_slots = all_slots, .free_pairs = 0};
  core_ = {};
  if (real_.reductions.use(kLooseStock)) {
    for (int slots = 0; slots < all_slots && !main_.game;
         slots = std::max(slots + kSlotsPerStep, kFewestOrderedSlots)) {
      if (try_main({slots, 0}) == Verdict::kLost) return Verdict::kLost;
    }
  }
  const int slots = main_.easing.ordered_slots;
  if (real_.reductions.use(kFreePairs)) {
    for (int rank = real_.ranks - 1; rank > 0; --rank) {
      const Verdict verdict = try_main({slots, real_.pack & ~up_to_rank(rank)});
      if (verdict == Verdict::kLost) return verdict;
      if (verdict == Verdict::kWon) break;
    }
  }
  must_choose_main_ = false;
  main_.nodes = nodes_on_cores_ = 0;
  // Where the talon has an order, free cards leave it in so many more ways that cores gain nothing.
  has_cores_ = slots == 0 && real_.reductions.use(kFreePairs);
  return Verdict::kUnfinished;
}

// Makes the game the main one, unless it is won.
Verdict EasierGames::try_main(Easing easing) {
  if (is_known_to_be_won(easing)) return Verdict::kWon;
  const Deal deal = eased(real_, easing);
  auto game = std::make_unique<Restarts>(deal, budget_);
  // The harder the last game was to win, the longer its successors may take.
  RunResult result = game->follow(guide_, kShortestTrial + main_.nodes / kNodesPerTrialNode);
  if (result.verdict == Verdict::kUnfinished &&
      relaxed_start_is_lost(deal, kTrialBranchings, budget_)) {
    result.verdict = Verdict::kLost;
  }
  if (result.verdict == Verdict::kUnfinished) result = game->go_on(guide_, 1);
  if (result.verdict != Verdict::kWon) {
    main_.easing = easing;
    main_.game = std::move(game);
  }
  return note(easing, result);
}

// Frees one pair after another, from the highest, and skips a pair if freeing it lets a short run
// win. Each core that was won after all rules out the games that are as easy, so the next one
// differs.
Verdict EasierGames::choose_core() {
  const std::uint64_t trial = kShortestTrialOfCore + core_.nodes / kNodesPerTrialNode;
  core_ = {.easing = main_.easing, .game = nullptr};
  CardSet untried = real_.pack & ~real_.kings & ~kAces & ~main_.easing.free_pairs;
  while (untried) {
    const CardSet pair = either_twin(only(highest(untried)));
    untried &= ~pair;
    const Easing easing{core_.easing.ordered_slots, core_.easing.free_pairs | pair};
    if (is_known_to_be_won(easing)) continue;
    auto game = std::make_unique<Restarts>(eased(real_, easing), budget_);
    const Verdict verdict = note(easing, game->follow(guide_, trial));
    if (verdict == Verdict::kWon) continue;
    core_ = {.easing = easing, .game = std::move(game)};
    if (verdict == Verdict::kLost) return verdict;
  }
  has_cores_ = core_.game != nullptr;
  return Verdict::kUnfinished;
}

Verdict EasierGames::go_on(Candidate& candidate, std::uint64_t nodes) {
  candidate.nodes += nodes;
  const Verdict verdict = note(candidate.easing, candidate.game->go_on(guide_, nodes));
  if (verdict == Verdict::kWon) candidate.game.reset();
  return verdict;
}

bool EasierGames::is_known_to_be_won(Easing easing) const {
  return std::ranges::any_of(won_, [&](Easing won) { return easing.is_as_easy_as(won); });
}

Verdict EasierGames::note(Easing easing, const RunResult& result) {
  if (result.verdict == Verdict::kWon) {
    won_.push_back(easing);
    guide_ = result.order;
  }
  return result.verdict;
}

}  // namespace winnable::klondike
