// Looks for a win of Accordion among the most promising rows of each length. It proves no loss.
//
// Players keep the four cards of one rank, the *sweepers*, uncovered and near the right end.
// Between them they match every card, so they can sweep up what is left, and then each other.
#pragma once

#include <optional>

#include "search/accordion/row.hpp"
#include "support/budget.hpp"

namespace winnable::accordion {

// The most memory that a beam needs for each unit of its width.
std::size_t bytes_per_width(const Layout& layout);

// Attempts are counted from 0, and differ in their sweepers.
std::optional<Line> beam(const Layout& layout, std::size_t width, int attempt, Budget& budget);

}  // namespace winnable::accordion
