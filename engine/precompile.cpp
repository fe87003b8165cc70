#include "spindrift/precompile.hpp"

#include <future>

#include "engine/ocean/kernels/wave_table.hpp"
#include "engine/ocean/sources.hpp"
#include "engine/render/frame.hpp"
#include "engine/render/glare.hpp"
#include "fft/pass.hpp"
#include "spindrift/error.hpp"
#include "spindrift/gauge.hpp"
#include "spindrift/sea.hpp"
#include "spindrift/wake.hpp"

namespace spindrift {
namespace {

void compile_all(const Device& device, const std::vector<int>& resolutions) {
  for (const int resolution : resolutions) {
    const Sea sea(device, {.resolution = resolution});
    const Gauge gauge(device, {.resolution = resolution});
    const Wake wake(device, {.resolution = resolution});
  }
  // A sea makes this at its first use.
  const fft::ForEach<ocean::ListAmplitudes> list(device, ocean::sources::list_amplitudes);
  for (const RenderQuality quality :
       {RenderQuality::low, RenderQuality::medium, RenderQuality::high}) {
    for (const bool mapped : {false, true}) {
      render::Glare::warm_up(device, render::grade_of(quality).glare, mapped);
    }
  }
}

}  // namespace

void precompile(const PrecompileOptions& options) {
  if (options.architectures.empty() || options.folder.empty()) {
    throw Error(ErrorKind::invalid_input, "Compiling ahead needs a folder and an architecture.",
                "Name at least one, such as 86 for sm_86.");
  }
  std::vector<int> resolutions = options.resolutions;
  if (resolutions.empty()) {
    for (auto size = static_cast<int>(limits::resolution.low); size <= limits::resolution.high;
         size *= 2) {
      resolutions.push_back(size);
    }
  }
  for (const int resolution : resolutions) {
    validate(SeaSettings{.resolution = resolution});
  }
  std::vector<Device> devices;
  devices.reserve(options.architectures.size());
  for (const int architecture : options.architectures) {
    devices.emplace_back(DeviceOptions{.backend = Backend::cuda,
                                       .cuda = {.library_folder = options.library_folder,
                                                .kernel_folder = options.folder,
                                                .compile_for = architecture}});
  }
  std::vector<std::future<void>> jobs;
  jobs.reserve(devices.size());
  for (const Device& device : devices) {
    jobs.push_back(std::async(std::launch::async, compile_all, device, resolutions));
  }
  for (std::future<void>& job : jobs) {
    job.get();
  }
}

}  // namespace spindrift
