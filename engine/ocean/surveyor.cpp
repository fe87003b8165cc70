#include "engine/ocean/surveyor.hpp"

#include <algorithm>

#include "engine/ocean/sources.hpp"
#include "fft/together.hpp"

namespace spindrift::ocean {

Surveyor::Surveyor(const Device& device, const SeaSettings& settings)
    : simulation_(device, settings, Output::spline),
      planes_(device, 4 * simulation_.cells()),
      kernels_(fft::made_together<Kernels>(
          [&] {
            return fft::Pass<RateColumns>(device, sources::rate_columns, simulation_.size(),
                                          simulation_.busy_columns());
          },
          [&] {
            return fft::Pass<RateRows>(device, sources::rate_rows, simulation_.size(),
                                       simulation_.cascades() * simulation_.size());
          },
          [&] { return fft::ForEach<Survey>(device, sources::survey); },
          [&] { return fft::ForEach<SumWaves>(device, sources::sum_waves); },
          [&] { return fft::ForEach<GatherWaves>(device, sources::gather_waves); })) {}

void Surveyor::retune(const SeaSettings& settings) {
  simulation_.retune(settings);
  seconds_.reset();
}

void Surveyor::move_to(double seconds) {
  if (seconds_ == seconds) {
    return;
  }
  seconds_.reset();
  const int size = simulation_.size();
  for (const int order : {1, 2}) {
    auto* rates =
        reinterpret_cast<fft::FloatTexel*>(planes_.address() + (order + 1) * simulation_.cells());
    kernels_.columns.run({simulation_.columns_at(seconds), order}, size / 2,
                         simulation_.cascades());
    kernels_.rows.run({simulation_.rows(), {rates, size, size}}, size, simulation_.cascades());
  }
  // Last, since a survey reads these the most and they may still be in the cache.
  simulation_.begin_frame(seconds);
  simulation_.finish_frame(planes_.address());
  seconds_ = seconds;
}

void Surveyor::run(Survey survey) const {
  survey.displacements = planes_.address();
  survey.slopes = survey.displacements + simulation_.cells();
  survey.velocities = survey.slopes + simulation_.cells();
  survey.accelerations = survey.velocities + simulation_.cells();
  survey.splines = simulation_.splines();
  survey.size = simulation_.size();
  survey.cascades = simulation_.cascades();
  for (int cascade = 0; cascade < survey.cascades; ++cascade) {
    const double side = simulation_.settings().tiles[cascade];
    survey.tiles_a_metre[cascade] = 1 / side;
    survey.texels_a_metre[cascade] = static_cast<float>(survey.size / side);
  }
  kernels_.survey.run(survey,
                      {Survey::width, (survey.count + Survey::width - 1) / Survey::width, 1});
}

void Surveyor::descend(const Survey& survey, const float* elevations) {
  constexpr int most_at_once = 2048;
  const Device& device = simulation_.device();
  // A GPU needs many threads for each point, and the CPU's are busy with one each.
  const int strips = device.executor()->uses_host_memory() ? 1 : 128;
  if (sums_.size() == 0) {
    sums_ = {device, static_cast<std::size_t>(most_at_once * strips)};
  }
  SumWaves sum{simulation_.columns_at(seconds_.value_or(0)),
               nullptr,
               nullptr,
               sums_.address(),
               strips,
               simulation_.size(),
               simulation_.cascades(),
               simulation_.splines(),
               {},
               static_cast<float>(simulation_.settings().depth.value_or(0))};
  std::ranges::transform(simulation_.settings().tiles, sum.tiles_a_metre,
                         [](double side) { return 1 / side; });
  for (int first = 0; first < survey.count; first += most_at_once) {
    const int count = std::min(most_at_once, survey.count - first);
    sum.places = survey.places + first;
    sum.elevations = elevations + first;
    kernels_.sum.run(sum, {strips, count, 1});
    kernels_.gather.run({sum.sums, sum.elevations, survey.answers + first, strips}, {count, 1, 1});
  }
}

}  // namespace spindrift::ocean
