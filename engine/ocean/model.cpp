#include "engine/ocean/model.hpp"

#include <algorithm>
#include <cmath>

#include "engine/ocean/tiles.hpp"

namespace spindrift::ocean {

Model::Model(const SeaSettings& settings) : settings_(settings), state_(settings) {
  const Tiling tiling = tiling_of(settings, state_);
  settings_.tiles = tiling.sides;
  settings_.chosen_tiles = has_automatic_tiles(settings) ? tiling.sides : std::vector<double>();

  source_.model = state_.model;
  source_.spectrum = state_.spectrum;
  source_.regular = tiling.regular;
  if (settings.amplitudes) {
    source_.given = reinterpret_cast<const Complex<float>*>(settings.amplitudes->data());
  }
  source_.loop = settings.loop.value_or(0);
  std::ranges::copy(tiling.cascades, source_.cascades);
  source_.crossfade = tiling.crossfade;
  source_.size = settings.resolution;
  source_.seed = settings.seed;

  const bool untouched =
      state_.model == AmplitudeModel::given || state_.model == AmplitudeModel::gaussian;
  for (int cascade = 0; cascade < std::ssize(tiling.sides); ++cascade) {
    const Moments& moments =
        moments_.emplace_back(is_discrete() ? sum_waves(source_, cascade)
                                            : integrate(source_.spectrum, band(cascade), 128));
    // The mean level is the mean of height times Jacobian, which is 1 - chop * squeeze to first
    // order.
    source_.cascades[cascade].lift =
        untouched ? 0 : static_cast<float>(settings.chop * moments.height_by_squeeze);
  }
}

std::span<const MeasuredRow> Model::rows() const {
  const Measured& measured = source_.spectrum.measured;
  return {measured.rows, static_cast<std::size_t>(measured.count)};
}

bool Model::is_discrete() const {
  return state_.model == AmplitudeModel::given || state_.model == AmplitudeModel::regular;
}

Range Model::band(int cascade) const {
  const Cascade& cells = source_.cascades[cascade];
  const Crossfade& crossfade = source_.crossfade;
  const double reach = std::exp2(1 - crossfade.plain);
  // A square holds as many waves as a disc whose radius is its side times this.
  const double radius = 1 / std::sqrt(fft::pi);
  const double bottom = std::max(cells.inner * reach, radius);
  const double top =
      std::min(cells.outer * reach, source_.size * radius * std::exp2(crossfade.finest - 1));
  return {bottom * cells.step, std::max(top, bottom) * cells.step};
}

double Model::held_height() const {
  double variance = 0;
  for (const Moments& moments : moments_) {
    variance += moments.height;
  }
  return 4 * std::sqrt(variance);
}

}  // namespace spindrift::ocean
