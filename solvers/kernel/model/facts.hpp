// The traits that are facts (traits.hpp). They are read off the pack, the piles and their
// relations.
#pragma once

#include "model/traits.hpp"

namespace winnable {

constexpr Traits only_if(bool holds, Traits traits) { return holds ? traits : 0; }

// Whether some transfer leads from a column to a column.
bool moves_between_columns(const Rules& rules);

Traits facts_of(const Rules& rules, Stage stage);

}  // namespace winnable
