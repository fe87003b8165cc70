#include "spindrift/overlay/height_meter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "spindrift/spectrum.hpp"

namespace spindrift::overlay {
namespace {

/// The answer then strays by about 1%.
constexpr int count = 4096;

/// Roberts's R2 sequence, which covers a square evenly and lines up with no wave.
std::vector<Place> scattered(double side) {
  constexpr double plastic = 1.324717957244746;
  std::vector<Place> places;
  places.reserve(count);
  for (int i = 0; i < count; ++i) {
    places.push_back(
        {side * std::fmod(i / plastic, 1), side * std::fmod(i / plastic / plastic, 1)});
  }
  return places;
}

}  // namespace

void HeightMeter::update(Gauge& gauge, const SeaSettings& settings, double seconds) {
  if (!reading_ && (asked_about_ != settings || std::abs(seconds - asked_at_) >= 1)) {
    const std::vector<double> tiles =
        settings.tiles.empty() ? SeaSpectrum(settings).settings().tiles : settings.tiles;
    reading_ = gauge.ask(scattered(7 * std::ranges::max(tiles)), seconds);
    asked_about_ = settings;
    asked_at_ = seconds;
  }
  if (reading_ && reading_->ready()) {
    finish();
  }
}

void HeightMeter::finish() {
  const std::optional<Reading> reading = std::exchange(reading_, std::nullopt);
  if (!reading) {
    return;
  }
  double mean = 0;
  double mean_square = 0;
  for (const Water& water : reading->water()) {
    const double height = water.height;
    mean += height / count;
    mean_square += height * height / count;
  }
  height_ = 4 * std::sqrt(std::max(mean_square - (mean * mean), 0.0));
}

}  // namespace spindrift::overlay
