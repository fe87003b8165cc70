#pragma once

#include <vector>

#include "engine/render/resource.hpp"

namespace spindrift::render {

/// Repeating noise for what the simulation does not resolve. Each channel's values are spread
/// evenly from 0 to 1, so that a threshold t leaves the share 1 - t.
struct Patterns {
  struct Texels {
    std::vector<float> lace;
    std::vector<float> weather;
    std::vector<float> billows;
  };

  /// The slow part, which needs no OpenGL.
  static Texels generate();
  Patterns(const Gl& gl, const Texels& texels);

  Resource lace;     ///< Old foam's web, a smooth field that bends it, and two of white noise.
  Resource weather;  ///< Where heaped clouds stand, and a smoother field for wisps and gusts.
  Resource billows;  ///< A volume of lumps that shapes the clouds.
};

}  // namespace spindrift::render
