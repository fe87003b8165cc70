#pragma once

#include <optional>
#include <span>

#include "engine/gl/kernels/halve.hpp"
#include "engine/ocean/foam.hpp"

namespace spindrift::ocean {

/// What a change of settings does to the foam.
enum class OldFoam {
  goes,   ///< It is replayed as if the new settings had always held.
  fades,  ///< It stays while time runs on, so that a slider costs no replay in each frame.
};

/// All that a Sea holds and an Ocean shows, with its stages timed. One thread at a time.
class WholeSea {
 public:
  /// The settings must be valid, here and in retune().
  WholeSea(const Device& device, const SeaSettings& settings);
  WholeSea(const WholeSea&) = delete;
  WholeSea& operator=(const WholeSea&) = delete;

  [[nodiscard]] Simulation& simulation() { return simulation_; }
  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] const Foam& foam() const { return foam_; }
  /// For mip levels. It is compiled here so that showing a sea compiles nothing on the GL thread.
  [[nodiscard]] const fft::ForEach<gl::Halve>& halve() const { return halve_; }

  void retune(const SeaSettings& settings, OldFoam old_foam);

  /// Before begin_frame(), if foam is wanted. Returns whether it changed.
  bool advance_foam(double seconds);
  void begin_frame(double seconds);
  /// Into a sink for each Plane, or for the first two.
  void finish_frame(std::span<const fft::Sink> sinks);
  /// Both passes, into device memory.
  void simulate(double seconds, fft::Texel<float>* fields);

 private:
  [[nodiscard]] fft::Executor& executor() const { return *simulation_.device().executor(); }

  Simulation simulation_;
  Foam foam_;
  fft::ForEach<gl::Halve> halve_;
  std::optional<double> foam_seconds_;
  bool foam_is_old_ = false;
};

}  // namespace spindrift::ocean
