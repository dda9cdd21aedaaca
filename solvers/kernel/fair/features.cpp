#include "fair/features.hpp"

#include <algorithm>
#include <array>

namespace winnable::fair {
namespace {

using namespace tables;

constexpr float kTotalScale = 0.5f;

int rank_index(Card card) { return rank_of(card) - 1; }

int depth_group(std::size_t cards) {
  constexpr std::array kGroups{0, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4};
  return cards < kGroups.size() ? kGroups[cards] : 5;
}

class Lister {
 public:
  Lister(const View& view, Features& features)
      : view_(view), position_(view.position), rules_(position_.rules()), features_(features) {}

  void list() {
    find_distances();
    survey_columns();
    survey_grid();
    survey_talon();
    list_pool();
    list_counts();
    for (int index = 0; index < position_.columns(); ++index) list_column(index);
    list_talon();
    list_loose_cards();
    if (rules_.build == Build::kAlternating && rules_.copies == 1) list_twins();
    if (has_mates()) list_mates();
  }

 private:
  void add(Feature feature) { features_.facts.push_back(feature); }
  void add_to(int total, std::size_t count) {
    features_.totals[total] += kTotalScale * static_cast<float>(count);
  }

  CardSet children_of(Card card) const { return card == kUnseen ? 0 : rules_.children_of[card]; }
  bool has_mates() const { return rules_.remove_pair || rules_.has(kOneSuitlessFoundation); }
  CardSet mates_of(Card card) const {
    if (card == kUnseen || !has_mates()) return 0;
    if (rules_.remove_pair) return rules_.partners_of[card];
    const Foundation& foundation = rules_.foundations[0];
    return foundation.takes[foundation.top_for(card)];
  }

  void find_distances() {
    distance_.fill(kFar);
    if (rules_.acceptance == form::Acceptance::kBeatenCard) wanted_ = position_.wanted();
    if (rules_.acceptance == form::Acceptance::kNextCard) {
      const int steps = has_mates() ? 1 : kFar;
      for (std::size_t number = 0; number < rules_.foundations.size(); ++number) {
        const Foundation& foundation = rules_.foundations[number];
        Top top = position_.tops()[number];
        add(kFoundationRank(top ? rank_of(top - 1) : 0));
        if (top > kShut) continue;  // it shows an unseen card
        wanted_ |= foundation.takes[top];
        for (std::uint8_t step = 0; step < steps && foundation.takes[top]; ++step) {
          const CardSet next = foundation.takes[top];
          for (Card card : Each{next}) distance_[card] = std::min(distance_[card], step);
          top = foundation.top_for(lowest(next));
        }
      }
    }
    for (Card card : Each{wanted_}) distance_[card] = 0;
  }

  void survey_columns() {
    for (int index = 0; index < position_.columns(); ++index) {
      const Cards cards = position_.column(index).subspan(position_.face_down(index));
      face_down_ += position_.face_down(index);
      children_in_[index] = 0;
      if (cards.empty()) {
        ++spaces_;
        continue;
      }
      CardSet children = 0;
      for (Card card : cards) {
        (children & only(card) ? built_ : unbuilt_) |= only(card);
        children = children_of(card);
        children_in_[index] |= children;
      }
      fit_on_top_ |= children;
      children_in_two_ |= children_in_one_ & children_in_[index];
      children_in_one_ |= children_in_[index];
    }
  }

  void survey_grid() {
    if (rules_.has_grid) in_grid_ = set_of(position_.reserve());
    for (Card card : Each{in_grid_ & ~view_.stand_ins}) {
      if (!(rules_.covers_of[card] & in_grid_)) free_in_grid_ |= only(card);
    }
  }

  Access access_of(int index) const {
    const int size = static_cast<int>(position_.talon().size());
    const int waste = static_cast<int>(position_.waste().size()), draw = rules_.cards_per_draw();
    const bool is_last = index + 1 == size;
    if (index + 1 >= waste && (is_last || (index + 1 - waste) % draw == 0)) return kThisPass;
    if (position_.redeals() == 0) return index < waste ? kNever : kOneOff;
    const int phase = (index + 1) % draw;
    return phase == 0 ? kNextPass : phase == 1 ? kOneOff : kFurtherOff;
  }

  void survey_talon() {
    const Cards talon = position_.talon();
    for (int index = 0; index < std::ssize(talon); ++index) {
      if (talon[index] == kUnseen) continue;
      accesses_[index] = access_of(index);
      in_talon_ |= only(talon[index]);
      children_of_talon_ |= children_of(talon[index]);
      if (accesses_[index] <= kNextPass) children_of_shown_ |= children_of(talon[index]);
    }
  }

  void list_pool() {
    std::array<int, kRanks> by_rank{};
    int cards = 0, for_foundations = 0, for_columns = 0;
    for (Card card = 0; card < kCards; ++card) {
      const int copies = view_.pool[card];
      if (!copies) continue;
      in_pool_ |= only(card);
      children_of_pool_ |= children_of(card);
      cards += copies;
      by_rank[rank_index(card)] += copies;
      if (wanted_ & only(card)) for_foundations += copies;
      if (fit_on_top_ & only(card)) for_columns += copies;
      if (distance_[card] < kFar) add(kPoolCardDistance(distance_[card]));
    }
    for (int rank = 0; rank < rules_.ranks; ++rank) add(kPoolCardsOfRank(rank, by_rank[rank]));
    if (cards == 0) return;
    constexpr int kShares = 16;
    add(kPoolShareThatFits((kShares * for_foundations + cards - 1) / cards, 0));
    add(kPoolShareThatFits((kShares * for_columns + cards - 1) / cards, 1));
  }

  void list_counts() {
    const std::size_t stock = position_.stock().size();
    add(kCardsToClear(position_.cards_to_clear()));
    add(kStockSize(stock));
    add_to(kOfFaceDown, face_down_);
    add_to(kOfSpaces, 2 * spaces_);
    add_to(kOfStock, stock / 2);
    add_to(kOfWaste, position_.waste().size());
    add_to(kOfReserve, position_.reserve().size());
    add_to(kOfCardsHome, count(rules_.pack()) * rules_.copies - position_.cards_left());
    add_to(kOfRedeals,
           position_.redeals() == Position::kUnlimited ? 0 : 4 * std::min(position_.redeals(), 3));
    add(kWasteSize(position_.waste().size(), position_.redeals()));
    add(kStockAndRedeals(stock / rules_.copies, position_.redeals()));
    add(kAllFaceDown(face_down_));
    add(kSpaces(spaces_, stock == 0));
    add(kReserveSize(position_.reserve().size()));
    if (rules_.cells) add(kCellsInUse(position_.cells().size()));
    if (rules_.acceptance != form::Acceptance::kWholeSuit) return;
    for (int suit = 0; suit < rules_.suits; ++suit) {
      add(kRanksOfSuitShowing(count((built_ | unbuilt_) & kSuitSets[suit])));
    }
  }

  Support support_of(Card card, Card under) const {
    if (children_of(under) & only(card)) {
      return suit_of(card) == suit_of(under) ? kParentInSuit : kParent;
    }
    if (under != kUnseen && mates_of(card) & only(under)) return kMate;
    return rank_of(under) < rank_of(card) ? kLowerCard : kOtherCard;
  }

  // A bit for each place in which the card has a parent.
  int parents_at(Card card, int column) const {
    const CardSet in_other_columns = children_in_two_ | (children_in_one_ & ~children_in_[column]);
    int places = 0;
    for (CardSet children : {fit_on_top_, in_other_columns, children_of_shown_, children_of_talon_,
                             children_of_pool_}) {
      places = 2 * places + (children & only(card) ? 1 : 0);
    }
    return places;
  }

  void list_column(int index) {
    const int face_down = position_.face_down(index);
    const Cards cards = position_.column(index).subspan(face_down);
    if (cards.empty()) return;
    const int size = static_cast<int>(cards.size());
    const bool leaves_by_card = rules_.acceptance != form::Acceptance::kWholeSuit;
    const CardSet in_column = set_of(cards);
    CardSet above = 0;
    int breaks = 0, pieces = 1, run = 0;
    for (int depth = size - 1; depth >= 0; --depth) {
      const Card card = cards[depth];
      Support support = face_down ? kFaceDown : kTable;
      if (depth > 0) support = support_of(card, cards[depth - 1]);
      const bool is_built = support == kParent || support == kParentInSuit;
      const Freedom freedom = depth == size - 1 ? kOnTop : pieces == 1 ? kCarried : kBuried;
      above |= only(card);
      ++run;
      add_to(support, 1);
      if (!is_built && freedom != kBuried && fit_on_top_ & only(card)) add_to(kOfFitting, 1);
      // A run in suit is told as a whole.
      if (support != kParentInSuit || leaves_by_card) {
        add(kColumnCard(rank_index(card), support, freedom));
      }
      if (card != kUnseen) {
        if (leaves_by_card) {
          add(kDistanceAndDepth(distance_[card], size - 1 - depth, is_built));
          if (in_column & ~above & suit_up_to(card)) {
            add(kBlocksItsSuit(rank_index(card)));
            add_to(kOfBlocks, 1);
          }
        } else if (support != kParentInSuit) {
          add(kRunInSuit(rank_index(card), run - 1, depth + run == size));
        }
        if (!is_built && rules_.build != Build::kNothing) {
          add(kParentsAt(parents_at(card, index), (face_down + 1) / 2, freedom == kBuried));
        }
        if (support == kFaceDown) add(kRankOnFaceDown(rank_index(card), face_down));
      }
      if (support != kParentInSuit) run = 0;
      if (depth == 0) break;
      if (!is_built) ++breaks;
      if (cards[depth - 1] == kUnseen || !rules_.carries(cards[depth - 1], card)) ++pieces;
    }
    add_to(kOfWholeColumns, pieces == 1);
    add_to(face_down ? kOfBreaksOverFaceDown : kOfOpenColumns, face_down ? breaks : 1);
    add(kColumnBreaks(face_down, breaks));
    add(kColumnPieces((face_down + 1) / 2, pieces - 1));
    add(kColumnTop(rank_index(cards.back()), face_down, breaks));
  }

  // A bit for each thing that a card outside the columns could do at once, or soon.
  int uses_of(Card card) const {
    const bool fits_space = spaces_ > 0 && rules_.space_fillers & only(card);
    const bool fits_column = fits_space || fit_on_top_ & only(card);
    const bool takes_unbuilt = (children_of(card) | mates_of(card)) & (unbuilt_ | free_in_grid_);
    const bool parent_shows = children_of_shown_ & only(card);
    return 8 * (distance_[card] == 0) + 4 * fits_column + 2 * takes_unbuilt + parent_shows;
  }

  void list_talon() {
    const Cards talon = position_.talon(), waste = position_.waste();
    for (std::size_t index = 0; index < talon.size(); ++index) {
      const Card card = talon[index];
      if (card == kUnseen) continue;
      const Access access = accesses_[index];
      const int depth = depth_group(access == kNever ? waste.size() - 2 - index : index);
      if (access <= kNextPass) add_to(kOfShownTalon, 1);
      add(kTalonRank(rank_index(card), access));
      add(kTalonUse(uses_of(card), access, depth));
      if (!rules_.remove_pair) add(kTalonDistance(distance_[card], access, depth));
    }
    for (std::size_t depth = 0; depth < std::min<std::size_t>(waste.size(), 2); ++depth) {
      add(kWasteTop(rank_index(waste[waste.size() - 1 - depth]), depth));
    }
  }

  void list_loose_cards() {
    Cards reserve = rules_.has_grid ? Cards{} : position_.reserve();
    if (!reserve.empty() && rules_.reserve_exposure == form::Exposure::kTop) {
      reserve = reserve.last(1);
    }
    for (Cards cards : {reserve, position_.cells()}) {
      for (Card card : cards) {
        add(kLooseRank(rank_index(card)));
        if (card != kUnseen) add(kLooseUse(uses_of(card), distance_[card]));
      }
    }
  }

  Place place_of(Card card) const {
    if (built_ & only(card)) return kBuilt;
    if (in_talon_ & only(card)) return kInTalon;
    if (in_pool_ & only(card)) return kInPool;
    return unbuilt_ & only(card) ? kUnbuilt : kHome;
  }

  void list_twins() {
    // Twins are neighbours, and their parents are the next pair but one.
    std::array<int, kCards / 2 + 2> pairs;
    pairs.fill(kPairsOfPlaces);
    const int count_of_pairs = 2 * rules_.ranks;
    for (int pair = 0; pair < count_of_pairs; ++pair) {
      const Place first = place_of(static_cast<Card>(2 * pair));
      const Place second = place_of(static_cast<Card>(2 * pair + 1));
      const int later = std::max(first, second);
      pairs[pair] = later * (later + 1) / 2 + std::min(first, second);
    }
    for (int pair = 0; pair < count_of_pairs; ++pair) {
      const int rank = pair / 2 + 1;
      if (pairs[pair] != 0) add(kTwinsAndParents(pairs[pair], pairs[pair + 2], (rank + 1) / 4));
    }
  }

  void list_mates() {
    // The cards that must go before each one on the table.
    std::array<CardSet, kUnseen + 1> covers{};
    const std::vector<std::optional<Card>>& places = rules_.fixed.grid;
    for (std::size_t place = places.size(); place-- > 0;) {
      if (!places[place] || !(in_grid_ & only(*places[place]))) continue;
      const Card card = *places[place];
      for (Card cover : Each{rules_.covers_of[card] & in_grid_}) {
        covers[card] |= only(cover) | covers[cover];
      }
      add(kGridPlace(place, (view_.stand_ins & only(card)) != 0));
    }
    for (int index = 0; index < position_.columns(); ++index) {
      const Cards cards = position_.column(index);
      for (std::size_t depth = cards.size(); depth-- > 1;) {
        covers[cards[depth - 1]] = only(cards[depth]) | covers[cards[depth]];
      }
    }

    const CardSet on_table = (built_ | unbuilt_ | (in_grid_ & ~view_.stand_ins)) & ~only(kUnseen);
    const CardSet off_table = in_talon_ | in_pool_;
    CardSet free = 0;
    for (Card card : Each{on_table}) {
      if (!covers[card]) free |= only(card);
    }
    for (Card card : Each{on_table}) {
      const CardSet mates = mates_of(card);
      int in_reach = 0;
      for (Card mate : Each{mates & on_table}) {
        const bool is_over = covers[card] & only(mate), is_under = covers[mate] & only(card);
        if (!is_under && !(is_over && rules_.remove_pair)) ++in_reach;
      }
      const int over = count(covers[card]);
      add(kRankAndCovers(rank_index(card), over < 6 ? over : 6 + over / 10));
      add(kMatesOfCard((over + 1) / 2, count(mates & free), in_reach, count(mates & off_table)));
    }
    for (int rank = 1; rank <= rules_.ranks; ++rank) {
      const CardSet mates = mates_of(make_card(rank, 0));
      add(kMatesOfRank(rank - 1, count(on_table & of_rank(rank)), count(mates & off_table)));
    }
  }

  const View& view_;
  const Position& position_;
  const Rules& rules_;
  Features& features_;

  std::array<std::uint8_t, kUnseen + 1> distance_;
  std::array<Access, 2 * kCards> accesses_;
  int face_down_ = 0, spaces_ = 0;
  CardSet wanted_ = 0, built_ = 0, unbuilt_ = 0, in_talon_ = 0, in_pool_ = 0;
  CardSet in_grid_ = 0, free_in_grid_ = 0;
  // The cards that have a parent: on top of a column, face up in one column or in two, and so on.
  CardSet fit_on_top_ = 0, children_in_one_ = 0, children_in_two_ = 0;
  CardSet children_of_shown_ = 0, children_of_talon_ = 0, children_of_pool_ = 0;
  std::array<CardSet, kMostColumns> children_in_;
};

}  // namespace

void list_features(const View& view, Features& features) {
  features.totals = {};
  features.facts.clear();
  Lister(view, features).list();
}

}  // namespace winnable::fair
