// Hands out a node's cards: first the one that last cut off in a like situation, and then the
// others in the game's order, which is worked out only if it is needed.
#pragma once

#include <bit>
#include <cstdint>

#include "support/hashing.hpp"
#include "support/memory.hpp"
#include "tricks/moves.hpp"
#include "tricks/position.hpp"

namespace winnable::tricks {

// A card, by its suit and its place in the hand, which changes less often than its relative rank.
// Situations are told apart only by a hash. A false match costs time, and nothing else.
struct Killer {
  std::uint8_t check;  // never 0, once it is set
  std::uint8_t suit : 2, place : 4;
};
using Killers = Array<Killer>;
constexpr std::size_t kKillers = 1 << 14;

template <typename Game>
class MovePicker {
 public:
  MovePicker(const Game& game, const Position<Game::kSeats>& position, const Trick& trick,
             Killers& killers)
      : game_(game), position_(position), trick_(trick), hand_(position.hands[trick.to_play]) {
    // A killer is worse than the game's order for a discard, and for any reply where cards count.
    if (trick.size > 0 && (Game::kCardsCount || !(hand_ & trick.led_suit))) return;
    const std::uint64_t hash = trick.size == 0 ? hash_of_lead() : hash_of_reply();
    killer_ = &killers[hash >> (std::countl_zero(kKillers) + 1)];
    check_ = static_cast<std::uint8_t>(hash >> 32 | 1);
    if (killer_->check != check_) return;
    Cards from_place = hand_ & whole_suit(killer_->suit);
    for (int place = 0; place < killer_->place; ++place) from_place &= from_place - 1;
    suggested_ = from_place;
  }

  // One of the cards, of which there must be some.
  Card next(Cards untried) {
    if (const Cards suggested = std::exchange(suggested_, 0) & untried) return highest(suggested);
    if ((untried & (untried - 1)) == 0) return highest(untried);
    if (moves_.empty()) game_.order(position_, trick_, untried, moves_);
    for (;;) {
      const Card card = moves_.take_best();
      if (untried & only(card)) return card;
    }
  }

  void remember(Card card) {
    if (!killer_) return;
    const int suit = suit_of(card), place = count(holding(hand_ & down_to(card), suit)) - 1;
    *killer_ = {check_, static_cast<std::uint8_t>(suit), static_cast<std::uint8_t>(place)};
  }

 private:
  static std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
    return (std::rotl(hash, 29) + word) * kHashMultiplier;
  }

  // The lengths of the leader's suits, and the top cards that it and the seat opposite hold.
  std::uint64_t hash_of_lead() const {
    const int seat = trick_.to_play;
    const Cards lengths = (position_.lengths[seat / 4] >> (4 * (seat % 4))) & (15 * kEachSuit);
    const int opposite = (seat + game_.seats() / 2) % game_.seats();
    const Cards tops = (hand_ & kEachSuit) | (position_.hands[opposite] & kEachSuit) << 1;
    return mix(mix(seat, lengths), tops);
  }

  // The trick so far, and how the suit led lies.
  std::uint64_t hash_of_reply() const {
    std::uint64_t hash = mix(trick_.to_play + kLaneBits * trick_.winning_strength, trick_.size);
    hash = mix(hash, trick_.cards & trick_.led_suit);
    for (Cards hand : position_.hands) hash = mix(hash, hand & trick_.led_suit);
    return hash;
  }

  const Game& game_;
  const Position<Game::kSeats>& position_;
  const Trick& trick_;
  const Cards hand_;
  Killer* killer_ = nullptr;
  std::uint8_t check_ = 0;
  Cards suggested_ = 0;  // the killer, and the lower cards of its suit
  MoveList moves_;
};

}  // namespace winnable::tricks
