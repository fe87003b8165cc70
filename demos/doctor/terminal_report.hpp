#pragma once

#include <string_view>

#include "spindrift/checks.hpp"
#include "spindrift/pitfalls.hpp"

// Each prints to standard output, in wrapped columns, with colours on a terminal.

namespace spindrift::demo {

void print_check(const Check& check);
void print_demonstration(const Demonstration& shown);
/// After an empty line.
void print_summary(std::string_view text);

}  // namespace spindrift::demo
