#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <memory>
#include <span>

#include "spindrift/device.hpp"
#include "spindrift/pimpl.hpp"
#include "spindrift/place.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift {

class Ocean;
class Wake;

namespace limits {
/// In one Gauge::ask().
inline constexpr std::size_t places = std::size_t{1} << 22;
}  // namespace limits

/// The surface straight above or below a place. Where a crest folds over, it is one of its sheets.
struct Water {
  float height;                 ///< In metres above the mean level.
  std::array<float, 3> normal;  ///< Of length 1, upwards.
  // The rest is by linear wave theory, whatever the chop: of the water at that surface, or after
  // Gauge::ask_within(), of that at the point.
  std::array<float, 3> velocity;      ///< In m/s.
  std::array<float, 3> acceleration;  ///< In m/s^2.
  float pressure;                     ///< In pascals, less the hydrostatic, at 1025 kg/m^3.
};

/// The answers to one Gauge::ask(), which may still be on their way. It may outlive the gauge, and
/// be used on any thread.
class Reading {
 public:
  Reading(Reading&&) noexcept;
  Reading& operator=(Reading&&) noexcept;
  ~Reading();

  /// The time that the answers are for.
  [[nodiscard]] double seconds() const { return seconds_; }
  /// Whether water() would return without a wait.
  [[nodiscard]] bool ready() const;
  /// One for each place, in their order, for the life of the reading.
  [[nodiscard]] std::span<const Water> water() const&;
  /// A reading that is about to end gives a copy. It is no vector, which would turn into a span
  /// that outlives it.
  [[nodiscard]] std::deque<Water> water() const&&;

 private:
  friend class Gauge;
  struct Slot;
  struct Pool;
  struct GiveBack {
    std::shared_ptr<Pool> pool;
    void operator()(Slot* slot) const noexcept;
  };

  Reading(const std::shared_ptr<Pool>& pool, std::size_t count, double seconds);

  /// Null if there are no places.
  [[nodiscard]] Slot* slot() const;

  std::unique_ptr<Slot, GiveBack> slot_;
  std::size_t count_;
  double seconds_;
};

/// Answers where the water is. It needs no OpenGL, and has waves and memory of its own, so it never
/// holds up the frames of an Ocean. Any thread may call any member.
class Gauge {
 public:
  /// As slow as making a Sea.
  Gauge(const Device& device, const SeaSettings& settings);
  /// Follows the ocean's changes. After one of resolution or number of tiles, the next ask() is as
  /// slow as this constructor, and after a new buoy record or amplitudes it waits for their upload.
  explicit Gauge(const Ocean& ocean);
  Gauge(Gauge&&) noexcept;
  Gauge& operator=(Gauge&&) noexcept;
  ~Gauge();

  /// As Sea::change(). It ends the following of an ocean.
  void change(const SeaSettings& settings);
  /// Adds a wake of the same device to all answers, as it stands at each ask(), in place of any
  /// earlier one and for as long as it lives. The wake's other calls take turns with ask().
  void add(const Wake& wake);

  /// Returns without waiting for a GPU. Each new time costs about two frames of the sea,
  /// so ask about many places at once. Memory is allocated only when more places or more readings
  /// are held than ever before.
  [[nodiscard]] Reading ask(std::span<const Place> places, double seconds);
  /// The same for points in the water, of which none may be under the bed. A point above the mean
  /// level has the motion and pressure of that level while a crest covers it, and zeros otherwise.
  /// Each point costs a sum over the waves that reach its depth. The first call allocates.
  [[nodiscard]] Reading ask_within(std::span<const WaterPoint> points, double seconds);

 private:
  struct Parts;
  detail::Pimpl<std::unique_ptr<Parts>, "Gauge"> parts_;
};

}  // namespace spindrift
