// Filters as programs call them, at sizes that nothing was tuned to: by the host's clock until the
// result is there, through C++ and through C.

#include <fmt/format.h>
#include <spindrift.h>

#include "spindrift/error.hpp"
#include "spindrift/filter.hpp"
#include "tests/bench/rig.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::bench {
namespace {

struct Job {
  int width;
  int height;
  Number output;
  int iterations;  ///< Of Richardson-Lucy. 0 is a Gaussian instead.
};

constexpr double sigma = 6;
constexpr int blur_side = 9;

void require(SpindriftStatus status) {
  if (status != SPINDRIFT_OK) {
    throw Error(ErrorKind::failed, "A call of the C interface failed.", "", "", status);
  }
}

Work through_c(const Rig& rig, const Job& job, const Table& blur, DeviceView<float> input,
               DeviceView<std::byte> output) {
  SpindriftDeviceOptions where;
  spindrift_device_options_init(&where, sizeof where);
  where.backend = rig.on_gpu() ? SPINDRIFT_BACKEND_CUDA : SPINDRIFT_BACKEND_CPU;
  SpindriftDevice* made_device = nullptr;
  require(spindrift_device_create(&where, &made_device, nullptr));
  const std::shared_ptr<SpindriftDevice> device(made_device, spindrift_device_destroy);

  SpindriftOperation operation;
  spindrift_operation_init(&operation, sizeof operation,
                           job.iterations > 0 ? SPINDRIFT_RICHARDSON_LUCY : SPINDRIFT_GAUSSIAN);
  operation.parameters[0] = job.iterations > 0 ? job.iterations : sigma;
  if (job.iterations > 0) {
    operation.table = blur.values.data();
    operation.table_width = operation.table_height = blur_side;
    operation.table_channels = 1;
  }
  const SpindriftFilterSettings settings{sizeof settings, SPINDRIFT_BOUNDARY_MIRROR, &operation, 1};
  SpindriftFilterOptions options;
  spindrift_filter_options_init(&options, sizeof options);
  options.width = job.width;
  options.height = job.height;
  options.input.alpha = options.output.alpha = SPINDRIFT_ALPHA_IGNORED;
  options.output.number = static_cast<int>(job.output);
  SpindriftFilter* made_filter = nullptr;
  require(spindrift_filter_create(device.get(), &options, &settings, &made_filter, nullptr));
  return [=, filter = std::shared_ptr<SpindriftFilter>(made_filter, spindrift_filter_destroy)] {
    require(spindrift_filter_run(filter.get(), SPINDRIFT_DEVICE_MEMORY, input.address(),
                                 input.bytes(), output.address(), output.bytes(), nullptr));
    require(spindrift_device_finish(device.get(), nullptr));
  };
}

Measurement measure(const Rig& rig, const Job& job) {
  const Device& device = rig.device();
  const std::size_t pixels = std::size_t{1} * job.width * job.height;
  const FilterEnd from{.format = {.alpha = Alpha::ignored}};
  const FilterEnd to{.format = {.number = job.output, .alpha = Alpha::ignored}};
  const DeviceArray<float> input(device, 4 * pixels);
  const DeviceArray<std::byte> output(device, to.format.pixel_bytes() * pixels);
  std::vector<float> light = test::noise<float>(input.size(), 1);
  for (float& value : light) {
    value += 1;
  }
  upload(device, light, input.view());

  const auto blur = std::make_shared<Table>(
      Table{blur_side, blur_side, 1, std::vector(blur_side * blur_side, 1.0F / 81)});
  const Operation operation =
      job.iterations > 0 ? Operation(RichardsonLucy{blur, job.iterations}) : Gaussian{sigma};
  Filter filter(device, {job.width, job.height, from, to}, {{operation}});
  const Work ours = [&] {
    filter.run(input.view(), output.view());
    device.finish();
  };
  ours();
  const std::vector<std::byte> expected = on_host(device, output);
  const std::vector<double> times = make_cpu_rig()->race(
      {ours, through_c(rig, job, *blur, input.view(), output.view())}, 5 * heat);
  return {times[0], {{"through C", times[1]}}, on_host(device, output) == expected ? 0.0 : 1.0};
}

}  // namespace

std::vector<Case> wide_cases() {
  std::vector<Case> cases;
  for (const std::string_view backend : {"gpu", "cpu"}) {
    for (const auto& [name, job] : {std::pair{"blur", Job{1009, 997, Number::float32, 0}},
                                    {"blur", {1366, 768, Number::float32, 0}},
                                    {"blur", {1920, 1250, Number::float32, 0}},
                                    {"blur", {6000, 4000, Number::float32, 0}},
                                    {"blur-to-half", {1366, 768, Number::float16, 0}},
                                    {"deblur", {1366, 768, Number::float32, 10}}}) {
      cases.push_back({fmt::format("{}/wide/{}/{}x{}", backend, name, job.width, job.height),
                       [job](const Rig& rig) { return measure(rig, job); }});
    }
  }
  return cases;
}

}  // namespace spindrift::bench
