#pragma once

#include "fft/executor.hpp"

namespace spindrift {

/// The text of the engine's kernel files, embedded by the build.
fft::SourceFiles kernel_files();

}  // namespace spindrift
