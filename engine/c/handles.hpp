#pragma once

#include <optional>
#include <string>

#include "engine/c/call.hpp"
#include "spindrift/engine.hpp"
#include "spindrift/look.hpp"
#include "spindrift/ocean.hpp"
#include "spindrift/wake.hpp"

// The handles and conversions that more than one file needs.

namespace spindrift::c {

/// C has one handle for a Device and for an Engine.
struct DeviceAndEngine {
  Device device;
  std::optional<Engine> optional_engine;

  /// Throws if the device was made without OpenGL.
  [[nodiscard]] const Engine& engine() const;

  /// Warns of why an object copies, unless the device has already said it.
  void explain(const Call& call, const std::string& reason) const;
};

SeaSettings sea_settings_of(const SpindriftSeaSettings* settings);
/// The same, after a warning for each way in which they cannot hold their sea. A change gives none,
/// since it may come in every frame.
SeaSettings new_sea_settings(const Call& call, const SpindriftSeaSettings* given);
Look look_of(const SpindriftLook* look);

}  // namespace spindrift::c

SPINDRIFT_HANDLE(SpindriftDevice, spindrift::c::DeviceAndEngine);
SPINDRIFT_HANDLE(SpindriftOcean, spindrift::Ocean);
SPINDRIFT_HANDLE(SpindriftWake, spindrift::Wake);
