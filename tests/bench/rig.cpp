#include "tests/bench/rig.hpp"

#include <algorithm>
#include <chrono>

#include "fft/os.hpp"
#include "spindrift/error.hpp"

namespace spindrift::bench {

std::vector<double> Rig::race(const std::vector<Work>& works,
                              std::chrono::milliseconds duration) const {
  const std::size_t fewest_laps = duration == final_race ? 9 : 3;

  std::vector<std::function<double()>> stopwatches;
  for (const Work& work : works) {
    work();
    stopwatches.push_back(stopwatch(work));
  }
  std::vector<std::vector<double>> laps(works.size());
  const auto end = std::chrono::steady_clock::now() + duration / (on_gpu() ? 5 : 1);
  while (laps[0].size() < fewest_laps || std::chrono::steady_clock::now() < end) {
    for (std::size_t n = 0; n < works.size(); ++n) {
      laps[n].push_back(stopwatches[n]());
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& times : laps) {
    std::ranges::sort(times);
    medians.push_back(times[times.size() / 2]);
  }
  return medians;
}

Work Rig::plan_vkfft(const VkfftJob& job) const {
  std::string why;
  const auto module = fft::os::Library::open(fft::os::own_folder() / "vkfft-peer.so", why);
  if (!module) {
    throw Error(ErrorKind::unavailable, why, "scripts/fetch-vkfft adds it.");
  }
  void* made = module->find<decltype(&spindrift_vkfft_plan)>("spindrift_vkfft_plan")(
      &job, device_.cuda_stream());
  if (made == nullptr) {
    throw Error(ErrorKind::unavailable, "VkFFT cannot plan this.", "");
  }
  const std::shared_ptr<void> plan(
      made, module->find<decltype(&spindrift_vkfft_destroy)>("spindrift_vkfft_destroy"));
  return [plan, run = module->find<decltype(&spindrift_vkfft_run)>("spindrift_vkfft_run")] {
    run(plan.get());
  };
}

#ifndef SPINDRIFT_HAS_CUDA
std::unique_ptr<Rig> make_gpu_rig() {
  throw Error(ErrorKind::unavailable, "This build has no CUDA back end.", "");
}
#endif

}  // namespace spindrift::bench
