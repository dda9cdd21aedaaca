// Alpha-beta with a null window, for any trick game. A `Game` gives the rules, the cut-offs and the
// order of the cards: see whist.hpp and points.hpp.
#pragma once

#include <bit>

#include "support/budget.hpp"
#include "tricks/bounds_table.hpp"
#include "tricks/move_picker.hpp"
#include "tricks/position.hpp"

namespace winnable::tricks {

template <typename Game>
class Search {
 public:
  using Position = tricks::Position<Game::kSeats>;

  Search(const Game& game, Budget& budget)
      : game_(game), budget_(budget), table_(budget), killers_(budget, kKillers) {}

  // Whether we get `need` points from this trick on, if the seat to play plays the card.
  Bound after(const Position& position, const Trick& trick, Card card, int need) {
    const Trick next = trick.with(card, game_.seats(), game_.trumps());
    if (next.size < game_.seats()) return within_trick(position, next, need);
    return after_trick(position, next, need);
  }

  // Takes the cards of a whole trick out of the hands, once the game has settled it.
  void gather(const Trick& trick, Position& position) const {
    position.leader = trick.winner;
    --position.tricks;
    for (int seat = 0; seat < game_.seats(); ++seat) {
      position.add_to_length(seat, suit_of(highest(position.hands[seat] & trick.cards)), -1);
    }
    for (Cards left = trick.cards; left; left ^= only(lowest(left))) {
      for (Cards& hand : position.hands) hand = close_gap(hand, lowest(left));
      if constexpr (Game::kCardsCount) {
        position.counting = close_gap(position.counting, lowest(left));
        position.special = close_gap(position.special, lowest(left));
      }
    }
  }

 private:
  static constexpr std::size_t kOwnerBits = std::bit_width(unsigned{Game::kSeats - 1});
  using Table = BoundsTable<Game::kKeyWords, kOwnerBits>;

  Bound after_trick(const Position& position, const Trick& trick, int need) {
    Position next = position;
    const int gained = game_.settle(trick, next);
    Bound bound;
    if (gained + next.stake < need) {
      bound.value = next.stake;
    } else if (gained < need) {
      gather(trick, next);
      bound = between_tricks(next, need - gained);
      for (Cards left = trick.cards; left; left &= left - 1) {
        bound.relevant = reopen_gap(bound.relevant, highest(left));
      }
    }
    bound.value += gained;
    // The winner's rank mattered only if it met another card of its suit.
    const Cards rivals = trick.cards & whole_suit(suit_of(trick.winning_card));
    if (rivals != only(trick.winning_card)) bound.relevant |= down_to(trick.winning_card);
    if (game_.is_ours(trick.winner) == (bound.value >= need)) {
      game_.count_won_cards(position, trick, need, bound);
    }
    return bound;
  }

  Bound between_tricks(const Position& position, int need) {
    const Trick trick{.to_play = position.leader};
    if (position.tricks == 1) return within_trick(position, trick, need);

    typename Table::Signature signature;
    signature.owners = owners_in(position);
    signature.key = game_.key(position, signature.owners);
    table_.prefetch(signature);
    if (const auto sure = game_.cut_off(position, need)) return *sure;
    signature.worth = game_.worth(position, ~Cards{0});
    if (const auto known = table_.find(signature, need, position.stake)) return *known;

    budget_.spend_node();
    const Bound bound = within_trick(position, trick, need);
    Gains gains;
    if (bound.value >= need) {
      gains.ours = static_cast<std::int16_t>(bound.value);
    } else {
      gains.theirs = static_cast<std::int16_t>(position.stake - bound.value);
    }
    signature.worth = game_.worth(position, bound.relevant);
    table_.store(signature, bound.relevant, gains);
    return bound;
  }

  // Two reductions leave cards untried, besides those that the game finds dominated. Neither
  // applies to a special card, which is more than its rank and its points.
  //
  // Equivalent cards. Neighbours in one hand that are worth no points are the same card under
  // another name, so only the lowest of such a sequence is tried.
  //
  // Small cards. If a card fails and is not relevant to the proof of that, then the hand's other
  // cards of its suit that are not relevant fail too. Playing one of those instead only exchanges
  // two cards that the proof neither compares nor counts.
  Bound within_trick(const Position& position, const Trick& trick, int need) {
    const Cards legal = game_.legal(position, trick, trick.to_play);
    if ((legal & (legal - 1)) == 0) return after(position, trick, highest(legal), need);

    const Cards ordinary = legal & ~position.special;
    const Cards plain = legal & ~position.counting;
    const Cards merged = plain & plain >> 1;  // each with the next lower card
    const Dominated dominated = game_.dominated(position, trick, ordinary);
    const bool is_ours = game_.is_ours(trick.to_play);
    Bound best{is_ours ? 0 : position.stake};
    MovePicker<Game> picker(game_, position, trick, killers_);
    for (Cards untried = legal & ~merged & ~dominated.cards; untried;) {
      const Card card = picker.next(untried);
      untried ^= only(card);
      Bound bound = after(position, trick, card, need);
      if ((bound.value >= need) == is_ours) {
        picker.remember(card);
        return bound;
      }
      if (only(card) & ordinary & ~bound.relevant) {
        const Cards suit = whole_suit(suit_of(card));
        untried &= ~(suit & ordinary & ~bound.relevant);
        // A sequence stays one in other positions only if all of it is relevant, or none.
        while (const Cards more = (bound.relevant & merged & suit) << 1 & ~bound.relevant) {
          bound.relevant |= more;
        }
      }
      best.value = is_ours ? std::max(best.value, bound.value) : std::min(best.value, bound.value);
      best.relevant |= bound.relevant;
    }
    if (best.relevant & dominated.higher) best.relevant |= dominated.compared;
    return best;
  }

  static std::array<Cards, kOwnerBits> owners_in(const Position& position) {
    std::array<Cards, kOwnerBits> owners{};
    for (int seat = 1; seat < Game::kSeats; ++seat) {
      for (std::size_t bit = 0; bit < kOwnerBits; ++bit) {
        if (seat >> bit & 1) owners[bit] |= position.hands[seat];
      }
    }
    return owners;
  }

  const Game game_;
  Budget& budget_;
  Table table_;
  Killers killers_;
};

}  // namespace winnable::tricks
