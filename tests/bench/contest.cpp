#include "tests/bench/contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>

#include "fft/pass.hpp"
#include "spindrift/error.hpp"
#include "tests/bench/kernels/compare.hpp"
#include "tests/bench/step.hpp"

namespace spindrift::bench {

Check check_floats(const Device& device, const void* ours, void* theirs, std::size_t bytes) {
  return [=](const Work& work) {
    device.executor()->clear(theirs, bytes);
    work();
    const auto count = static_cast<int>(bytes / sizeof(float));
    const int pieces = count / Compare::piece + 1;
    const DeviceArray<std::complex<double>> sums(device, pieces);
    const fft::ForEach<Compare> compare(
        device, {"spindrift::bench::Compare", "tests/bench/kernels/compare.hpp", kernel_files});
    compare.run({static_cast<const float*>(ours), static_cast<const float*>(theirs), count,
                 reinterpret_cast<double*>(sums.address())},
                {pieces, 1, 1});
    const auto each = on_host(device, sums);
    const std::complex<double> sum = std::reduce(each.begin(), each.end());
    const double error = std::sqrt(sum.real() / sum.imag());
    return std::isnan(error) ? std::numeric_limits<double>::infinity() : error;
  };
}

void Contest::enter(const std::vector<Way>& ways) {
  // All planning ends first, since it would disturb the clock.
  for (const Way& way : ways) {
    way.work.wait();
  }
  ours_();  // For the checks.
  std::vector<const Way*> planned;
  std::vector<Work> works;
  std::set<std::string> refusals;
  for (const Way& way : ways) {
    try {
      works.push_back(way.work.get());
      planned.push_back(&way);
    } catch (const Error& error) {
      if (refusals.insert(error.what()).second) {
        fmt::print(stderr, "Skipping {} ({}). {}\n", way.peer, way.name, error.what());
      }
    }
  }
  if (works.empty()) {
    return;
  }
  std::multimap<double, std::size_t> fastest_first;
  for (const double us : clock_.race(works, heat * works.size())) {
    fastest_first.emplace(us, fastest_first.size());
  }
  for (const auto& [us, n] : fastest_first) {
    heats_[planned[n]->peer + ": " + planned[n]->name] = us;
    consider(planned[n]->peer, {planned[n]->name, works[n], us, 0});
  }
}

void Contest::consider(const std::string& peer, Entry entry) {
  const auto best = best_.find(peer);
  const bool has_right = best != best_.end() && best->second.error <= largest_error;
  if (has_right && best->second.us <= entry.us) {
    return;
  }
  entry.error = check_(entry.work);
  if (entry.error > largest_error) {
    fmt::print(stderr, "{} ({}) is off by {:.1e}.\n", peer, entry.way, entry.error);
    heats_.erase(peer + ": " + entry.way);
    best_.try_emplace(peer, entry);
  } else {
    best_[peer] = entry;
  }
}

std::string Contest::best_way(const std::string& peer) const {
  return best_.contains(peer) ? best_.at(peer).way : "";
}

Measurement Contest::finish() const {
  if (best_.empty()) {
    throw Error(ErrorKind::failed, "No peer could do this case.", "");
  }
  std::vector works{ours_};
  for (const auto& [peer, entry] : best_) {
    works.push_back(entry.work);
  }
  const std::vector<double> times = clock_.race(works);
  Measurement result{times[0], {}, 0, heats_};
  for (const auto& [peer, entry] : best_) {
    const double us = times[1 + result.peers.size()];
    result.peers[peer] = us;
    result.rel_error = std::max(result.rel_error, entry.error);
  }
  return result;
}

}  // namespace spindrift::bench
