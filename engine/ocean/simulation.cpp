#include "engine/ocean/simulation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "engine/ocean/sources.hpp"
#include "fft/together.hpp"

namespace spindrift::ocean {
namespace {

static_assert(limits::cascades.high == most_cascades);

template <template <class> class Record>
DeviceArray<float> allocate_lines(const Device& device, std::size_t lines, std::size_t length) {
  return {device, lines * length * sizeof(Record<float>) / sizeof(float)};
}

template <class T>
DeviceArray<T> copy_to(const Device& device, std::span<const T> values) {
  if (values.empty()) {
    return {};
  }
  DeviceArray<T> copy(device, values.size());
  upload(device, values, copy.view());
  return copy;
}

std::span<const std::complex<float>> amplitudes_of(const SeaSettings& settings) {
  return settings.amplitudes ? std::span(*settings.amplitudes)
                             : std::span<const std::complex<float>>();
}

int table_lines(const Device& device, int size, int cascades) {
  return WaveTable::line(size, device.executor()->lanes(), cascades, 0);
}

int size_for(Output output, int resolution) {
  return output == Output::spline && resolution <= 128 ? 2 * resolution : resolution;
}

/// Linear filtering takes (k h)^2 / 6 from the variance of a wave between samples h apart. A spline
/// takes four times the reads, so on a fine grid it is kept for the highest waves and for where
/// that loss counts.
unsigned splines_for(const Model& model, int size) {
  constexpr double tolerated = 0.003;
  const double variance = std::pow(model.held_height() / 4, 2);
  unsigned splines = 0;
  for (int cascade = 0; cascade < model.cascades(); ++cascade) {
    const double spacing = model.settings().tiles[cascade] / size;
    const double loss = model.moments(cascade).slope * spacing * spacing / 6;
    if (size > model.settings().resolution || model.moments(cascade).height > variance / 2 ||
        loss > tolerated * variance) {
      splines |= 1U << cascade;
    }
  }
  return splines;
}

Rows::Tile tile_of(const Model& model, int cascade) {
  const Cascade& cells = model.source().cascades[cascade];
  const auto step = static_cast<float>(cells.step);
  const auto chop = static_cast<float>(model.settings().chop);
  const Moments& moments = model.moments(cascade);
  const double typical_k =
      moments.height > 0 ? std::sqrt(moments.squeeze / moments.height) : model.band(cascade).high;
  // The mean of |i j| / k^2 around a circle is about a third.
  const auto balance = static_cast<float>(3 * cells.step / typical_k);
  return {.columns = cells.columns,
          .balance = balance,
          .scales = {{chop, 1, chop, -chop * step / balance},
                     {step, step, -chop * step, -chop * step}}};
}

}  // namespace

Simulation::Simulation(const Device& device, const SeaSettings& settings, Output output)
    : device_(device),
      model_(settings),
      output_(output),
      size_(size_for(output, settings.resolution)),
      waves_(allocate_lines<Wave>(device, table_lines(device, size(), cascades()), size())),
      frequencies_(allocate_lines<Split>(device, table_lines(device, size(), cascades()),
                                         WaveTable::frequency_length(size()))),
      orbits_(allocate_lines<Factor>(device, table_lines(device, size(), cascades()),
                                     WaveTable::frequency_length(size()))),
      handover_(allocate_lines<Complex>(device, cascades() * size(),
                                        half_planes * Handover::pitch(size()))),
      kernels_(fft::made_together<Kernels>(
          [&] { return fft::ForEach<FillWaveTable>(device, sources::fill_wave_table); },
          [&] { return fft::ForEach<SumVariance>(device, sources::sum_variance); },
          [&] {
            return fft::Pass<ColumnPass>(device, sources::column_pass, size(), busy_columns());
          },
          [&] {
            return fft::Pass<DeepColumnPass>(device, sources::deep_column_pass, size(),
                                             busy_columns());
          },
          [&] {
            return fft::Pass<RowPass>(device, sources::row_pass, size(), cascades() * size());
          })) {
  device.executor()->clear(handover_.address(), handover_.view().bytes());
  columns_.table = {{waves_.address()}, {frequencies_.address()}, {orbits_.address()}};
  columns_.handover = rows_.handover = {handover_.address()};
  rows_.cascades = cascades();
  rows_.size = size();
  measured_ = copy_to(device, model_.rows());
  given_ = copy_to(device, amplitudes_of(settings));
  fill_table();
}

bool Simulation::has_grid_for(const SeaSettings& settings) const {
  return settings.resolution == model_.settings().resolution &&
         cascade_count(settings) == cascades();
}

void Simulation::retune(const SeaSettings& settings) {
  Model model(settings);
  const SeaSettings& old = model_.settings();
  const bool same_rows = settings.measured == old.measured &&
                         settings.directional == old.directional &&
                         settings.direction == old.direction && settings.spreading == old.spreading;
  // All that can fail short of a lost device comes first.
  DeviceArray<MeasuredRow> measured =
      copy_to(device_, model.rows().first(same_rows ? 0 : model.rows().size()));
  if (settings.amplitudes != old.amplitudes) {
    given_ = copy_to(device_, amplitudes_of(settings));
  }
  if (!same_rows) {
    measured_ = std::move(measured);
  }
  model_ = std::move(model);
  fill_table();
}

void Simulation::fill_table() {
  source_ = model_.source();
  source_.given = reinterpret_cast<const Complex<float>*>(given_.address());
  source_.spectrum.measured.rows = measured_.address();
  for (int cascade = 0; cascade < cascades(); ++cascade) {
    columns_.columns[cascade] = source_.cascades[cascade].columns;
    rows_.tiles[cascade] = tile_of(model_, cascade);
  }
  splines_ = output_ == Output::spline ? splines_for(model_, size()) : 0;
  const int lanes = device_.executor()->lanes();
  kernels_.fill.run({source_, columns_.table, lanes, size(), splines_},
                    {size(), fft::whole_groups(size() / 2, lanes), cascades()});
}

ColumnPass Simulation::columns_at(double seconds) const {
  // Reduced, so that each round of a loop has the same bits.
  const double loop = source_.loop;
  ColumnPass columns = columns_;
  columns.seconds = split(loop > 0 ? seconds - loop * std::floor(seconds / loop) : seconds);
  return columns;
}

int Simulation::busy_columns() const {
  int columns = 0;
  for (const Cascade& cascade : model_.source().cascades) {
    columns += cascade.columns;
  }
  return columns;
}

void Simulation::begin_frame(double seconds) {
  rows_of_frame_ = {rows_, {}};
  if (settings().depth) {
    kernels_.column_pass.run(columns_at(seconds), size() / 2, cascades());
  } else {
    kernels_.deep_column_pass.run({columns_at(seconds)}, size() / 2, cascades());
  }
}

void Simulation::finish_frame(std::span<const fft::Sink, 2> sinks) {
  std::ranges::copy(sinks, rows_of_frame_.sinks);
  kernels_.row_pass.run(rows_of_frame_, size(), cascades());
}

void Simulation::finish_frame(fft::Texel<float>* fields) {
  finish_frame(std::array{fft::Sink{fields, 0, size(), size(), false},
                          fft::Sink{fields + cells(), 0, size(), size(), false}});
}

std::vector<std::complex<float>> Simulation::amplitudes() const {
  const fft::ForEach<ListAmplitudes> list(device_, sources::list_amplitudes);
  std::vector<std::complex<float>> result(static_cast<std::size_t>(cascades()) * size() * size());
  DeviceArray<std::complex<float>> scratch;
  fft::fill_on_host(device_, std::span(result), scratch, [&](DeviceView<std::complex<float>> to) {
    list.run({source_, reinterpret_cast<Complex<float>*>(to.address())},
             {size(), size(), cascades()});
  });
  return result;
}

double Simulation::resolved_height() {
  std::vector<float> sums(static_cast<std::size_t>(cascades()) * size() * SumVariance::strips);
  fft::fill_on_host(device_, std::span(sums), sums_, [&](DeviceView<float> to) {
    kernels_.sum.run({source_, to.address()}, {SumVariance::strips, size(), cascades()});
  });
  return 4 * std::sqrt(std::accumulate(sums.begin(), sums.end(), 0.0));
}

}  // namespace spindrift::ocean
