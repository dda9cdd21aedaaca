#include "difficulty/players_v1/skill_levels.hpp"

#include "difficulty/players_v1/player.hpp"

namespace winnable::players {
namespace {

struct SkillLevel {
  Skill skill;
  int games;
};

constexpr SkillLevel kSkillLevels[] = {
    {{.lookahead = 1, .noise = 10, .undoes = false}, 10},
    {{.lookahead = 5, .noise = 8, .undoes = false}, 2},
    {{.lookahead = 250, .noise = 6, .undoes = false}, 2},
    {{.lookahead = 400, .noise = 6, .undoes = true}, 2},
};
constexpr int kAllGames = 1000;

}  // namespace

std::optional<Trial> try_players(const Position& position, int fewest, int most, Budget& budget) {
  const Facts facts(position);
  const View start(facts, position);
  Trial trial;
  std::uint64_t seed = 0;
  int unplayed = kAllGames;
  for (const auto& [skill, games] : kSkillLevels) {
    const int weight = kAllGames / static_cast<int>(std::size(kSkillLevels)) / games;
    for (int game = 0; game < games; ++game, unplayed -= weight) {
      if (trial.losses > most || trial.losses + unplayed < fewest) return std::nullopt;
      trial.count(play(start, skill, ++seed, budget), weight);
    }
  }
  return trial;
}

}  // namespace winnable::players
