#include "advice/klondike_sampling.hpp"

#include <cmath>
#include <numeric>
#include <stdexcept>

#include "search/klondike/applies.hpp"
#include "search/klondike/plan.hpp"
#include "search/klondike/random.hpp"
#include "search/klondike/safe_stock.hpp"
#include "search/klondike/search.hpp"

namespace winnable::klondike {
namespace {

// All were chosen by playing the same deals with other values.
constexpr double kDiscountPerHeadMoveUndone = 0.96;
constexpr std::uint64_t kMostHeadMovesUndone = 60;
constexpr std::uint64_t kMostNodesPerSample = 1000;
constexpr int kSamplesPerRound = 12;
constexpr int kFewestRounds = 2;
constexpr double kStandardErrorsToDrop = 1.5;
constexpr double kPriorSquaredGap = 0.25;  // keeps a few like samples from deciding

// Factors on a candidate's score: see `information_factor`.
constexpr double kBonusPerCardUnderHead = 0.02;
constexpr int kUsualCardsUnderHead = 2;
constexpr double kUsefulTalonCardFactor = 0.92;
constexpr double kOtherTalonCardFactor = 0.81;

// The relaxation looks at face-down cards, and would spare a search the mistakes that a player
// makes. A player also weighs the move of every head.
constexpr Reductions kAsAPlayerSearches{.switched_off = kRelaxation | kUsefulHeads};

struct Candidate {
  std::optional<Card> card;  // to release; without one, draw until an unseen card shows
  std::vector<double> scores{};

  double total() const { return std::accumulate(scores.begin(), scores.end(), 0.0); }
};

// Whether the samples so far show that `other` is worse than `leader`.
bool is_behind(const Candidate& other, const Candidate& leader) {
  const auto samples = static_cast<double>(leader.scores.size());
  double sum = 0, squares = 0;
  for (std::size_t index = 0; index < leader.scores.size(); ++index) {
    const double gap = leader.scores[index] - other.scores[index];
    sum += gap;
    squares += gap * gap;
  }
  const double error_of_sum = std::sqrt(squares - sum * sum / samples + kPriorSquaredGap);
  return sum > kStandardErrorsToDrop * error_of_sum;
}

class Adviser {
 public:
  Adviser(const Position& position, CardSet unseen, Budget& budget)
      : position_(position), unseen_(unseen), budget_(budget), deal_(position, kAsAPlayerSearches) {
    for (Card card : Each{unseen}) {
      shuffled_.push_back(card);
      unseen_slots_ |= deal_.slot[card];
    }
  }

  Advice advise(int effort) {
    std::vector<Candidate> candidates = list_candidates();
    if (candidates.empty()) return {};
    std::optional<Stop> stop;
    try {
      race(candidates, effort);
    } catch (Stop spent) {
      stop = spent;
      // The last sample may have been played for only some of them.
      const std::size_t whole = candidates.back().scores.size();
      for (Candidate& candidate : candidates) candidate.scores.resize(whole);
      std::ranges::stable_sort(candidates, std::greater{}, &Candidate::total);
    }
    const Candidate& best = candidates[0];
    const auto samples = static_cast<int>(best.scores.size());
    // A lone move gets few samples, so it is played even if they all lose.
    const bool had_extra_rounds = samples > kFewestRounds * kSamplesPerRound;
    if (!stop && best.total() == 0 && had_extra_rounds) return {{}, 0, samples};
    return {plan_for(best), best.total() / std::max(samples, 1), samples, stop};
  }

 private:
  // Plays samples in rounds, and after each drops the candidates that have fallen behind.
  void race(std::vector<Candidate>& candidates, int effort) {
    int spent = 0;
    for (int round = 0; round < kFewestRounds || (candidates.size() > 1 && spent < effort);
         ++round) {
      for (int sample = 0; sample < kSamplesPerRound; ++sample) play_sample(candidates);
      spent += kSamplesPerRound * static_cast<int>(candidates.size());
      std::ranges::stable_sort(candidates, std::greater{}, &Candidate::total);
      const Candidate leader = candidates[0];
      std::erase_if(candidates, [&](const Candidate& other) { return is_behind(other, leader); });
    }
  }

  // The draws and redeal that bring the next unseen card to the top of the waste, if any do.
  Line draws_to_unseen() const {
    Position position = position_;
    Line draws;
    bool has_redealt = false;
    while (position.is_legal(position.draw_or_redeal())) {
      const Move move = position.draw_or_redeal();
      if (move == kRedeal) {
        if (has_redealt) break;
        has_redealt = true;
      }
      draws.push_back(move);
      position.play(move);
      if (!position.waste().empty() && (unseen_ & only(position.waste().back()))) return draws;
    }
    return {};
  }

  std::vector<Candidate> list_candidates() {
    const State state = canonical(deal_, deal_.start);
    const Continuations continuations = all_continuations(deal_, state);
    const bool can_look = !draws_to_unseen().empty();
    const CardSet forced = forced_cards(deal_, state, continuations) & ~unseen_;
    if (forced) return {Candidate{lowest(forced)}};
    if (can_look && deal_.free_redeals) return {Candidate{}};  // looking costs nothing

    // What lies beyond the next unseen card is better decided once that has been seen.
    Slots postponed = unseen_slots_;
    const Slots next_unseen = first_slot(unseen_slots_ & deal_.this_pass(state));
    if (next_unseen && can_look) postponed |= ~(continuations & slots_before(next_unseen));
    std::vector<Candidate> candidates;
    Game game(deal_, budget_);
    for (Card card : Search(game, budget_).releasable_cards(state)) {
      if (!(deal_.slot[card] & postponed)) candidates.push_back({card});
    }
    if (can_look) candidates.push_back({});
    return candidates;
  }

  // The position with its unseen cards dealt anew, by a Fisher-Yates shuffle.
  Position random_sample() {
    std::array<Card, kCards> renamed;
    std::iota(renamed.begin(), renamed.end(), 0);
    for (std::size_t size = shuffled_.size(); size > 1; --size) {
      random_ = next_random(random_);
      const std::size_t below_size = ((random_ >> 32) * size) >> 32;
      std::swap(shuffled_[size - 1], shuffled_[below_size]);
    }
    auto next = shuffled_.begin();
    position_.for_each_card([&](Card card) {
      if (unseen_ & only(card)) renamed[card] = *next++;
    });
    Position sample = position_;
    sample.rename(renamed);
    return sample;
  }

  void play_sample(std::vector<Candidate>& candidates) {
    const Position sample = random_sample();
    Game game(Deal(sample, kAsAPlayerSearches), budget_);
    Search search(game, budget_);
    search.limit_head_moves_undone(kMostHeadMovesUndone);
    for (Candidate& candidate : candidates) {
      game.table.clear();  // what one candidate has proved must not flatter the next
      State from = canonical(game.deal, game.deal.start);
      Verdict verdict;
      if (candidate.card) {
        verdict = search.run_after(from, *candidate.card, kMostNodesPerSample);
      } else {
        Position looked = sample;
        for (Move draw : draws_to_unseen()) looked.play(draw);
        from.waste = first_slots(static_cast<int>(looked.waste().size()));
        if (!deal_.free_redeals) from.redeals = static_cast<std::int8_t>(looked.redeals());
        verdict = search.run(from, kMostNodesPerSample);
      }
      double score = verdict == Verdict::kWon ? 1 : 0;
      for (std::uint64_t undone = 0; undone < search.head_moves_undone(); ++undone) {
        score *= kDiscountPerHeadMoveUndone;
      }
      candidate.scores.push_back(score * information_factor(candidate, from));
    }
  }

  // A search that knows the sample gains nothing from turning a card up, but a player does. So deep
  // stacks count for a little more, and a talon card for less, the more so if it is of no use yet.
  double information_factor(const Candidate& candidate, const State& state) const {
    if (!candidate.card) return 1;
    const Card card = *candidate.card;
    if (!deal_.slot[card]) {
      return 1 + kBonusPerCardUnderHead * (deal_.count_under[card] - kUsualCardsUnderHead);
    }
    const CardSet parents_of_heads = to_parents(either_twin(state.heads));
    const CardSet useful = parents_of_heads | next_on_foundations(deal_.start.foundations);
    return (only(card) & useful) ? kUsefulTalonCardFactor : kOtherTalonCardFactor;
  }

  Line plan_for(const Candidate& candidate) const {
    if (!candidate.card) return draws_to_unseen();
    return expand_plan(position_, make_plan(deal_, {*candidate.card}, Until::kLastCommitment));
  }

  const Position& position_;
  CardSet unseen_;
  Budget& budget_;
  Deal deal_;
  std::vector<Card> shuffled_;  // the unseen cards, in the order of the last sample
  Slots unseen_slots_ = 0;
  std::uint64_t random_ = 1;
};

}  // namespace

Advice advise(const Position& position, CardSet unseen, int effort, Budget& budget) {
  if (!applies_to(position)) throw std::invalid_argument("fair advice needs Klondike's shape");
  return Adviser(position, unseen & position.rules().pack(), budget).advise(effort);
}

}  // namespace winnable::klondike
