// A short key for a position. The position could be read back from it, so two keys are equal only
// if their positions are, apart from what `Omissions` leaves out. kColumnSymmetry
// (general/symmetry.hpp) lets it leave out the order of alike columns, and continuations.hpp the
// size of the waste or the number of redeals.
//
// Each pile is spelt out from its bottom card, which takes six bits. Every further card, and the
// end of the pile, has a prefix code that depends on the card before it:
//
//   0 and a number     a card that followed it when the search began
//   10 and a number    one of its children
//   110                the end of the pile
//   111 and six bits   any other card
//
// Most cards lie as they were dealt or built, and so have the short codes.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "model/position.hpp"

namespace winnable::prover {

struct CompactKey {
  // Enough for nine bits a card of two packs, and for all piles and counters.
  static constexpr int kMostWords = 24;

  std::span<const std::uint64_t> words() const { return {all_words.data(), size}; }

  std::uint32_t hash;
  std::uint32_t size;
  std::array<std::uint64_t, kMostWords> all_words;
};

// What a key leaves out.
struct Omissions {
  bool column_order = false;
  bool waste_size = false;
  bool redeals = false;
};

class KeyWriter {
 public:
  KeyWriter(const Position& start, Omissions omissions);

  void write(const Position& position, CompactKey& key) const;

 private:
  struct Code {
    std::uint16_t bits;
    std::uint16_t length;
  };
  class Bits;

  void write_pile(Cards cards, Bits& bits) const;
  void write_column(const Position& position, int index, Bits& bits) const;

  Omissions omissions_;
  int face_down_bits_ = 0;
  bool tops_follow_from_cards_;
  // [the card before][the card]. The rows are padded, which makes them quicker to index.
  std::array<std::array<Code, 64>, kCards> codes_;
};

}  // namespace winnable::prover
