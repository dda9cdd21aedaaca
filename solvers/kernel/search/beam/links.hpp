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
  // A hash of the unbuilt links in the columns alone. Where columns are refilled, there may be no
  // such link, so the links of the bottom cards and of the waste count too. Positions of one family
  // differ only in moves that are easily made and undone.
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

  // A `seed` other than 0 makes each link that costs anything dearer by a random amount. A beam
  // then works on other links first, and so fails in other ways than the last one did.
  LinkCosts(const Rules& rules, const Weights& weights, std::uint64_t seed);

  const Weights& weights() const { return weights_; }
  int of(Card card, int under) const { return links_[under][card]; }
  // A card must leave one that lies face down, even if that is its parent.
  int on_face_down(Card card, Card under) const { return hidden_links_[under][card]; }
  // The cards that go to a foundation before this one: `surely` on every foundation that can still
  // take it, and `perhaps` on at least one of those.
  struct Earlier {
    CardSet surely, perhaps;
  };
  Earlier earlier(Card card, const Position::Tops& tops) const;
  // Whether that can change as the foundations grow, as it does where a suit is built both ways.
  bool order_may_change() const { return order_may_change_; }
  // A card's place on its foundation, from 1. The weights call that its rank, since in most games
  // the two are the same.
  int height(Card card) const { return heights_[card]; }
  // By how much the card is higher than the lowest of these, if it is.
  int rise(Card card, CardSet below) const;
  int of_top(Card card) const { return tops_[card]; }

 private:
  void read_foundations(const Rules& rules);
  int cost_of_link(const Rules& rules, Card card, Card under, bool is_face_up) const;

  Weights weights_;
  std::array<std::array<std::int16_t, kCards>, kCards + 1> links_{}, hidden_links_{};
  std::array<CardSet, kCards> earlier_{};  // the cards that its foundation takes before each
  std::array<int, kCards> tops_{}, heights_{};
  std::array<CardSet, kRanks + 1> of_height_{};
  bool heights_are_ranks_ = true, order_may_change_ = false;
  // For each card, its foundations. For each of those, by what it shows, the cards that it has
  // taken.
  std::array<form::Numbers, kCards> foundations_of_{};
  std::array<std::array<CardSet, kShut + 1>, kMostFoundations> taken_{};
  std::array<std::array<CardSet, kCards>, kMostFoundations> taken_before_{};
};

// Scores a position and its moves. The position must outlive this.
class Scorer {
 public:
  Scorer(const Position& position, const LinkCosts& costs);

  // This goes through all of the links.
  Score whole() const;
  // What a legal move adds to the score. It overlooks what triggers do besides refilling a column,
  // the second card of a pair, and a redeal.
  Score change(Move move) const;

 private:
  Score link(int index, int depth, Card card) const;
  int cost_of_burying(Cards below, Card card) const;
  Score top(int index, int card, int deals = 0) const;
  Score waste_link(Card card, CardSet below) const;
  Score top_of_waste() const;
  Score emptied(int index) const;
  Score loose_card(Pile pile, Card card) const;
  Score taken_off(Move move, Card& last) const;
  Score change_by_draw() const;

  const Position& position_;
  const LinkCosts& costs_;
  const bool columns_differ_, refills_;
  Cards coming_;  // the cards that draws will deal to the columns
};

}  // namespace winnable::beam
