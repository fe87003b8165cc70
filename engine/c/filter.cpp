#include "spindrift/filter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/c/handles.hpp"

using namespace spindrift;
using namespace spindrift::c;

namespace {

static_assert(std::variant_size_v<Operation> == SPINDRIFT_BLOOM + 1 &&
              static_cast<int>(Number::float32) == SPINDRIFT_FLOAT32 &&
              static_cast<int>(Alpha::ignored) == SPINDRIFT_ALPHA_IGNORED &&
              static_cast<int>(Boundary::wrap) == SPINDRIFT_BOUNDARY_WRAP);

SpindriftOperation default_operation(int32_t kind) {
  const std::array<std::array<double, 4>, SPINDRIFT_BLOOM + 1> of_each_kind{
      {{Gaussian().sigma},
       {Sharpen().sigma, Sharpen().amount},
       {LensBlur().radius},
       {MotionBlur().length, MotionBlur().degrees},
       {Lowpass().cutoff, Lowpass().order},
       {Highpass().cutoff, Highpass().order},
       {Bandpass().low, Bandpass().high, Bandpass().order},
       {Notch().fx, Notch().fy, Notch().radius, Notch().order},
       {},
       {},
       {Wiener().balance},
       {-1},
       {static_cast<double>(RichardsonLucy().iterations)},
       {Bloom().strength}}};
  SpindriftOperation operation{};
  operation.kind = kind;
  operation.table_channels = 1;
  if (kind >= 0 && kind < std::ssize(of_each_kind)) {
    std::ranges::copy(of_each_kind[kind], operation.parameters);
  }
  return operation;
}

constexpr SpindriftFilterOptions default_options() {
  SpindriftFilterOptions options{};
  options.input.number = SPINDRIFT_FLOAT32;
  options.input.channels = 4;
  options.output = options.input;
  return options;
}

int whole(std::string_view name, double value) {
  if (value != std::floor(value) || std::abs(value) > 1e9) {
    refuse(fmt::format("{} is {}.", name, value), "Give a whole number.");
  }
  return static_cast<int>(value);
}

SharedTable table_of(const SpindriftOperation& given) {
  require_in_range("`table_width`", given.table_width, {1, limits::picture_side}, "pixels");
  require_in_range("`table_height`", given.table_height, {1, limits::picture_side}, "pixels");
  require_in_range("`table_channels`", given.table_channels, {1, 4});
  const auto values =
      span_of("table", given.table,
              uint64_t{1} * given.table_width * given.table_height * given.table_channels);
  return std::make_shared<const Table>(Table{
      given.table_width, given.table_height, given.table_channels, {values.begin(), values.end()}});
}

Gain gain_of(const SpindriftOperation& given) {
  require_pointer("gain", given.gain != nullptr);
  const int reach = whole("reach", given.parameters[0]);
  const auto function = [gain = given.gain, user = given.gain_user](double fx, double fy) {
    std::array<double, 2> parts{};
    gain(user, fx, fy, parts.data());
    return std::complex(parts[0], parts[1]);
  };
  return {std::make_shared<const Gain::Function>(function),
          reach == -1 ? std::nullopt : std::optional(reach)};
}

Operation operation_of(const SpindriftOperation& given) {
  require_choice("kind", given.kind, SPINDRIFT_GAUSSIAN, SPINDRIFT_BLOOM);
  const auto [first, second, third, fourth] = given.parameters;
  switch (given.kind) {
    case SPINDRIFT_GAUSSIAN:
      return Gaussian{first};
    case SPINDRIFT_SHARPEN:
      return Sharpen{first, second};
    case SPINDRIFT_LENS_BLUR:
      return LensBlur{first};
    case SPINDRIFT_MOTION_BLUR:
      return MotionBlur{first, second};
    case SPINDRIFT_LOWPASS:
      return Lowpass{first, whole("order", second)};
    case SPINDRIFT_HIGHPASS:
      return Highpass{first, whole("order", second)};
    case SPINDRIFT_BANDPASS:
      return Bandpass{first, second, whole("order", third)};
    case SPINDRIFT_NOTCH:
      return Notch{first, second, third, whole("order", fourth)};
    case SPINDRIFT_MASK:
      return Mask{table_of(given)};
    case SPINDRIFT_CONVOLVE:
      return Convolve{table_of(given)};
    case SPINDRIFT_WIENER:
      return Wiener{table_of(given), first};
    case SPINDRIFT_GAIN:
      return gain_of(given);
    case SPINDRIFT_RICHARDSON_LUCY:
      return RichardsonLucy{table_of(given), whole("iterations", first)};
    default:
      return Bloom{first, given.table != nullptr ? table_of(given) : nullptr};
  }
}

FilterSettings settings_of(const SpindriftFilterSettings* settings) {
  const SpindriftFilterSettings given = read_struct("settings", settings, {});
  FilterSettings ours{.operations = {},
                      .boundary = choice("boundary", given.boundary, Boundary::wrap)};
  require_count("operations", given.operation_count,
                static_cast<uint64_t>(limits::operations.high));
  // The host's elements are as far apart as its own version of the struct is long.
  const SpindriftOperation* next = given.operations;
  while (ours.operations.size() < given.operation_count) {
    const SpindriftOperation& theirs = required("operations", next);
    ours.operations.push_back(
        operation_of(read_struct("operations", &theirs, default_operation(theirs.kind))));
    next = reinterpret_cast<const SpindriftOperation*>(reinterpret_cast<const std::byte*>(next) +
                                                       theirs.size);
  }
  return ours;
}

FilterEnd end_of(const SpindriftFilterEnd& given) {
  return {.format = {.number = choice("number", given.number, Number::float32),
                     .channels = given.channels,
                     .encoding = choice("encoding", given.encoding, Encoding::srgb),
                     .alpha = choice("alpha", given.alpha, Alpha::ignored)},
          .gl_texture = given.gl_texture,
          .gl_buffer = given.gl_buffer};
}

template <class Byte>
PixelMemory<Byte> pixels_of(std::string_view name, int32_t memory, Byte* address, uint64_t bytes) {
  const std::span<Byte> range = span_of(name, address, bytes);
  return place_of(memory) == detail::Place::host
             ? PixelMemory<Byte>(range)
             : PixelMemory<Byte>(DeviceView<Byte>(address, bytes));
}

}  // namespace

SPINDRIFT_HANDLE(SpindriftFilter, Filter);

void spindrift_operation_init(SpindriftOperation* operation, uint32_t size, int32_t kind) {
  write_struct(default_operation(kind), operation, size);
}

void spindrift_filter_settings_init(SpindriftFilterSettings* settings, uint32_t size) {
  write_struct({}, settings, size);
}

void spindrift_filter_options_init(SpindriftFilterOptions* options, uint32_t size) {
  write_struct(default_options(), options, size);
}

SpindriftStatus spindrift_filter_create(const SpindriftDevice* device,
                                        const SpindriftFilterOptions* options,
                                        const SpindriftFilterSettings* settings,
                                        SpindriftFilter** filter, SpindriftError* error) {
  Call call(error);
  return call.create("filter", filter, [&] {
    const DeviceAndEngine& opened = call.open("device", device);
    const auto given = read_struct("options", &required("options", options), default_options());
    const FilterOptions ours{.width = given.width,
                             .height = given.height,
                             .input = end_of(given.input),
                             .output = end_of(given.output),
                             .reserved_reach = given.reserved_reach,
                             .sharing = choice("sharing", given.sharing, Sharing::copied)};
    const bool in_gl = (given.input.gl_texture | given.input.gl_buffer | given.output.gl_texture |
                        given.output.gl_buffer) != 0;
    Filter made = in_gl ? Filter(opened.engine(), ours, settings_of(settings))
                        : Filter(opened.device, ours, settings_of(settings));
    opened.explain(call, made.reason());
    return made;
  });
}

void spindrift_filter_destroy(SpindriftFilter* filter) { destroy(filter); }

SpindriftStatus spindrift_filter_change(SpindriftFilter* filter,
                                        const SpindriftFilterSettings* settings,
                                        SpindriftError* error) {
  Call call(error);
  return call.run([&] { call.open("filter", filter).change(settings_of(settings)); });
}

SpindriftStatus spindrift_filter_run(SpindriftFilter* filter, int32_t memory, const void* input,
                                     uint64_t input_bytes, void* output, uint64_t output_bytes,
                                     SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    call.open("filter", filter)
        .run(pixels_of("input", memory, static_cast<const std::byte*>(input), input_bytes),
             pixels_of("output", memory, static_cast<std::byte*>(output), output_bytes));
  });
}
