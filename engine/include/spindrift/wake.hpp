#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "spindrift/engine.hpp"
#include "spindrift/pimpl.hpp"
#include "spindrift/place.hpp"

namespace spindrift {

namespace limits {
inline constexpr Range wake_side{1, 100'000};
inline constexpr Range wake_lifetime{0.1, 1e6};
inline constexpr Range wake_step{0, 3600};
inline constexpr Range hull_size{0.001, 10'000};
inline constexpr Range hull_draught{-100, 100};
inline constexpr Range hull_speed{-1000, 1000};
inline constexpr std::size_t hulls = 16;
}  // namespace limits

struct WakeSettings {
  /// Of the square patch, in metres. Waves are absorbed from a third of it from the centre.
  double side = 160;
  /// Samples along a side: a power of two from 16 to 4096. Waves need about four to last.
  int resolution = 512;
  /// Unset: endless.
  std::optional<double> depth{};
  /// The seconds in which any wave loses all but 1/e of its height.
  double lifetime = 30;

  bool operator==(const WakeSettings&) const = default;
};

/// Something that presses on the water, over an ellipse. At rest it makes a hollow.
struct Hull {
  Place place{};       ///< At the end of the step.
  double heading = 0;  ///< In degrees: 0 is +x, 90 is +z.
  double velocity_x = 0;
  double velocity_z = 0;
  double length = 1;
  double beam = 1;
  double draught = 0.1;  ///< The depth of that hollow at its middle.
  double foam = 0;       ///< What it leaves behind, from 0 to 1. It fades in twelve seconds.
};

/// Ripples and wakes, on a patch of water that follows a point. It adds to a sea in a Renderer and
/// in a Gauge. With an engine, make and publish it on a thread where the engine's GL context
/// is current. All else may be done on any thread.
class Wake {
 public:
  /// With no texture.
  Wake(const Device& device, const WakeSettings& settings);
  Wake(const Engine& engine, const WakeSettings& settings);
  Wake(Wake&&) noexcept;
  Wake& operator=(Wake&&) noexcept;
  ~Wake();

  /// Raises the water by `height` metres at a place, inside a hollow ring of the same volume that
  /// reaches to `radius`. It takes effect in the next advance(), if it is on the patch then.
  void splash(Place place, double radius, double height);
  /// Moves on by any number of seconds, and the patch to `centre`. It neither allocates nor waits.
  void advance(double step, Place centre, std::span<const Hull> hulls = {});
  /// Puts the last advance() into the texture. Call it beside Ocean::publish(), with no drawing
  /// between them: each change from OpenGL to CUDA costs a third of a millisecond.
  void publish();

  /// A repeating GL_TEXTURE_2D_ARRAY with one layer and all mip levels, or 0 without an engine. Its
  /// channels are height, slope x, slope z and foam. Texel (j, i) rests at x = (i / N + m) side and
  /// z = (j / N + n) side, with the m and n that put it nearest to published_centre(). It fades to
  /// 0 half a side from there, and must be taken as 0 beyond.
  [[nodiscard]] unsigned gl_name() const;
  /// The one that it was made with, or null.
  [[nodiscard]] const Engine* engine() const&;
  void engine() const&& = delete;
  /// On the GL thread. It takes no lock.
  [[nodiscard]] Place published_centre() const;
  /// Of the last advance().
  [[nodiscard]] Place centre() const;
  [[nodiscard]] WakeSettings settings() const;

  /// The texture's values as [z][x][4]. This and the next wait for a GPU.
  [[nodiscard]] std::vector<float> read() const;
  /// Of the waves on the patch, kinetic and potential, in joules for water of 1,025 kg/m^3.
  [[nodiscard]] double energy() const;

 private:
  friend class Gauge;
  struct Parts;
  detail::Pimpl<std::unique_ptr<Parts>, "Wake"> parts_;
};

}  // namespace spindrift
