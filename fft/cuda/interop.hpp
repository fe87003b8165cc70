#pragma once

#include <memory>
#include <span>

#include "fft/cuda/stream.hpp"
#include "fft/executor.hpp"

namespace spindrift::fft::cuda {

/// Registers OpenGL objects. The share keeps `executor`, which owns `stream`, alive.
std::unique_ptr<GlShare> share_with_gl(std::shared_ptr<Executor> executor, const Stream& stream,
                                       std::span<const GlObject> objects);

}  // namespace spindrift::fft::cuda
