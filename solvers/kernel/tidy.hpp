// Takes the detours out of a winning line.
#pragma once

#include "table.hpp"

namespace winnable {

// The result meets no position twice, and moves no card twice where once or never would do.
Line tidy(const Table& start, Line line);

}  // namespace winnable
