// Looks for an easier game (easing.hpp) that is lost. The easiest are the cheapest, so it settles
// on the easiest that it cannot win at once. If it wins that after all, it takes a harder one.
//
// It keeps two such games. The main one frees only whole ranks from the top, so there are few to go
// through. The core frees every further pair that it can, and is often a hundred times smaller. But
// there are very many cores, and most are won in the end, so they get only half of the nodes.
#pragma once

#include <memory>
#include <vector>

#include "search/klondike/easing.hpp"
#include "search/klondike/restarts.hpp"

namespace winnable::klondike {

class EasierGames {
 public:
  EasierGames(const Deal& real, Budget& budget);

  // Whether one is left that might be lost, and has not had its share beside the real game's nodes.
  bool are_due(std::uint64_t real_nodes) const;

  // Works for about so many nodes, or until it finds a new guide. If it proves the loss, it returns
  // the name of the method.
  const char* refute(std::uint64_t nodes);

  // The order that won the last of them. Most of it often wins the harder games too.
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
