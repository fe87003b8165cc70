#include "engine/filter/convolver.hpp"

#include <algorithm>
#include <string>

#include "engine/filter/sources.hpp"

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
      rows_out_(plan_rows<RowsOutArguments, AnyRowsOut>(
          canvas, blueprint.x.length / 2,
          sources::rows_out_type(canvas.channels, codes.input.bits))),
      columns_(canvas.device, sources::columns, blueprint.y.length,
               canvas.channels * spectra_.pitch),
      rows_back_(plan_rows<RowsBackArguments, AnyRowsBack>(
          canvas, blueprint.x.length / 2,
          sources::rows_back_type(
              canvas.channels, codes.output.bits,
              blueprint.kind == StageKind::bloom ? codes.input.bits : no_base))) {
  // For the rows of zeros; and lanes past the last line compute on whatever is there.
  spectra_.data = spectra_memory_.address();
  canvas.device.executor()->clear(spectra_.data, spectra_memory_.view().bytes());
  canvas.device.executor()->clear(gains_.address(), gains_.view().bytes());
  for (const std::string_view stage : {"rows out", "columns", "rows back"}) {
    canvas.device.timings().declare(stage);
  }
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
  fft::Executor& executor = *canvas_.device.executor();
  const bool blooms = blueprint_.kind == StageKind::bloom;
  Columns columns{.spectra = spectra_,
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
    const fft::StageScope stage(executor, "rows out");
    rows_out_({job.source, job.extension.taps(), spectra_, job.extension.input_origin(),
               blooms ? bloom_ceiling : largest_light, job.replaced},
              job.source.height);
  }
  {
    const fft::StageScope stage(executor, "columns");
    columns_.run(columns, columns.columns, canvas_.channels);
  }
  const fft::StageScope stage(executor, "rows back");
  rows_back_(back, job.target.height);
}

}  // namespace spindrift::filter
