#pragma once

#include <cstddef>

namespace spindrift::test {

/// How often this thread has called operator new.
std::size_t heap_allocations();

}  // namespace spindrift::test
