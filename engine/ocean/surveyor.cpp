#include "engine/ocean/surveyor.hpp"

#include "engine/ocean/sources.hpp"
#include "fft/together.hpp"

namespace spindrift::ocean {

Surveyor::Surveyor(const Device& device, const SeaSettings& settings)
    : simulation_(device, settings),
      planes_(device, 3 * simulation_.cells()),
      kernels_(fft::made_together<Kernels>(
          [&] {
            return fft::Pass<VelocityColumns>(device, sources::velocity_columns, simulation_.size(),
                                              simulation_.busy_columns());
          },
          [&] {
            return fft::Pass<VelocityRows>(device, sources::velocity_rows, simulation_.size(),
                                           simulation_.cascades() * simulation_.size());
          },
          [&] { return fft::ForEach<Survey>(device, sources::survey); })) {}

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
  auto* velocities =
      reinterpret_cast<fft::FloatTexel*>(planes_.address() + 2 * simulation_.cells());
  kernels_.columns.run({simulation_.columns_at(seconds)}, size / 2, simulation_.cascades());
  kernels_.rows.run({simulation_.rows(), {velocities, size, size}}, size, simulation_.cascades());
  // Last, since a survey reads these the most and they may still be in the cache.
  simulation_.begin_frame(seconds);
  simulation_.finish_frame(planes_.address());
  seconds_ = seconds;
}

void Surveyor::run(Survey survey) const {
  survey.displacements = planes_.address();
  survey.slopes = survey.displacements + simulation_.cells();
  survey.velocities = survey.slopes + simulation_.cells();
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

}  // namespace spindrift::ocean
