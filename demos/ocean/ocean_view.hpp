#pragma once

#include <memory>
#include <optional>

#include "demos/ocean/scene.hpp"
#include "demos/sea/sea_flags.hpp"
#include "demos/view/view.hpp"

namespace spindrift::demo {

struct OceanViewOptions {
  SeaChoice sea;
  std::optional<Camera> camera;
  /// Unset: low on software OpenGL, else high.
  std::optional<Quality> quality;
};

std::unique_ptr<View> make_ocean_view(const EngineOptions& engine, const OceanViewOptions& options);

}  // namespace spindrift::demo
