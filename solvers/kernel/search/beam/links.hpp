// How the beam scores and hashes positions.
//
// A link is a card and what it lies on. Cost and hash are sums over a position's links, with a term
// for the top of each column. A move changes one link and two tops, however many cards it carries,
// so the position after it is scored and hashed in constant time, without being built.
//
// The hash does not tell which of two like cards carries what. That keeps the beam varied, and may
// lose a win, but the beam never proves a loss.
#pragma once

#include "model/position.hpp"
#include "search/beam/weights.hpp"

namespace winnable::beam {

struct Score {
  int cost = 0;
  // A hash of the unbuilt links in the columns alone. Positions of one family differ only in moves
  // that are easily made and undone.
  std::uint32_t family = 0;
  std::uint64_t hash = 0;

  Score& operator+=(Score other) {
    cost += other.cost;
    family += other.family;
    hash += other.hash;
    return *this;
  }
  Score& operator-=(Score other) {
    cost -= other.cost;
    family -= other.family;
    hash -= other.hash;
    return *this;
  }
  friend Score operator+(Score left, Score right) { return left += right; }
  friend Score operator-(Score left, Score right) { return left -= right; }
};

// What each link costs under some rules and weights.
class LinkCosts {
 public:
  // In place of the card that another lies on.
  static constexpr int kTable = kCards;

  LinkCosts(const Rules& rules, const Weights& weights);

  const Weights& weights() const { return weights_; }
  int of(Card card, int under) const { return links_[under][card]; }
  // A card must leave one that lies face down, even if that is its parent.
  int on_face_down(Card card, Card under) const { return hidden_links_[under][card]; }
  // Whether the card lies above one of these that its foundation takes first.
  bool blocks(Card card, CardSet below) const { return below & earlier_[card]; }
  int of_top(Card card) const { return tops_[card]; }

 private:
  Weights weights_;
  std::array<std::array<std::int16_t, kCards>, kCards + 1> links_{}, hidden_links_{};
  std::array<CardSet, kCards> earlier_{};  // the cards that its foundation takes before each
  std::array<int, kCards> tops_{};
};

// Scores a position and its moves. The position must outlive this.
class Scorer {
 public:
  Scorer(const Position& position, const LinkCosts& costs);

  // This goes through all of the links.
  Score whole() const;
  // What a legal move adds to the score. It overlooks what triggers then do, the second card of a
  // pair, and a redeal.
  Score change(Move move) const;

 private:
  Score link(int index, int depth, Card card) const;
  int cost_of_burying(Cards below, Card card) const;
  Score top(int index, int card, int deals = 0) const;
  Score waste_link(Card card, CardSet below) const;
  Score loose_card(Pile pile, Card card) const;
  Score taken_off(Pile from, Card card, Card& last) const;
  Score change_by_draw() const;

  const Position& position_;
  const LinkCosts& costs_;
  const bool columns_differ_;
  Cards coming_;  // the cards that draws will deal to the columns
};

}  // namespace winnable::beam
