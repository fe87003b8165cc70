#include "engine/filter/gain_builder.hpp"

#include <algorithm>
#include <vector>

#include "engine/filter/made_kernels.hpp"
#include "engine/filter/operations.hpp"
#include "engine/filter/overloaded.hpp"
#include "engine/filter/sources.hpp"
#include "fft/together.hpp"

namespace spindrift::filter {
namespace {

bool folds(const Blueprint& blueprint) { return blueprint.x.period > 0 || blueprint.y.period > 0; }

Grid grid_of_passes(const Blueprint& blueprint) {
  return {blueprint.x.length / 2, blueprint.y.length, true};
}

Grid grid_of_factors(const Blueprint& blueprint) {
  const auto side = [](Padded axis) { return axis.period > 0 ? axis.period : axis.length; };
  return folds(blueprint) ? Grid{side(blueprint.x), side(blueprint.y), false}
                          : grid_of_passes(blueprint);
}

std::size_t cells_of(const Grid& grid) {
  return static_cast<std::size_t>(grid.width) * grid.height;
}

fft::Cell size_of(const Grid& grid) { return {grid.width, grid.height, 1}; }

ComplexPlan<float> plan_for(const Device& device, const Grid& grid, Direction direction) {
  return {device,
          direction,
          {.shape = {static_cast<std::size_t>(grid.height), static_cast<std::size_t>(grid.width)}}};
}

Complex<float>* numbers_of(const DeviceArray<std::complex<float>>& values) {
  return reinterpret_cast<Complex<float>*>(values.address());
}

ApplyFactor factor_of(ApplyFactor::Formula formula, double size = 0, int order = 0) {
  ApplyFactor factor{};
  factor.formula = formula;
  factor.size = static_cast<float>(size);
  factor.order = order;
  return factor;
}

ApplyFactor gaussian(double sigma, double amount) {
  ApplyFactor factor = factor_of(ApplyFactor::gaussian, sigma);
  factor.amount = static_cast<float>(amount);
  return factor;
}

ApplyFactor notch(const Notch& op) {
  ApplyFactor factor = factor_of(ApplyFactor::notch, op.radius, op.order);
  factor.centre[0] = static_cast<float>(op.fx);
  factor.centre[1] = static_cast<float>(op.fy);
  return factor;
}

}  // namespace

GainBuilder::GainBuilder(const Device& device, const Blueprint& blueprint)
    : device_(device),
      passes_(grid_of_passes(blueprint)),
      grid_(grid_of_factors(blueprint)),
      total_(device, cells_of(grid_)),
      work_(device, std::max(blueprint.has_spectra ? cells_of(grid_) : 0,
                             folds(blueprint) ? cells_of(passes_) : 0)),
      table_(device, blueprint.table_floats),
      kernels_(fft::made_together<Kernels>(
          [&] { return fft::ForEach<LayKernel>(device, sources::lay_kernel); },
          [&] { return fft::ForEach<ApplyFactor>(device, sources::apply_factor); },
          [&] { return fft::ForEach<StoreGain>(device, sources::store_gain); })) {
  if (blueprint.has_spectra) {
    to_grid_ = plan_for(device, grid_, Direction::forward);
  }
  if (folds(blueprint)) {
    from_grid_ = plan_for(device, grid_, Direction::inverse);
    to_passes_ = plan_for(device, passes_, Direction::forward);
  }
}

void GainBuilder::build(std::span<const Operation> operations, std::optional<int> colour,
                        fft::LineArray<Complex> gains) {
  has_factor_ = false;
  for (const Operation& operation : operations) {
    if (colour || traits_of(operation).filters_alpha) {
      apply(operation, colour.value_or(0));
    }
  }
  if (!has_factor_) {
    multiply(factor_of(ApplyFactor::one));
  }

  const Complex<float>* total = numbers_of(total_);
  if (from_grid_ && to_passes_) {
    // The response over one period is a kernel like any other.
    from_grid_->run_in_place(total_.view());
    transform_kernel(*to_passes_, passes_, {&total->re, grid_.width, grid_.height, 2, false}, 1);
    total = numbers_of(work_);
  }
  const auto scale = static_cast<float>(1 / static_cast<double>(cells_of(passes_)));
  kernels_.store.run({passes_, total, scale, gains, device_.executor()->lanes()}, size_of(passes_));
}

void GainBuilder::apply(const Operation& operation, int colour) {
  const ApplyFactor plain = factor_of(ApplyFactor::spectrum);
  const auto summing_to_one = [&](const Table& kernel) {
    multiply_by_kernel(kernel, colour, plain, 1 / moments_of(kernel, colour % kernel.channels).sum);
  };
  std::visit(
      Overloaded{[&](const Gaussian& op) { multiply(gaussian(op.sigma, 1)); },
                 [&](const Sharpen& op) { multiply(gaussian(op.sigma, -op.amount)); },
                 [&](const LensBlur& op) { multiply_by_kernel(kernel_of(op), 0, plain); },
                 [&](const MotionBlur& op) { multiply_by_kernel(kernel_of(op), 0, plain); },
                 [&](const Lowpass& op) {
                   multiply(factor_of(ApplyFactor::lowpass, op.cutoff, op.order));
                 },
                 [&](const Highpass& op) {
                   multiply(factor_of(ApplyFactor::highpass, op.cutoff, op.order));
                 },
                 [&](const Bandpass& op) {
                   multiply(factor_of(ApplyFactor::highpass, op.low, op.order));
                   multiply(factor_of(ApplyFactor::lowpass, op.high, op.order));
                 },
                 [&](const Notch& op) { multiply(notch(op)); },
                 [&](const Mask& op) {
                   ApplyFactor factor = factor_of(ApplyFactor::mask);
                   factor.taps = send(*op.gains, colour);
                   multiply(factor);
                 },
                 [&](const Convolve& op) { multiply_by_kernel(*op.kernel, colour, plain); },
                 [&](const Wiener& op) {
                   ApplyFactor factor = factor_of(ApplyFactor::wiener, op.balance);
                   factor.noise = static_cast<float>(
                       1e-6 * moments_of(*op.kernel, colour % op.kernel->channels).zeroth);
                   multiply_by_kernel(*op.kernel, colour, factor);
                 },
                 [&](const Gain& op) { multiply_by_function(*op.function); },
                 // Of these two, only the blur is a gain.
                 [&](const RichardsonLucy& op) { multiply_by_kernel(*op.kernel, colour, plain); },
                 [&](const Bloom& op) {
                   op.kernel ? summing_to_one(*op.kernel) : summing_to_one(aperture_kernel());
                 }},
      operation);
}

void GainBuilder::multiply(ApplyFactor factor) {
  factor.spectrum_values = numbers_of(work_);
  factor.grid = grid_;
  factor.first = !has_factor_;
  factor.total = numbers_of(total_);
  kernels_.apply.run(factor, size_of(grid_));
  has_factor_ = true;
}

void GainBuilder::multiply_by_kernel(const Table& kernel, int colour, ApplyFactor factor,
                                     double scale) {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a kernel's blueprint has spectra.
  transform_kernel(*to_grid_, grid_, send(kernel, colour), scale);
  multiply(factor);
}

void GainBuilder::multiply_by_function(const Gain::Function& function) {
  std::vector<std::complex<float>> values;
  values.reserve(cells_of(grid_));
  for (int row = 0; row < grid_.height; ++row) {
    for (int column = 0; column < grid_.width; ++column) {
      const double fx = grid_.fx(column);
      const double fy = grid_.fy(row);
      // The part of the gain that gives a real picture.
      const std::complex<double> gain = (function(fx, fy) + std::conj(function(-fx, -fy))) / 2.0;
      require_in_range("gain", gain.real(), limits::table_value);
      require_in_range("gain", gain.imag(), limits::table_value);
      values.emplace_back(gain);
    }
  }
  upload(device_, values, work_.view().subview(0, values.size()));
  multiply(factor_of(ApplyFactor::spectrum));
}

Taps GainBuilder::send(const Table& table, int colour) {
  upload(device_, table.values, table_.view().subview(0, table.values.size()));
  return {table_.address() + colour % table.channels, table.width, table.height, table.channels,
          true};
}

void GainBuilder::transform_kernel(const ComplexPlan<float>& plan, const Grid& grid,
                                   const Taps& taps, double scale) {
  kernels_.lay.run({grid, taps, static_cast<float>(scale), numbers_of(work_)}, size_of(grid));
  plan.run_in_place(work_.view().subview(0, cells_of(grid)));
}

}  // namespace spindrift::filter
