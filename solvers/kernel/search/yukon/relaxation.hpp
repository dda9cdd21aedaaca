// Reduction kLooseColumns, loss-only: a relaxation that forgets which column a moved card is in.
#pragma once

#include "search/yukon/state.hpp"
#include "support/state_store.hpp"

namespace winnable::yukon {

class Relaxation {
 public:
  Relaxation(const Deal& deal, Budget& budget) : deal_(deal), budget_(budget), known_(budget) {}

  // The stock must have been dealt.
  bool refutes(const State& state);

 private:
  struct Loose {
    CardSet moved, gone, covered, face_down;
    int columns_as_dealt;
  };
  void release(Loose& loose, Card card) const;
  int free_parents(const Loose& loose, Card card) const;
  bool may_move(const Loose& loose, Card card) const;
  bool wins(Loose loose);

  const Deal& deal_;
  Budget& budget_;
  StateStore<3> known_;
  std::array<Card, kCards> under_;
  std::array<Card, kCards + 1> over_;
  CardSet lost_parents_;
  std::uint64_t marks_;
};

}  // namespace winnable::yukon
