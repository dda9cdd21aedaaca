// Rules, their traits, and positions.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <new>

#include "python/bindings.hpp"
#include "search/reductions.hpp"
#include "support/require.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace winnable {
namespace {

// A position and all those before it, for `winnable.Board`. Taking a move back drops the last.
class PositionStack {
 public:
  explicit PositionStack(const Position& start) : positions_{start} {}

  std::vector<int> legal_moves() const {
    MoveList moves;
    positions_.back().list_moves(moves);
    return encode(moves);
  }

  bool push(int code) {
    const std::optional<Move> move = decode(positions_.back(), code);
    if (move) positions_.push_back(positions_.back().after(*move));
    return move.has_value();
  }

  void pop() {
    require(positions_.size() > 1, "no move has been made");
    positions_.pop_back();
  }

  void copy_from(const PositionStack& other) {
    require(&positions_[0].rules() == &other.positions_[0].rules(), "the rules differ");
    positions_ = other.positions_;
  }

  bool won() const { return positions_.back().won(); }

  nb::bytes key() const {
    const Position& position = positions_.back();
    const Position::Key words = position.key(false);
    return nb::bytes(words.data(), position.key_words() * sizeof(words[0]));
  }

 private:
  std::vector<Position> positions_;
};

std::uint64_t perft(const Position& position, int depth) {
  if (depth <= 0) return 1;
  MoveList moves;
  position.list_moves(moves);
  std::uint64_t lines = 0;
  for (Move move : moves) lines += perft(position.after(move), depth - 1);
  return lines;
}

void bind_traits(nb::module_& module) {
  nb::enum_<Trait> traits(module, "Trait", nb::is_flag(), nb::is_arithmetic());
  for (auto [trait, name] : kTraitNames) traits.value(name, trait);
  module.attr("ORDINARY_TRAITS") = Trait{kOrdinaryTraits};
  module.attr("KLONDIKE_TRAITS") = Trait{kKlondikeTraits};

  nb::enum_<Reduction> reductions(module, "Reduction", nb::is_flag(), nb::is_arithmetic());
  for (const ReductionEntry& entry : kReductions) reductions.value(entry.name, entry.reduction);
  nb::dict needs;
  for (const ReductionEntry& entry : kReductions) needs[entry.name] = Trait{entry.needs};
  module.attr("NEEDS") = needs;
}

}  // namespace

void bind_positions(nb::module_& module) {
  bind_traits(module);
  module.attr("MOST_COLUMNS") = kMostColumns;
  module.def("make_card", &make_card, "rank"_a, "suit"_a);

  using CardList = std::vector<Card>;
  using OptionalCards = std::vector<std::optional<Card>>;
  nb::class_<Rules>(module, "Rules")
      .def(
          "__init__",
          [](Rules* rules, const form::Form& form, OptionalCards locked,
             std::vector<CardList> shuffles, OptionalCards grid) {
            new (rules) Rules(form, {std::move(locked), std::move(shuffles), std::move(grid)});
          },
          "form"_a, "locked"_a, "shuffles"_a, "grid"_a, nb::keep_alive<1, 2>())
      .def_prop_ro("traits", [](const Rules& rules) { return Trait{rules.traits}; });

  nb::class_<Position>(module, "Position")
      .def(
          "__init__",
          [](Position* position, const Rules& rules, std::vector<CardList> columns,
             std::vector<int> face_down, CardList reserve, CardList cells, CardList stock,
             CardList waste, OptionalCards foundations, std::optional<int> redeals) {
            new (position) Position(rules, {std::move(columns), std::move(face_down),
                                            std::move(reserve), std::move(cells), std::move(stock),
                                            std::move(waste), std::move(foundations), redeals});
            require(!position->has_unseen_cards(), "not a card of the pack");
          },
          "rules"_a, "columns"_a, "face_down"_a, "reserve"_a, "cells"_a, "stock"_a, "waste"_a,
          "foundations"_a, "redeals"_a.none(), nb::keep_alive<1, 2>())
      .def_prop_ro("traits", [](const Position& position) { return Trait{position.traits()}; });
  module.def("published_reductions", &published_reductions, "position"_a);
  module.def("perft", &perft, "position"_a, "depth"_a);

  nb::class_<PositionStack>(module, "PositionStack")
      .def(nb::init<const Position&>(), "start"_a, nb::keep_alive<1, 2>())
      .def("legal_moves", &PositionStack::legal_moves)
      .def("push", &PositionStack::push)
      .def("pop", &PositionStack::pop)
      .def("copy_from", &PositionStack::copy_from)
      .def("won", &PositionStack::won)
      .def("key", &PositionStack::key);
}

}  // namespace winnable
