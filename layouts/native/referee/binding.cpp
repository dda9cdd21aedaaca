// The compiled referee as Python sees it.
//
// It reads the `Position` and the `Move`s that a caller is given, and not the kernel's codes for
// them, so that it also checks the translation to and from the kernel.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <vector>

#include "../bindings.hpp"
#include "table.hpp"

namespace nb = nanobind;
using namespace nb::literals;

// A set of cards comes as a number, with a bit for each.
template <>
struct nb::detail::type_caster<layouts::referee::CardSet> {
  NB_TYPE_CASTER(layouts::referee::CardSet, const_name("int"))

  bool from_python(handle source, std::uint32_t, cleanup_list*) noexcept {
    std::uint64_t bits = 0;
    if (!try_cast(source, bits)) return false;
    value = bits;
    return true;
  }
};

namespace layouts::referee {
namespace {

// Thrown for a card, a pile or a shape that the rules do not have.
struct Foreign {};

nb::tuple as_tuple(nb::handle object) {
  if (!PyTuple_Check(object.ptr())) throw Foreign();
  return nb::borrow<nb::tuple>(object);
}

// The numbers of cards or piles, by their names. It is asked three times for each move, and a
// std::unordered_map would spend a division on each look-up.
class Numbers {
 public:
  // Each number must be below `end`.
  Numbers(const nb::dict& by_name, std::size_t end)
      : slots_(std::bit_ceil(kSlotsPerName * (by_name.size() + 1))) {
    for (auto [name, number] : by_name) {
      if (nb::cast<std::size_t>(number) >= end) throw std::out_of_range("a number is too large");
      slots_[place_of(packed(name))] = {packed(name), nb::cast<int>(number)};
    }
  }

  int of(nb::handle name) const {
    const Slot& slot = slots_[place_of(packed(name))];
    if (slot.name == 0) throw Foreign();
    return slot.number;
  }

 private:
  struct Slot {
    std::uint64_t name = 0;  // packed, or 0 in an empty slot
    int number = 0;
  };
  static constexpr std::size_t kSlotsPerName = 4;

  // The name's slot, or else the empty one where it belongs.
  std::size_t place_of(std::uint64_t name) const {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = (name * kGoldenRatio) >> std::countl_zero(std::uint64_t{mask});
    while (slots_[place].name != name && slots_[place].name != 0) place = (place + 1) & mask;
    return place;
  }

  // A name's length and its bytes, in one word.
  static std::uint64_t packed(nb::handle name) {
    if (!PyUnicode_Check(name.ptr())) throw Foreign();
    Py_ssize_t length = 0;
    const char* bytes = PyUnicode_AsUTF8AndSize(name.ptr(), &length);
    if (bytes == nullptr) throw nb::python_error();
    if (length >= Py_ssize_t{sizeof(std::uint64_t)}) throw Foreign();
    auto word = static_cast<std::uint64_t>(length);
    for (unsigned char byte : std::span(bytes, length)) word = word << 8 | byte;
    return word;
  }

  std::vector<Slot> slots_;
};

class Referee {
 public:
  Referee(Rules rules, const nb::dict& card_numbers, const nb::dict& pile_numbers,
          nb::handle move_type, nb::handle no_card)
      : rules_(std::move(rules)),
        card_numbers_(card_numbers, kCards),
        pile_numbers_(pile_numbers, rules_.piles.size()),
        move_type_(nb::borrow(move_type)),
        no_card_(nb::borrow(no_card)) {}

  // Whether the game is won after the moves, or nothing unless all of them are surely legal.
  std::optional<bool> play(nb::handle position, const nb::list& moves) const {
    try {
      Table table(rules_, read_piles(position), nb::cast<int>(position.attr("pass_")));
      for (nb::handle move : moves) {
        if (!play_move(table, as_tuple(move))) return std::nullopt;
      }
      return table.is_won();
    } catch (const Foreign&) {
      return std::nullopt;
    }
  }

 private:
  bool play_move(Table& table, const nb::tuple& move) const {
    if (move.size() != 3) return false;
    const int source = pile_numbers_.of(move[0]);
    const int target = pile_numbers_.of(move[1]);
    // Where the foundation is called the waste, that name has the foundation's number.
    const bool is_called_waste = rules_.piles[kFoundations].kind == Kind::kWasteFoundation;
    const int waste = is_called_waste ? kFoundations : kWaste;
    if (source == kStock && target == waste) return table.draw();
    if (source == waste && target == kStock) return table.redeal();

    const Card card = read_card(move[2]);
    const bool is_pair = !move.type().is(move_type_);
    if (rules_.pairs && target == kFoundations) {
      return table.remove_pair(source, card, is_pair ? read_card(move.attr("with_")) : kNoCard);
    }
    return !is_pair && table.transfer(source, target, card);
  }

  std::vector<Pile> read_piles(nb::handle position) const {
    const auto read = [&](const char* key) { return as_tuple(nb::getattr(position, key)); };
    std::vector<Pile> piles(kFirstColumn);
    piles.reserve(rules_.piles.size());
    piles[kStock].cards = read_cards(read("stock"));
    std::ranges::reverse(piles[kStock].cards);
    piles[kReserve].cards = read_cards(read("reserve"));
    piles[kCells].cards = read_cards(read("cells"));
    if (rules_.piles[kFoundations].kind == Kind::kWasteFoundation) {
      piles[kFoundations].cards = read_cards(read("waste"));
    } else {
      piles[kWaste].cards = read_cards(read("waste"));
      piles[kFoundations].cards = read_cards(read("foundations"));
    }

    const nb::tuple columns = read("tableau");
    const nb::tuple face_down = read("face_down");
    if (face_down.size() != 0 && face_down.size() != columns.size()) throw Foreign();
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const std::size_t hidden = face_down.size() ? nb::cast<std::size_t>(face_down[index]) : 0;
      piles.push_back({read_cards(as_tuple(columns[index])), hidden});
    }
    for (nb::handle row : read("grid")) {
      for (nb::handle card : as_tuple(row)) {
        piles.push_back({card.is(no_card_) ? Cards{} : Cards{read_card(card)}});
      }
    }
    if (piles.size() != rules_.piles.size() || read("locked").size() != 0) throw Foreign();
    return piles;
  }

  Cards read_cards(const nb::tuple& names) const {
    Cards cards;
    cards.reserve(kCards);  // so that it seldom has to grow
    for (nb::handle name : names) cards.push_back(read_card(name));
    return cards;
  }

  Card read_card(nb::handle name) const { return static_cast<Card>(card_numbers_.of(name)); }

  Rules rules_;
  Numbers card_numbers_;
  Numbers pile_numbers_;
  nb::object move_type_;
  nb::object no_card_;
};

void bind_enums(nb::module_& module) {
  nb::enum_<Kind>(module, "Kind")
      .value("COLUMN", Kind::kColumn)
      .value("GRID_PLACE", Kind::kGridPlace)
      .value("STOCK", Kind::kStock)
      .value("SQUARED_PILE", Kind::kSquaredPile)
      .value("OPEN_RESERVE", Kind::kOpenReserve)
      .value("FREE_CELLS", Kind::kFreeCells)
      .value("FOUNDATION_TOPS", Kind::kFoundationTops)
      .value("WASTE_FOUNDATION", Kind::kWasteFoundation)
      .value("WHOLE_SUITS", Kind::kWholeSuits);
  nb::enum_<Extent>(module, "Extent")
      .value("ONE_CARD", Extent::kOneCard)
      .value("ANY_RUN", Extent::kAnyRun)
      .value("WHOLE_COLUMN", Extent::kWholeColumn)
      .value("ONE_CARD_OR_WHOLE_COLUMN", Extent::kOneCardOrWholeColumn);
  nb::enum_<Condition>(module, "Condition")
      .value("STOCK_IS_EMPTY", Condition::kStockIsEmpty)
      .value("WASTE_IS_EMPTY", Condition::kWasteIsEmpty)
      .value("NO_COLUMN_IS_EMPTY", Condition::kNoColumnIsEmpty)
      .value("TARGET_IS_NOT_EMPTY", Condition::kTargetIsNotEmpty);
}

void bind_rules(nb::module_& module) {
  using Piles = std::vector<int>;
  using Guards = std::vector<Condition>;
  nb::class_<PileRules>(module, "PileRules")
      .def(nb::init<Kind, std::optional<std::size_t>, CardSet, Piles, Piles, bool>(), "kind"_a,
           "capacity"_a.none(), "may_remain"_a, "covers"_a, "refill_sources"_a, "gives_pairs"_a);
  nb::class_<Transfer>(module, "Transfer").def(nb::init<Extent, Guards>(), "extent"_a, "guards"_a);
  nb::class_<Draw>(module, "Draw")
      .def(nb::init<Piles, std::size_t, Guards>(), "targets"_a, "cards"_a, "guards"_a);
  nb::class_<Pairs>(module, "Pairs").def(nb::init<Relation, bool>(), "partners"_a, "overlap"_a);
  nb::class_<Rules>(module, "Rules")
      .def(nb::init<std::vector<PileRules>, std::vector<std::vector<std::optional<Transfer>>>,
                    Relation, Relation, CardSet, std::array<Cards, kCards>, std::vector<Cards>,
                    bool, std::optional<Draw>, std::optional<int>, std::optional<Pairs>>(),
           "piles"_a, "transfers"_a, "parents"_a, "carriers"_a, "space_fillers"_a, "cards_below"_a,
           "whole_suits"_a, "removes_suits_at_once"_a, "draw"_a.none(), "passes"_a.none(),
           "pairs"_a.none());
}

}  // namespace
}  // namespace layouts::referee

void layouts::bind_referee(nb::module_& module) {
  using namespace referee;
  bind_enums(module);
  bind_rules(module);
  nb::class_<Referee>(module, "Referee")
      .def(nb::init<Rules, nb::dict, nb::dict, nb::handle, nb::handle>(), "rules"_a,
           "card_numbers"_a, "pile_numbers"_a, "move_type"_a, "no_card"_a)
      .def("play", &Referee::play, "position"_a, "moves"_a);
}
