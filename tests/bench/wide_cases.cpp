// Features as programs call them, at sizes that nothing was tuned to: by the host's clock until the
// result is there, through C++ and through C.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "spindrift/filter.hpp"
#include "spindrift/gauge.hpp"
#include "spindrift/plan.hpp"
#include "spindrift/sea.hpp"
#include "spindrift/wake.hpp"
#include "tests/bench/rig.hpp"
#include "tests/embed/c_support.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::bench {
namespace {

using test::call, test::fresh, test::make;

/// Each way ends by waiting for its device. `result` is of the way that ran last.
class Interfaces {
 public:
  explicit Interfaces(const Rig& rig)
      : cpp_(rig.device()), c_(test::c_device(cpp_.info().backend)) {}

  [[nodiscard]] const Device& cpp() const { return cpp_; }
  [[nodiscard]] SpindriftDevice* c() const { return c_.get(); }

  template <class Result>
  Measurement race(const Work& through_cpp, const Work& through_c, Result result) const {
    const Work first = [&] {
      through_cpp();
      cpp_.finish();
    };
    const Work second = [&] {
      through_c();
      call(spindrift_device_finish, c());
    };
    first();
    const auto expected = result();
    second();
    const double error = result() == expected ? 0 : 1;
    const std::vector<double> times = make_cpu_rig()->race({first, second}, 5 * heat);
    return {times[0], {{"through C", times[1]}}, error};
  }

 private:
  Device cpp_;
  test::Owner<SpindriftDevice> c_;
};

/// Gives an output, and leaves zeros in its place for the next way to overwrite.
template <class T>
std::vector<T> take(const Device& device, const DeviceArray<T>& output) {
  std::vector<T> values = on_host(device, output);
  upload(device, std::vector<T>(output.size()), output.view());
  return values;
}

/// `iterations` are of Richardson-Lucy. 0 is a Gaussian instead.
Measurement measure_filter(const Rig& rig, int width, int height, Number number, int iterations) {
  constexpr double sigma = 6;
  constexpr int side = 9;
  const Interfaces both(rig);
  const std::size_t pixels = std::size_t{1} * width * height;
  const FilterEnd from{.format = {.alpha = Alpha::ignored}};
  const FilterEnd to{.format = {.number = number, .alpha = Alpha::ignored}};
  const DeviceArray<float> input(both.cpp(), 4 * pixels);
  const DeviceArray<std::byte> output(both.cpp(), to.format.pixel_bytes() * pixels);
  std::vector<float> light = test::noise<float>(input.size(), 1);
  for (float& value : light) {
    value += 1;
  }
  upload(both.cpp(), light, input.view());
  const auto blur =
      std::make_shared<Table>(Table{side, side, 1, std::vector(side * side, 1.0F / (side * side))});
  Filter filter(both.cpp(), {width, height, from, to},
                {{iterations > 0 ? Operation(RichardsonLucy{blur, iterations}) : Gaussian{sigma}}});

  auto operation = fresh<SpindriftOperation, int32_t>(
      spindrift_operation_init, iterations > 0 ? SPINDRIFT_RICHARDSON_LUCY : SPINDRIFT_GAUSSIAN);
  operation.parameters[0] = iterations > 0 ? iterations : sigma;
  if (iterations > 0) {
    operation.table = blur->values.data();
    operation.table_width = operation.table_height = side;
    operation.table_channels = 1;
  }
  const SpindriftFilterSettings settings{sizeof settings, SPINDRIFT_BOUNDARY_MIRROR, &operation, 1};
  auto options = fresh(spindrift_filter_options_init);
  options.width = width;
  options.height = height;
  options.input.alpha = options.output.alpha = SPINDRIFT_ALPHA_IGNORED;
  options.output.number = static_cast<int>(number);
  const auto c_filter = SPINDRIFT_MAKE(filter, both.c(), &options, &settings);

  return both.race([&] { filter.run(input.view(), output.view()); },
                   [&] {
                     call(spindrift_filter_run, c_filter.get(), SPINDRIFT_DEVICE_MEMORY,
                          input.address(), input.view().bytes(), output.address(), output.size());
                   },
                   [&] { return take(both.cpp(), output); });
}

Measurement measure_plan(const Rig& rig, std::size_t width, std::size_t height) {
  using Value = std::complex<float>;
  const Interfaces both(rig);
  const ComplexPlan<float> plan(both.cpp(), Direction::forward, {.shape = {height, width}});
  const DeviceArray<Value> input(both.cpp(), plan.input_size());
  const DeviceArray<Value> output(both.cpp(), plan.output_size());
  upload(both.cpp(), test::noise<Value>(input.size(), 1), input.view());
  auto options = fresh(spindrift_plan_options_init);
  options.shape[0] = height;
  options.shape[1] = width;
  const auto c_plan = SPINDRIFT_MAKE(plan, both.c(), &options);
  const std::size_t bytes = input.view().bytes();
  return both.race([&] { plan.run(input.view(), output.view()); },
                   [&] {
                     call(spindrift_plan_run, c_plan.get(), SPINDRIFT_DEVICE_MEMORY,
                          input.address(), bytes, output.address(), bytes);
                   },
                   [&] { return take(both.cpp(), output); });
}

/// All fields, into the host's memory.
Measurement measure_reading(const Rig& rig, int resolution) {
  const Interfaces both(rig);
  Sea sea(both.cpp(), {.resolution = resolution});
  auto settings = fresh(spindrift_sea_settings_init);
  settings.resolution = resolution;
  const auto c_sea = SPINDRIFT_MAKE(sea, both.c(), &settings);
  std::vector<float> fields(sea.field_count());
  return both.race(
      [&] { sea.read(1, fields); },
      [&] { call(spindrift_sea_read, c_sea.get(), 1.0, fields.data(), fields.size(), nullptr, 0); },
      [&] { return std::exchange(fields, std::vector<float>(fields.size())); });
}

/// A step of a wake, and then the water at a new time with that wake on it.
Measurement measure_floating(const Rig& rig, int count) {
  constexpr double step = 1.0 / 60;
  const Interfaces both(rig);
  const std::vector<float> metres = test::noise<float>(2 * count, 1);
  std::vector<Place> places(count);
  std::vector<SpindriftPlace> c_places(count);
  for (int n = 0; n < count; ++n) {
    places[n] = {40.0 * metres[2 * n], 40.0 * metres[2 * n + 1]};
    c_places[n] = {places[n].x, places[n].z};
  }
  Wake wake(both.cpp(), {});
  Gauge gauge(both.cpp(), {});
  gauge.add(wake);
  const auto sea_settings = fresh(spindrift_sea_settings_init);
  const auto wake_settings = fresh(spindrift_wake_settings_init);
  const auto c_wake = SPINDRIFT_MAKE(wake, both.c(), &wake_settings);
  const auto c_gauge = SPINDRIFT_MAKE(gauge, both.c(), &sea_settings);
  call(spindrift_gauge_add_wake, c_gauge.get(), c_wake.get());

  double seconds = 0;
  double c_seconds = 0;
  std::vector<Water> water(count);
  std::vector<SpindriftWater> c_water(count);
  float height = 0;
  return both.race(
      [&] {
        wake.advance(step, {});
        const Reading reading = gauge.ask(places, seconds += step);
        std::ranges::copy(reading.water(), water.begin());
        height = water.back().height;
      },
      [&] {
        call(spindrift_wake_advance, c_wake.get(), step, 0.0, 0.0, nullptr, 0);
        const auto reading = make(spindrift_gauge_ask, spindrift_reading_destroy, c_gauge.get(),
                                  c_places.data(), count, c_seconds += step);
        call(spindrift_reading_water, reading.get(), c_water.data(), count);
        height = c_water.back().height;
      },
      [&] { return std::exchange(height, 0); });
}

}  // namespace

std::vector<Case> wide_cases() {
  std::vector<Case> cases;
  for (const std::string_view backend : {"gpu", "cpu"}) {
    const auto add = [&](std::string_view name, auto measure, auto... arguments) {
      cases.push_back({fmt::format("{}/wide/{}", backend, name),
                       [=](const Rig& rig) { return measure(rig, arguments...); }});
    };
    for (const auto& [width, height] :
         {std::pair{1009, 997}, {1366, 768}, {1920, 1250}, {6000, 4000}}) {
      add(fmt::format("blur/{}x{}", width, height), measure_filter, width, height, Number::float32,
          0);
    }
    add("blur-to-half/1366x768", measure_filter, 1366, 768, Number::float16, 0);
    add("deblur/1366x768", measure_filter, 1366, 768, Number::float32, 10);
    add("plan/90x70", measure_plan, 90, 70);
    add("plan/3000x2000", measure_plan, 3000, 2000);
    add("read/4x64", measure_reading, 64);
    add("read/4x1024", measure_reading, 1024);
    add("float/7", measure_floating, 7);
    add("float/70000", measure_floating, 70'000);
  }
  return cases;
}

}  // namespace spindrift::bench
