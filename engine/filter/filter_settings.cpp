#include "spindrift/filter_settings.hpp"

#include <fmt/format.h>

#include "engine/filter/operations.hpp"
#include "engine/filter/overloaded.hpp"
#include "spindrift/error.hpp"
#include "spindrift/pixel_format.hpp"

namespace spindrift {
namespace {

constexpr std::string_view cycles = "cycles a pixel";

[[noreturn]] void refuse(std::string_view name, std::string_view cause, std::string fix) {
  throw Error(ErrorKind::invalid_input, fmt::format("{} {}.", name, cause), std::move(fix));
}

void check_table(std::string_view name, const SharedTable& table, Range values) {
  if (!table) {
    refuse(name, "has no table", "Give it a kernel or a mask.");
  }
  require_in_range(fmt::format("{} width", name), table->width, {1, limits::picture_side});
  require_in_range(fmt::format("{} height", name), table->height, {1, limits::picture_side});
  require_in_range(fmt::format("{} channels", name), table->channels, {1, 4});
  const std::size_t count =
      static_cast<std::size_t>(table->width) * table->height * table->channels;
  if (table->values.size() != count) {
    refuse(name, fmt::format("has {} values", table->values.size()),
           fmt::format("Give width x height x channels: {}.", count));
  }
  const std::string value_name = fmt::format("{} value", name);
  for (const float value : table->values) {
    require_in_range(value_name, value, values);
  }
}

/// For an operation that divides by the kernel's sum.
void check_blur(std::string_view name, const SharedTable& kernel, Range values) {
  check_table(name, kernel, values);
  for (int channel = 0; channel < kernel->channels; ++channel) {
    if (const double sum = filter::moments_of(*kernel, channel).sum; sum < 1e-20) {
      refuse(name, fmt::format("has a kernel that sums to {}", sum),
             "Give one whose sum is positive in every channel.");
    }
  }
}

void check_cutoff(std::string_view name, double cutoff, int order) {
  require_in_range(name, cutoff, limits::cutoff, cycles);
  require_in_range("order", order, limits::order);
}

void check(const Operation& operation) {
  std::visit(
      filter::Overloaded{
          [](const Gaussian& op) {
            require_in_range("gaussian", op.sigma, limits::sigma, "pixels");
          },
          [](const Sharpen& op) {
            require_in_range("sharpen sigma", op.sigma, limits::sigma, "pixels");
            require_in_range("sharpen amount", op.amount, limits::amount);
          },
          [](const LensBlur& op) {
            require_in_range("lens-blur", op.radius, limits::lens_radius, "pixels");
          },
          [](const MotionBlur& op) {
            require_in_range("motion-blur length", op.length, limits::motion_length, "pixels");
            require_in_range("motion-blur angle", op.degrees, limits::degrees, "degrees");
          },
          [](const Lowpass& op) { check_cutoff("lowpass", op.cutoff, op.order); },
          [](const Highpass& op) { check_cutoff("highpass", op.cutoff, op.order); },
          [](const Bandpass& op) {
            check_cutoff("bandpass low", op.low, op.order);
            require_in_range("bandpass high", op.high, {op.low, limits::cutoff.high}, cycles);
          },
          [](const Notch& op) {
            require_in_range("notch fx", op.fx, limits::frequency, cycles);
            require_in_range("notch fy", op.fy, limits::frequency, cycles);
            check_cutoff("notch radius", op.radius, op.order);
          },
          [](const Mask& op) { check_table("mask", op.gains, limits::table_value); },
          [](const Convolve& op) { check_table("convolve", op.kernel, limits::table_value); },
          [](const Wiener& op) {
            check_table("wiener", op.kernel, limits::table_value);
            require_in_range("balance", op.balance, limits::balance);
          },
          [](const Gain& op) {
            if (!op.function || !*op.function) {
              refuse("gain", "has no function", "Give it one.");
            }
            require_in_range("gain reach", op.reach.value_or(0), {0, limits::picture_side},
                             "pixels");
          },
          [](const RichardsonLucy& op) {
            check_blur("richardson-lucy", op.kernel, {0, limits::table_value.high});
            require_in_range("iterations", op.iterations, limits::iterations);
          },
          [](const Bloom& op) {
            require_in_range("bloom", op.strength, limits::strength);
            if (op.kernel) {
              check_blur("bloom-kernel", op.kernel, limits::table_value);
            }
          }},
      operation);
}

}  // namespace

void validate(const FilterSettings& settings) {
  require_in_range("operations", static_cast<double>(settings.operations.size()),
                   limits::operations);
  for (const Operation& operation : settings.operations) {
    check(operation);
  }
}

}  // namespace spindrift
