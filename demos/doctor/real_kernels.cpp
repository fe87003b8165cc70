#include "demos/doctor/real_kernels.hpp"

#include <fmt/core.h>

#include <functional>

#include "spindrift/filter.hpp"
#include "spindrift/gauge.hpp"
#include "spindrift/sea.hpp"
#include "spindrift/wake.hpp"

namespace spindrift::demo {
namespace {

/// An object compiles its kernels as it is made.
std::vector<std::function<void()>> makers(const Device& device) {
  const auto filter = [&device](const PixelFormat& format, const FilterSettings& settings) {
    return [&device, format, settings] {
      const Filter made(
          device, {.width = 640, .height = 400, .input = {format}, .output = {format}}, settings);
    };
  };
  constexpr PixelFormat photo{Number::uint8, 4, Encoding::srgb, Alpha::straight};
  constexpr PixelFormat grey{Number::float32, 1};
  const auto point = std::make_shared<const Table>(Table{.width = 1, .height = 1, .values = {1}});
  return {[&device] { const Sea made(device, {}); },
          [&device] { const Gauge made(device, {}); },
          [&device] { const Wake made(device, {}); },
          filter(photo, {.operations = {Gaussian{}}}),
          filter(photo, {.operations = {Bloom{}}}),
          filter(grey, {.operations = {RichardsonLucy{.kernel = point}}})};
}

}  // namespace

Check check_real_kernels(const CudaOptions& options, const Check& cufft) {
  try {
    const Device device({.backend = Backend::cuda, .cuda = options});
    for (const std::function<void()>& make : makers(device)) {
      try {
        make();
      } catch (const Error& error) {
        if (!cufft.detail.starts_with(error.cause())) {
          throw;
        }
      }
    }
    const DeviceInfo& info = device.info();
    return {
        "nvrtc", Verdict::passed,
        fmt::format("NVRTC {}.{} compiles the kernels of the sea, gauges, wakes and filters "
                    "for sm_{}, and the GPU loads them.",
                    info.nvrtc_version / 1000, info.nvrtc_version % 1000 / 10, info.architecture)};
  } catch (const Error& error) {
    return Check::failed("nvrtc", error);
  }
}

}  // namespace spindrift::demo
