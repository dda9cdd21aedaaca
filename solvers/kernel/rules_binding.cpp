#include "rules_binding.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <stdexcept>

namespace nb = nanobind;

namespace winnable {
namespace {

// A key that is absent or None leaves its field as it is.
class Reader {
 public:
  explicit Reader(const nb::dict& settings) : settings_(settings) {}

  template <typename T>
  void read(const char* key, T& field) const {
    if (!settings_.contains(key) || settings_[key].is_none()) return;
    if (!nb::try_cast(nb::object(settings_[key]), field)) throw std::invalid_argument(key);
  }

  template <std::size_t Size>
  void read(const char* key, std::array<CardSet, Size>& field) const {
    std::vector<CardSet> sets;
    read(key, sets);
    if (sets.size() > Size) throw std::invalid_argument(key);
    std::ranges::copy(sets, field.begin());
  }

  bool says(const char* key, const char* word) const {
    std::string text;
    return settings_.contains(key) && nb::try_cast(nb::object(settings_[key]), text) &&
           text == word;
  }

  // `words` name the enum's values from the second on. Anything else means the first.
  template <typename Enum>
  void read(const char* key, Enum& field, std::initializer_list<const char*> words) const {
    const auto found =
        std::ranges::find_if(words, [&](const char* word) { return says(key, word); });
    field = static_cast<Enum>(found == words.end() ? 0 : found - words.begin() + 1);
  }

 private:
  const nb::dict& settings_;
};

Foundation read_foundation(const nb::dict& settings) {
  const Reader in(settings);
  Foundation foundation;
  in.read("takes", foundation.takes);
  in.read("suitless", foundation.suitless);
  in.read("first_pass_from", foundation.first_pass_from);
  in.read("rivals", foundation.rivals);
  return foundation;
}

}  // namespace

Rules read_rules(const nb::dict& settings) {
  const Reader in(settings);
  Rules rules;
  in.read("ranks", rules.ranks);
  in.read("copies", rules.copies);

  in.read("loads", rules.loads_of);
  in.read("followers", rules.followers_of);
  in.read("space_fillers", rules.space_fillers);
  rules.spaces_from_waste = in.says("tableau.spaces", "waste");
  in.read("tableau.between_columns", rules.between_columns);
  in.read("tableau.groups", rules.parts, {"top-or-whole", "whole"});
  in.read("tableau.refill", rules.refill, {"reserve", "waste"});
  in.read("tableau.most_cards", rules.most_cards);
  in.read("closed", rules.closed);

  in.read("cells.count", rules.cells);
  in.read("cells.locked", rules.cells_locked);
  in.read("reserve.kind", rules.reserve, {"pile", "secret", "locked"});
  in.read("reserve.refill", rules.refill_reserve);
  in.read("locked", rules.locked);

  in.read("stock.to", rules.draw_to, {"columns", "foundation", "nowhere"});
  in.read("stock.when", rules.draw_when, {"stuck", "placed"});
  in.read("stock.draw", rules.draw);
  in.read("stock.aside", rules.aside);
  in.read("passes", rules.passes);
  in.read("gather.order", rules.gather, {"bottom-up", "top-down", "shuffled"});
  in.read("fan", rules.fan);
  in.read("shuffles", rules.shuffles);

  in.read("foundations.build", rules.homing, {"whole-suit", "discard"});
  in.read("foundations.returns", rules.returns);
  in.read("numbered", rules.numbered);
  std::vector<nb::dict> foundations;
  in.read("foundations", foundations);
  for (const nb::dict& each : foundations) rules.foundations.push_back(read_foundation(each));
  rules.settle();
  return rules;
}

}  // namespace winnable
