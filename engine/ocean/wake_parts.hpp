#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "engine/gl/outlet.hpp"
#include "engine/ocean/wake_solver.hpp"

namespace spindrift {
namespace ocean {

/// What gauges share with a wake. It has nothing of OpenGL, so any thread may be its last user.
struct SharedWake {
  SharedWake(const Device& device, const WakeSettings& settings) : solver(device, settings) {}

  std::mutex mutex;
  WakeSolver solver;
};

inline void require_place(Place place) {
  // Tested here first, since a gauge takes millions.
  if (!limits::place.contains(place.x) || !limits::place.contains(place.z)) {
    require_in_range("a place's x", place.x, limits::place, "m");
    require_in_range("a place's z", place.z, limits::place, "m");
  }
}

}  // namespace ocean

struct Wake::Parts {
  std::shared_ptr<ocean::SharedWake> shared;
  std::optional<fft::ForEach<gl::Halve>> halve;
  std::optional<gl::Outlet> outlet;
  Place published_centre;
};

}  // namespace spindrift
