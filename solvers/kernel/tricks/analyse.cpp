#include "tricks/analyse.hpp"

#include <algorithm>
#include <bit>

#include "support/require.hpp"
#include "tricks/points.hpp"
#include "tricks/search.hpp"
#include "tricks/whist.hpp"

namespace winnable::tricks {
namespace {

// Asks the search questions with a null window until the values are known. Its own cards have
// their true ranks, and the search's have relative ones.
template <typename Game>
class Analyser {
 public:
  Analyser(const Rules& rules, const Deal& deal, Budget& budget)
      : game_(rules), search_(game_, budget), trick_{.to_play = deal.leader} {
    for (Cards hand : deal.hands) in_play_ |= hand;
    for (int seat = 0; seat < rules.seats; ++seat) {
      for (Cards left = deal.hands[seat]; left; left &= left - 1) {
        position_.hands[seat] |= only(relative(highest(left)));
        position_.add_to_length(seat, suit_of(highest(left)), 1);
      }
    }
    position_.leader = deal.leader;
    position_.tricks = std::popcount(deal.hands[0]);
    game_.set_stake(position_, in_play_);
    for (Card card : deal.trick) {
      require(only(card) & in_play_ && only(relative(card)) & legal(), "an illegal card");
      play(card);
    }
  }

  void run(Aim aim, Analysis& analysis) {
    for (Card card : cards_in_order()) analysis.cards.push_back({card, 0, position_.stake});
    if (aim == Aim::kNarrowing) return narrow(analysis.cards);
    const int value = value_best_card(analysis.cards);
    if (aim == Aim::kBestCard) return;
    value_each_card(analysis.cards, value);
    if (aim == Aim::kLine) analysis.line = best_line(value);
  }

 private:
  Card relative(Card card) const {
    const int higher = count(holding(in_play_ & down_to(card), suit_of(card))) - 1;
    return card - rank_of(card) + higher;
  }

  Cards legal() const { return game_.legal(position_, trick_, trick_.to_play); }
  bool is_our_turn() const { return game_.is_ours(trick_.to_play); }

  // All the legal cards: first those that the search would try, in its order.
  std::vector<Card> cards_in_order() const {
    MoveList moves;
    game_.order(position_, trick_, legal(), moves);
    std::array<Card, kSuits * kLaneBits> true_card{};
    for (Cards left = in_play_; left; left &= left - 1) {
      true_card[relative(highest(left))] = highest(left);
    }
    std::vector<Card> cards;
    for (Cards left = legal(); left;) {
      const Card card = moves.empty() ? highest(left) : moves.take_best();
      cards.push_back(true_card[card]);
      left ^= only(card);
    }
    return cards;
  }

  // Returns our points if the card ends a trick.
  int play(Card card) {
    on_table_ |= only(card);
    trick_ = trick_.with(relative(card), game_.seats(), game_.trumps());
    int gained = 0;
    if (trick_.size == game_.seats()) {
      gained = game_.settle(trick_, position_);
      search_.gather(trick_, position_);
      trick_ = Trick{.to_play = position_.leader};
      in_play_ &= ~on_table_;
    }
    return gained;
  }

  // Finds out whether the card gets us `need` points, and tightens its bounds.
  bool reaches(CardValue& option, int need) {
    if (option.low < need && need <= option.high) {
      const int bound = search_.after(position_, trick_, relative(option.card), need).value;
      (bound >= need ? option.low : option.high) = bound;
    }
    return option.low >= need;
  }

  // Halves the range of the position's value. Most questions are far from it, and those are cheap.
  int value_best_card(std::vector<CardValue>& options) {
    for (;;) {
      int low = options[0].low, high = options[0].high;
      for (const CardValue& option : options) {
        low = is_our_turn() ? std::max(low, option.low) : std::min(low, option.low);
        high = is_our_turn() ? std::max(high, option.high) : std::min(high, option.high);
      }
      if (low == high) return low;
      const int need = (low + high + 1) / 2;
      const auto decisive = std::ranges::find_if(
          options, [&](CardValue& option) { return reaches(option, need) == is_our_turn(); });
      if (decisive != options.end()) std::rotate(options.begin(), decisive, decisive + 1);
    }
  }

  // Most cards are as good as the best or nearly so, so the questions start from its value, and
  // move away in growing steps.
  void value_each_card(std::vector<CardValue>& options, int best) {
    for (CardValue& option : options) {
      if (is_our_turn()) {
        option.high = std::min(option.high, best);
      } else {
        option.low = std::max(option.low, best);
      }
    }
    for (CardValue& option : options) {
      for (int question = 0; option.low < option.high; ++question) {
        const int step = std::min(question * question / 2, (option.high - option.low) / 2);
        reaches(option, is_our_turn() ? option.high - step : option.low + 1 + step);
      }
    }
  }

  // A question costs more the nearer it is to the value, so each card's range shrinks from its
  // ends.
  void narrow(std::vector<CardValue>& options) {
    for (bool is_open = true; is_open;) {
      is_open = false;
      for (CardValue& option : options) {
        const int step = (option.high - option.low) / 8;
        reaches(option, option.high - step);
        reaches(option, option.low + 1);
        is_open |= option.low < option.high;
      }
    }
  }

  std::vector<Card> best_line(int value) {
    std::vector<Card> line;
    while (position_.tricks > 0) {
      const std::vector<Card> cards = cards_in_order();
      // Some card keeps the value, so the last needs no question.
      const auto best = std::find_if(cards.begin(), cards.end() - 1, [&](Card card) {
        CardValue option{card, 0, position_.stake};
        return is_our_turn() ? reaches(option, value) : !reaches(option, value + 1);
      });
      line.push_back(*best);
      value -= play(*best);
    }
    return line;
  }

  const Game game_;
  Search<Game> search_;
  Position<Game::kSeats> position_;
  Trick trick_;
  Cards in_play_ = 0;   // at the start of the trick
  Cards on_table_ = 0;  // played to this trick or an earlier one
};

void check(const Rules& rules, const Deal& deal) {
  require(rules.seats >= 2 && rules.seats <= kMostSeats, "too few or too many seats");
  require(std::ssize(deal.hands) == rules.seats, "not a hand for each seat");
  require(deal.leader >= 0 && deal.leader < rules.seats, "no such leader");
  require(std::ssize(deal.trick) < rules.seats, "a full trick");
  require(
      std::ranges::is_sorted(rules.rank_points, std::greater{}) && rules.rank_points.back() >= 0,
      "a rank that is worth less than a lower one");
  require(rules.marriage_ranks <= top_ranks(kCountingRanks), "a marriage of low cards");
  Cards unused = top_ranks(kRanks) * kEachSuit;
  for (Cards hand : deal.hands) {
    require((hand & unused) == hand, "a card twice, or no card at all");
    require(std::popcount(hand) == std::popcount(deal.hands[0]), "uneven hands");
    require(hand != 0 && std::popcount(hand) <= kRanks, "an empty or too long hand");
    unused ^= hand;
  }
  for (Card card : deal.trick) require(card >= 0 && card < kSuits * kLaneBits, "no such card");
}

}  // namespace

void analyse(const Rules& rules, const Deal& deal, Aim aim, Budget& budget, Analysis& analysis) {
  check(rules, deal);
  if (Whist::applies_to(rules)) {
    Analyser<Whist>(rules, deal, budget).run(aim, analysis);
  } else if (rules.seats == 2) {
    Analyser<Points<2>>(rules, deal, budget).run(aim, analysis);
  } else if (rules.seats <= 4) {
    Analyser<Points<4>>(rules, deal, budget).run(aim, analysis);
  } else {
    Analyser<Points<kMostSeats>>(rules, deal, budget).run(aim, analysis);
  }
}

}  // namespace winnable::tricks
