// spindrift-every-kernel FOLDER ARCHITECTURE
// Compiles each kernel of the project into FOLDER, mostly at small sizes, which compile fastest.
// scripts/check-kernels runs it, and fails if a kernel that the sources name is not among them.

#include <fmt/core.h>

#include <exception>
#include <set>

#include "demos/learn/trace/gpu_runs.hpp"
#include "engine/filter/kernels/passes.hpp"
#include "engine/filter/sources.hpp"
#include "fft/cuda/block_plan.hpp"
#include "fft/cuda/route.hpp"
#include "fft/pass.hpp"
#include "fft/problem.hpp"
#include "spindrift/filter.hpp"
#include "spindrift/precompile.hpp"
#include "spindrift/sea.hpp"
#include "tests/bench/step.hpp"

namespace spindrift {
namespace {

void compile_pass(const Device& device, const fft::KernelSource& source,
                  const fft::PassShape& shape) {
  device.executor()->make_pass({source, nullptr}, shape);
}

void compile_filters(const Device& device) {
  using namespace filter;
  const auto point = std::make_shared<const Table>(Table{.width = 1, .height = 1, .values = {1}});
  const Filter deconvolution(device, {.width = 8, .height = 8},
                             {.operations = {RichardsonLucy{.kernel = point}}});
  for (const fft::KernelSource& source : {sources::brightness, sources::draw_spectrum}) {
    device.executor()->make_for_each({source, nullptr});
  }
  // The conversion above knows its formats only at run time, so it has the access to each of them.
  constexpr int bytes = PixelCode::of(PixelCode::uint8, 4, true, PixelCode::straight, true).bits;
  compile_pass(device, sources::pass(sources::rows_back_type(4, bytes, bytes, true)),
               fft::Pass<RowsBack<4>>::shape(18, 0));
  // Too long for any block, so it takes the other scheduler.
  compile_pass(device, sources::columns(true), fft::Pass<Columns<>>::shape(65536, 0));
}

/// A device that only compiles makes no plans, since those of a shipment go to cuFFT.
void compile_plans(const Device& device) {
  const fft::cuda::GpuLimits limits = fft::cuda::limits_of(device.info().architecture);
  std::set<std::string> seen;
  for (const std::vector<std::size_t>& shape : std::vector<std::vector<std::size_t>>{
           {96, 100}, {639, 639}, {1 << 20}, {100'003}, {4000, 6000}, {16384, 2048}}) {
    const auto route = fft::cuda::find_route(
        fft::make_problem({.shape = shape}, detail::PlanKind::complex, false, sizeof(float)),
        limits, 40 << 20);
    for (const fft::cuda::Leg& leg : route.value_or(fft::cuda::Route{}).legs) {
      if (seen.insert(leg.hooks).second) {
        compile_pass(device, {leg.hooks, fft::cuda::Leg::header, nullptr}, leg.shape);
      }
    }
  }
}

void compile_lessons(const Device& device) {
  using namespace learn;
  make_pass(device, {.length = 16, .channels = 4, .padded = false}, "Watched");
  make_pass(device, {.length = 16, .lines = Lines::columns, .layout = Layout::row_pairs},
            "Inverse");
  for (const char* body : {"spindrift::learn::Copy", "spindrift::learn::Churn"}) {
    device.executor()->make_for_each(
        {{body, "demos/learn/kernels/roofs.hpp", learn::kernel_files}, nullptr});
  }
}

void compile_benchmarks(const Device& device) {
  for (const auto& [body, header] :
       {std::pair{"spindrift::bench::Idle", "demos/learn/kernels/access.hpp"},
        {"spindrift::bench::Advance", "demos/learn/kernels/usual_ocean.hpp"},
        {"spindrift::bench::Interleave", "demos/learn/kernels/usual_ocean.hpp"},
        {"spindrift::bench::Compare", "tests/bench/kernels/compare.hpp"},
        {"spindrift::bench::Pad", "tests/bench/kernels/usual_convolution.hpp"},
        {"spindrift::bench::Multiply", "tests/bench/kernels/usual_convolution.hpp"},
        {"spindrift::bench::Crop", "tests/bench/kernels/usual_convolution.hpp"}}) {
    device.executor()->make_for_each({{body, header, bench::kernel_files}, nullptr});
  }
}

void compile_everything(const std::filesystem::path& folder, int architecture) {
  const Device device(
      {.backend = Backend::cuda, .cuda = {.kernel_folder = folder, .compile_for = architecture}});
  precompile({.folder = folder, .architectures = {architecture}, .resolutions = {16}});
  const Sea of_the_default_size(device, {});
  compile_filters(device);
  compile_plans(device);
  compile_lessons(device);
  compile_benchmarks(device);
}

}  // namespace
}  // namespace spindrift

int main(int argc, char** argv) {
  try {
    if (argc != 3) {
      throw std::invalid_argument("Usage: spindrift-every-kernel FOLDER ARCHITECTURE");
    }
    spindrift::compile_everything(argv[1], std::stoi(argv[2]));
    return 0;
  } catch (const std::exception& exception) {
    fmt::print(stderr, "{}\n", exception.what());
    return 1;
  }
}
