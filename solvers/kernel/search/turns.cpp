#include "search/turns.hpp"

#include "search/beam/search.hpp"
#include "search/prover/prover.hpp"
#include "support/race.hpp"

namespace winnable {
namespace {

constexpr std::size_t kNarrowestBeam = 4, kWidestBeam = 1 << 17;
// Beams double in width at first. Where those fail, the costs mislead them, and many beams with
// biased costs win sooner than a few wide ones.
constexpr std::size_t kNarrowestBiasedBeam = 64, kSlownessOfBiasedBeams = 4;
// The units of the weights `head_start`, and `complete_share` and `prover_share`.
constexpr std::uint64_t kStatesPerHeadStart = 64, kShares = 32;
constexpr std::uint64_t kLongestTurnWithoutBeams = 1 << 20;

// The searches of one thread.
class Turns {
 public:
  Turns(prover::Knowledge& knowledge, const beam::Weights& weights, ResumableSearch first_search,
        int thread, Budget& budget)
      : knowledge_(knowledge),
        weights_(weights),
        first_search_(std::move(first_search)),
        thread_(thread),
        budget_(budget) {}

  Outcome run() {
    std::optional<Outcome> outcome = run_first(kStatesPerHeadStart * weights_.head_start);
    while (!outcome) {
      const std::uint64_t nodes_before = budget_.nodes();
      budget_.spend_node();  // so that the budget ends even if no search has room to start
      outcome = run_beam();
      // Where there are no beams, the turns double all the same.
      const std::uint64_t nodes = knowledge_.reductions.use(kBeam)
                                      ? budget_.nodes() - nodes_before
                                      : std::min(nodes_before + kShares, kLongestTurnWithoutBeams);
      if (!outcome) outcome = run_prover(nodes * weights_.prover_share / kShares + 1);
      if (!outcome) outcome = run_first(nodes * weights_.complete_share / kShares + 1);
    }
    return *outcome;
  }

 private:
  // Returns nullopt, and calls `make_room`, if the memory runs out.
  template <typename Search, typename MakeRoom>
  static std::optional<Outcome> unless_memory_is_full(Search search, MakeRoom make_room) {
    std::optional<Outcome> outcome;
    if (!fits_in_memory([&] { outcome = search(); })) make_room();
    return outcome;
  }

  std::uint64_t next_seed() { return ++seeds_ + (std::uint64_t{thread_} << 32); }

  std::optional<Outcome> run_first(std::uint64_t nodes) {
    if (!first_search_) return std::nullopt;
    if (!knowledge_.reductions.use(kProver)) return first_search_(nodes);  // no other could go on
    return unless_memory_is_full([&] { return first_search_(nodes); },
                                 [&] { first_search_ = nullptr; });
  }

  std::optional<Outcome> run_beam() {
    if (!knowledge_.reductions.use(kBeam)) return std::nullopt;
    const auto search = [&]() -> std::optional<Outcome> {
      const bool is_plain = width_ < std::min(kNarrowestBiasedBeam, widest_);
      const std::uint64_t seed = is_plain && thread_ == 0 ? 0 : next_seed();
      std::optional<Line> line =
          beam::search(knowledge_.start, width_, seed, weights_, knowledge_.reductions, budget_);
      width_ = std::min(width_ + (is_plain ? width_ : width_ / kSlownessOfBiasedBeams), widest_);
      if (!line) return std::nullopt;
      return Outcome{std::move(line), "beam"};
    };
    return unless_memory_is_full(search,
                                 [&] { width_ = widest_ = std::max(width_ / 2, std::size_t{1}); });
  }

  std::optional<Outcome> run_prover(std::uint64_t nodes) {
    if (!knowledge_.reductions.use(kProver)) return std::nullopt;
    const auto search = [&] {
      if (!prover_) prover_.emplace(knowledge_, next_seed(), budget_);
      return prover_->run(nodes);
    };
    // If the memory runs out, the prover starts again in another order, with all that it has
    // proved. The first search gives its memory up.
    return unless_memory_is_full(search, [&] {
      prover_.reset();
      first_search_ = nullptr;
    });
  }

  prover::Knowledge& knowledge_;
  const beam::Weights& weights_;
  ResumableSearch first_search_;
  std::optional<prover::Prover> prover_;
  const std::uint32_t thread_;
  Budget& budget_;
  std::size_t width_ = kNarrowestBeam, widest_ = kWidestBeam;
  std::uint64_t seeds_ = 0;
};

}  // namespace

Outcome solve_in_turns(const Position& position, const beam::Weights& weights,
                       Reductions reductions, const FirstSearch& start_first, Budget& budget) {
  prover::Knowledge knowledge(position, reductions, budget);
  const bool others_can_help = reductions.use(kBeam) || reductions.use(kProver);
  return *race(others_can_help ? budget.threads() : 1, budget, [&](int thread, Budget& own) {
    return std::optional(Turns(knowledge, weights, start_first(thread, own), thread, own).run());
  });
}

}  // namespace winnable
