#include "engine/filter/convolver.hpp"

#include <algorithm>
#include <string>

#include "engine/filter/sources.hpp"
#include "fft/together.hpp"

namespace spindrift::filter {
namespace {

template <int Channels>
using AnyRowsOut = RowsOut<Channels>;
template <int Channels>
using AnyRowsBack = RowsBack<Channels>;

/// A pass over rows, with the number of channels chosen at run time. The GPU compiles `type`, which
/// also fixes the pictures' codes.
template <class Arguments, template <int> class Hooks, int Channels = 1>
std::function<void(const Arguments&, int)> plan_rows(const Canvas& canvas, int length,
                                                     const std::string& type) {
  if constexpr (Channels < 4) {
    if (canvas.channels > Channels) {
      return plan_rows<Arguments, Hooks, Channels + 1>(canvas, length, type);
    }
  }
  const auto pass = std::make_shared<fft::Pass<Hooks<Channels>>>(canvas.device, sources::pass(type),
                                                                 length, canvas.height);
  return [pass](const Arguments& arguments, int rows) { pass->run({arguments}, rows, 1); };
}

}  // namespace

Convolver::Convolver(const Canvas& canvas, const Blueprint& blueprint, Codes codes)
    : canvas_(canvas),
      blueprint_(blueprint),
      spectra_(shape_of_spectra(canvas, blueprint)),
      spectra_memory_(canvas.device,
                      std::size_t{2} * canvas.channels * spectra_.rows * spectra_.pitch),
      gains_(canvas.device,
             std::size_t{2} * blueprint.gains() * spectra_.pitch * blueprint.y.length),
      kernels_(fft::made_together<Kernels>(
          [&] {
            return plan_rows<RowsOutArguments, AnyRowsOut>(
                canvas, blueprint.x.length / 2,
                sources::rows_out_type(canvas.channels, codes.input.streaming(streams()).bits));
          },
          [&] {
            return fft::Pass<Columns<>>(canvas.device, sources::columns(streams()),
                                        blueprint.y.length, canvas.channels * spectra_.pitch);
          },
          [&] {
            return plan_rows<RowsBackArguments, AnyRowsBack>(
                canvas, blueprint.x.length / 2,
                sources::rows_back_type(
                    canvas.channels, codes.output.bits,
                    blueprint.kind == StageKind::bloom ? codes.input.bits : no_base, streams()));
          })) {
  // For the rows of zeros; and lanes past the last line compute on whatever is there.
  spectra_.data = spectra_memory_.address();
  canvas.device.executor()->clear(spectra_.data, spectra_memory_.view().bytes());
  canvas.device.executor()->clear(gains_.address(), gains_.view().bytes());
  for (const std::string_view stage : {"rows out", "columns", "rows back"}) {
    canvas.device.timings().declare(stage);
  }
}

bool Convolver::streams() const {
  return 3 * spectra_memory_.view().bytes() < 2 * canvas_.device.executor()->cache_bytes();
}

fft::LineArray<Complex> Convolver::gain(int number) const {
  return {gains_.address() + gains_.size() / blueprint_.gains() * number};
}

void Convolver::set_gains(std::span<const Operation> operations) {
  if (std::ranges::equal(operations, operations_)) {
    return;
  }
  operations_.clear();  // Until all gains are whole.
  if (!builder_) {
    builder_ = std::make_unique<GainBuilder>(canvas_.device, blueprint_);
  }
  for (int number = 0; number < blueprint_.gains(); ++number) {
    const bool colour = number < blueprint_.colour_gains;
    builder_->build(operations, colour ? std::optional(number) : std::nullopt, gain(number));
  }
  operations_.assign(operations.begin(), operations.end());
  if (canvas_.reserved_reach == 0) {
    builder_.reset();
  }
}

void Convolver::run(const Convolution& job) const {
  const auto timing = [&](std::string_view name) {
    return canvas_.timed
               ? std::optional<fft::StageScope>(std::in_place, *canvas_.device.executor(), name)
               : std::nullopt;
  };
  const bool blooms = blueprint_.kind == StageKind::bloom;
  ColumnsArguments columns{.spectra = spectra_,
                           .sources = job.extension.rows(),
                           .gains = {},
                           .gain_sign = job.correlates ? -1.0F : 1.0F,
                           .columns = blueprint_.x.length / 2,
                           .output_rows = job.target.height};
  RowsBackArguments back{.spectra = spectra_,
                         .taps = job.extension.taps(),
                         .target = job.target,
                         .origin = job.extension.output_origin(),
                         .mixes = blooms,
                         .base = job.source,
                         .strengths = {}};
  for (int channel = 0; channel < canvas_.channels; ++channel) {
    const bool alpha = channel == canvas_.colours;
    columns.gains[channel] =
        gain(alpha ? blueprint_.gains() - 1 : channel % blueprint_.colour_gains);
    back.strengths[channel] = alpha ? 0 : job.strength;
  }
  {
    const auto stage = timing("rows out");
    kernels_.rows_out({job.source, job.extension.taps(), spectra_, job.extension.input_origin(),
                       blooms ? bloom_ceiling : largest_light, job.replaced},
                      job.source.height);
  }
  {
    const auto stage = timing("columns");
    kernels_.columns.run({columns}, columns.columns, canvas_.channels);
  }
  const auto stage = timing("rows back");
  kernels_.rows_back(back, job.target.height);
}

}  // namespace spindrift::filter
