#pragma once

#include <array>
#include <map>
#include <utility>

// OpenGL as a careless host may leave it.

namespace spindrift::test {

/// Gives unusual values to all that could harm a draw or a transfer, and binds `framebuffer`.
void set_odd_state(unsigned framebuffer);
/// Undoes enough of that for a test to read pixels.
void set_plain_reading();

/// By name and index.
using GlState = std::map<std::pair<unsigned, unsigned>, std::array<double, 4>>;
GlState current_state();

}  // namespace spindrift::test
