#include "fair/klondike_sampling.hpp"

#include "fair/race.hpp"
#include "search/klondike/applies.hpp"
#include "search/klondike/plan.hpp"
#include "search/klondike/safe_stock.hpp"
#include "search/klondike/search.hpp"
#include "support/random.hpp"
#include "support/require.hpp"

namespace winnable::fair {
namespace {

using namespace klondike;

// All were chosen by playing the same deals with other values.
constexpr double kDiscountPerHeadMoveUndone = 0.8;
constexpr std::uint64_t kMostHeadMovesUndone = 6;
constexpr std::uint64_t kMostNodesPerSample = 150;
constexpr int kFewestSamplesPerRound = 12;
constexpr int kFewestRounds = 2;
constexpr double kLeastError = 0.5;
// A search that can undo a head's move gains less from seeing a card than a player does. So to take
// a card from the talon, which shows none, counts for a little less.
constexpr double kTalonCardFactor = 0.98;

// The relaxation looks at face-down cards, and would spare a search the mistakes that a player
// makes. A player also weighs the move of every head.
constexpr Reductions kAsAPlayerSearches{.switched_off = kRelaxation | kUsefulHeads};

struct Candidate {
  std::optional<Card> card;  // to release; without one, draw until an unseen card shows
  Scores scores{};
};

std::vector<Card> cards_of(const Pool& pool) {
  std::vector<Card> cards;
  for (Card card = 0; card < kCards; ++card) cards.insert(cards.end(), pool[card], card);
  return cards;
}

// The draws and redeal that show the next unseen card, if any do.
Line draws_to_unseen(Position position) {
  Line draws;
  while (position.is_legal(position.draw_or_redeal())) {
    const Move move = position.draw_or_redeal();
    if (move == kRedeal && std::ranges::count(draws, kRedeal) > 0) break;
    position.play(draws.emplace_back(move));
    if (position.shows_unseen_card()) return draws;
  }
  return {};
}

class Adviser {
 public:
  Adviser(const View& view, Budget& budget)
      : seen_(view.position),
        pool_(cards_of(view.pool)),
        any_sample_(seen_.with_unseen_named(pool_)),
        deal_(any_sample_, kAsAPlayerSearches),
        budget_(budget) {}

  void advise(int effort, Advice& advice) {
    std::vector<Candidate> candidates = list_candidates();
    if (candidates.empty()) return;
    advice.plan = plan_for(candidates[0]);
    int spent = 0;
    for (int round = 0; round < kFewestRounds || (candidates.size() > 1 && spent < effort);
         ++round) {
      spent += play_round(candidates) * static_cast<int>(candidates.size());
      drop_those_behind(candidates, kLeastError);
      const Scores& scores = candidates[0].scores;
      const auto win = static_cast<float>(scores.total() / scores.samples());
      advice = {plan_for(candidates[0]), win, scores.samples()};
    }
    // A lone move gets few samples, so it is played even if they all lose.
    if (advice.win == 0 && candidates.size() > 1) advice.plan.clear();
  }

 private:
  std::vector<Candidate> list_candidates() {
    const State state = canonical(deal_, deal_.start);
    const CardSet unseen = set_of(pool_);
    const CardSet forced = forced_cards(deal_, state, all_continuations(deal_, state)) & ~unseen;
    if (forced) return {Candidate{lowest(forced)}};
    if (!draws_to_unseen(seen_).empty()) return {Candidate{}};  // looking costs nothing

    std::vector<Candidate> candidates;
    Game game(deal_, budget_);
    for (Card card : Search(game, budget_).releasable_cards(state)) {
      if (!(unseen & only(card))) candidates.push_back({card});
    }
    return candidates;
  }

  // Each shuffle is dealt once from each of its cards on, so that every card lies in every place
  // equally often. That takes most of the luck out of the next card. Returns how many it played.
  int play_round(std::vector<Candidate>& candidates) {
    int samples = 0;
    while (samples < kFewestSamplesPerRound) {
      random_.shuffle(std::span(pool_));
      for (std::size_t cut = 0; cut < pool_.size(); ++cut, ++samples) {
        std::ranges::rotate(pool_, pool_.begin() + 1);
        play_sample(seen_.with_unseen_named(pool_), candidates);
      }
    }
    return samples;
  }

  void play_sample(const Position& sample, std::vector<Candidate>& candidates) {
    Game game(Deal(sample, kAsAPlayerSearches), budget_);
    Search search(game, budget_);
    search.play_as_a_player(kMostHeadMovesUndone);
    const State start = canonical(game.deal, game.deal.start);
    for (auto& [card, scores] : candidates) {
      game.table.clear();  // what one candidate has proved must not flatter the next
      const Verdict verdict = card ? search.run_after(start, *card, kMostNodesPerSample)
                                   : search.run(start, kMostNodesPerSample);
      double score = verdict == Verdict::kWon ? 1 : 0;
      for (std::uint64_t undone = 0; undone < search.head_moves_undone(); ++undone) {
        score *= kDiscountPerHeadMoveUndone;
      }
      scores.by_sample.push_back(card && deal_.slot[*card] ? kTalonCardFactor * score : score);
    }
  }

  Line plan_for(const Candidate& candidate) const {
    if (!candidate.card) return draws_to_unseen(seen_);
    return expand_plan(any_sample_, make_plan(deal_, {*candidate.card}, Until::kLastCommitment));
  }

  const Position& seen_;
  std::vector<Card> pool_;  // in the order of the latest sample
  const Position any_sample_;
  const Deal deal_;  // of that sample
  Budget& budget_;
  Random random_{1};
};

}  // namespace

bool klondike_sampling_applies_to(const View& view) {
  const Position& position = view.position;
  if (!position.has(kKlondikeTraits) || position.redeals() != Position::kUnlimited) return false;
  return position.has_unseen_cards() && applies_to(position.with_unseen_named(cards_of(view.pool)));
}

void advise_by_klondike_sampling(const View& view, int effort, Budget& budget, Advice& advice) {
  require(klondike_sampling_applies_to(view), "the view does not have Klondike's shape");
  Adviser(view, budget).advise(effort, advice);
}

}  // namespace winnable::fair
