#include "tests/bench/rig.hpp"

#include <algorithm>
#include <chrono>

#include "spindrift/error.hpp"

namespace spindrift::bench {

std::vector<double> Rig::race(const std::vector<Work>& works) const {
  constexpr std::size_t fewest_laps = 9;
  constexpr std::chrono::milliseconds shortest_race(500);

  std::vector<std::function<double()>> stopwatches;
  for (const Work& work : works) {
    work();
    stopwatches.push_back(stopwatch(work));
  }
  std::vector<std::vector<double>> laps(works.size());
  const auto end = std::chrono::steady_clock::now() + shortest_race;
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

#ifndef SPINDRIFT_HAS_CUDA
std::unique_ptr<Rig> make_gpu_rig() {
  throw Error(ErrorKind::unavailable, "This build has no CUDA back end.", "");
}
#endif

}  // namespace spindrift::bench
