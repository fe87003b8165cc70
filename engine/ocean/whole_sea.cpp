#include "engine/ocean/whole_sea.hpp"

#include "engine/ocean/sources.hpp"

namespace spindrift::ocean {

WholeSea::WholeSea(const Device& device, const SeaSettings& settings)
    : simulation_(device, settings), foam_(simulation_), halve_(device, sources::halve) {
  for (const char* stage : {"foam", "columns", "rows"}) {
    device.timings().declare(stage);
  }
}

void WholeSea::retune(const SeaSettings& settings, OldFoam old_foam) {
  const SeaSettings old = simulation_.settings();
  simulation_.retune(settings);
  const bool same_waves = settings.seed == old.seed && simulation_.settings().tiles == old.tiles;
  foam_.retune();
  if (old_foam == OldFoam::goes || !same_waves) {
    foam_.forget();
  }
  foam_is_old_ = true;
}

bool WholeSea::advance_foam(double seconds) {
  require_in_range("time", seconds, limits::time, "s");
  if (foam_is_old_ && seconds == foam_seconds_) {
    foam_.forget();  // Paused, it would never fade.
  }
  foam_is_old_ = false;
  foam_seconds_ = seconds;
  return foam_.advance(seconds);
}

void WholeSea::begin_frame(double seconds) {
  require_in_range("time", seconds, limits::time, "s");
  const fft::StageScope stage(executor(), "columns");
  simulation_.begin_frame(seconds);
}

void WholeSea::finish_frame(std::span<const fft::Sink> sinks) {
  const fft::StageScope stage(executor(), "rows");
  simulation_.finish_frame(sinks.first<2>());
  if (sinks.size() > 2) {
    foam_.store(sinks[2]);
  }
}

void WholeSea::simulate(double seconds, fft::Texel<float>* fields) {
  begin_frame(seconds);
  const fft::StageScope stage(executor(), "rows");
  simulation_.finish_frame(fields);
}

}  // namespace spindrift::ocean
