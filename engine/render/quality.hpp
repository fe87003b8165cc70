#pragma once

#include <chrono>
#include <functional>

#include "spindrift/renderer.hpp"

namespace spindrift::render {

using Seconds = std::chrono::duration<double>;

/// Whether a frame of 1920 x 1080 at a quality is drawn within a time.
using FrameTrial = std::function<bool(RenderQuality, Seconds)>;

/// `high` at 60 frames a second, else `medium` at 30, else `low`.
RenderQuality best_quality(const FrameTrial& is_drawn_within);

}  // namespace spindrift::render
