// Looks for an easier game (easing.hpp) that is lost. The easier a game is, the cheaper it is to
// search. So this settles on the easiest game that a short run does not win. If a longer search
// wins that one after all, it goes on to a harder one.
//
// It keeps two such games. The main game frees only whole ranks, from the kings down, so there are
// few to go through. A core starts from the main game and frees every further pair that it can
// without being won at once. Its search is often a hundred times smaller. But there are very many
// cores, and most are won in the end, so they get only half of the nodes.
#pragma once

#include <memory>
#include <vector>

#include "search/klondike/easing.hpp"
#include "search/klondike/restarts.hpp"

namespace winnable::klondike {

class EasierGames {
 public:
  EasierGames(const Deal& real, Budget& budget);

  // Whether it is their turn: some easier game might still be lost, and they have not had their
  // share of the nodes, given how many the real game has had.
  bool are_due(std::uint64_t real_nodes) const;

  // Works for about `nodes` nodes, or until it finds a new guide. If it proves the loss, it returns
  // the name of the method.
  const char* refute(std::uint64_t nodes);

  // The order that won the last easier game. Most of it often wins the harder games too.
  const ReleaseOrder& guide() const { return guide_; }

  std::uint64_t nodes() const { return nodes_; }

 private:
  struct Candidate {
    Easing easing{};
    std::unique_ptr<Restarts> game;  // none until one is chosen
    std::uint64_t nodes = 0;         // spent on the last game that was chosen
  };

  Verdict choose_main();
  Verdict choose_core();
  Verdict try_main(Easing easing);
  Verdict go_on(Candidate& candidate, std::uint64_t nodes);
  bool is_known_to_be_won(Easing easing) const;
  Verdict note(Easing easing, const RunResult& result);

  const Deal& real_;
  Budget& budget_;
  std::vector<Easing> won_;
  ReleaseOrder guide_;
  std::uint64_t nodes_ = 0;
  Candidate main_, core_;  // without a main game, the real one takes its place
  bool must_choose_main_ = true;
  bool has_cores_ = false;            // whether the main game may have one that is not won
  std::uint64_t nodes_on_cores_ = 0;  // of this main game
};

}  // namespace winnable::klondike
