#pragma once

#include <memory>
#include <string_view>

#include "spindrift/engine.hpp"
#include "spindrift/ocean.hpp"
#include "spindrift/pimpl.hpp"
#include "spindrift/spectrum.hpp"

namespace spindrift {

class Wake;

struct SeaBinding {
  /// The shader's places are in metres from here. One near the camera keeps floats exact.
  double origin_x = 0;
  double origin_z = 0;
  const Wake* wake = nullptr;  ///< One that was made with an Engine.
  /// The first of the four texture units that the sea takes.
  unsigned first_unit = 0;
};

/// Lets the host's own shaders sample displacement, normals and foam, as the Renderer's do. Make
/// and use it on a thread where the engine's GL context is current.
class SeaSampler {
 public:
  /// GLSL to put after the #version line of any stage. Its names all start with `spindrift`.
  static std::string_view glsl();

  explicit SeaSampler(const Engine& engine);
  SeaSampler(SeaSampler&&) noexcept;
  SeaSampler& operator=(SeaSampler&&) noexcept;
  ~SeaSampler();

  /// Sets the uniforms of a linked program for the sea as it was last published, and binds its
  /// textures and a sampler to the four units. It changes no other state.
  void bind(unsigned program, const Ocean& ocean, const SeaBinding& binding = {});

  /// Of the ocean's settings, and kept until they change.
  const SeaSpectrum& spectrum(const Ocean& ocean) &;
  SeaSpectrum spectrum(const Ocean& ocean) && { return spectrum(ocean); }

 private:
  struct Parts;
  detail::Pimpl<std::unique_ptr<Parts>, "SeaSampler"> parts_;
};

}  // namespace spindrift
