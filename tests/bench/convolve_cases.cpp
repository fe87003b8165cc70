#include <fmt/format.h>

#include "fft/pass.hpp"
#include "tests/bench/usual_convolution.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::bench {
namespace {

constexpr int kernel_side = 513;

/// Multiples of 16 with no factor above 7, to a fifth more than an axis needs.
std::vector<int> padded_lengths(int side) {
  const int least = side + kernel_side / 2;
  std::vector<int> lengths;
  for (int length = least; length <= least + least / 5; ++length) {
    if (length % 16 == 0 && fft::is_pass_length(length)) {
      lengths.push_back(length);
    }
  }
  return lengths;
}

/// Enters each peer at each padded width, then at each height. Gives the best size of each.
std::map<std::string, Size> try_sizes(const Rig& rig, const UsualConvolution& usual, Size size,
                                      Contest& contest) {
  const Size least{padded_lengths(size[0]).front(), padded_lengths(size[1]).front()};
  std::map<std::string, Size> best{{rig.peer_name(), least}};
  if (rig.on_gpu()) {
    best[vkfft] = least;
  }
  std::map<std::string, Size> named{{"", least}};
  for (const int axis : {0, 1}) {
    std::vector<Way> ways;
    for (const auto& [peer, so_far] : best) {
      for (const int length : padded_lengths(size.at(axis))) {
        Size padded = so_far;
        padded.at(axis) = length;
        const std::string name = fmt::format("padded to {}x{}", padded[0], padded[1]);
        named[name] = padded;
        if (name == contest.best_way(peer)) {
          continue;
        }
        ways.push_back({peer, name, rig.start_planning([&usual, padded, other = peer == vkfft] {
                          return other ? usual.with_vkfft(padded) : usual.plain(padded);
                        })});
      }
    }
    contest.enter(ways);
    for (auto& [peer, padded] : best) {
      padded = named.at(contest.best_way(peer));
    }
  }
  return best;
}

Measurement measure(const Rig& rig, Size size) {
  const Device& device = rig.device();
  const auto kernel =
      std::make_shared<Table>(Table{kernel_side, kernel_side, colours,
                                    test::noise<float>(colours * kernel_side * kernel_side, 1)});
  const DeviceArray<float> input(device, std::size_t{4} * size[0] * size[1]);
  const Outputs<float> outputs(device, input.size());
  upload(device, test::noise<float>(input.size(), 2), input.view());

  // It compiles while the peers do.
  const std::shared_future<Work> planned = rig.start_planning([&]() -> Work {
    const FilterEnd end{.format = {.alpha = Alpha::ignored}};
    const auto filter = std::make_shared<Filter>(
        Filter(device, {size[0], size[1], end, end}, {{Convolve{kernel}}, Boundary::zero}));
    return [&, filter] { filter->run(input.view(), outputs.ours.view()); };
  });
  const Work ours = [&] { planned.get()(); };

  const auto picture = [&](const DeviceArray<float>& pixels) {
    return Picture{reinterpret_cast<Texel<float>*>(pixels.address()), size[0], size[1]};
  };
  const UsualConvolution usual(rig, kernel, picture(input), picture(outputs.theirs));
  Contest contest(rig, ours, outputs.check(device));
  const Size padded = try_sizes(rig, usual, size, contest).at(rig.peer_name());
  if (rig.on_gpu()) {
    contest.enter(usual.with_callbacks(padded));
  }
  return contest.finish();
}

}  // namespace

std::vector<Case> convolve_cases() {
  std::vector<Case> cases;
  for (const auto& [backend, size] : {std::pair{"gpu", Size{639, 639}},
                                      {"gpu", {1366, 768}},
                                      {"gpu", {1920, 1080}},
                                      {"gpu", {3840, 2160}},
                                      {"cpu", {639, 639}},
                                      {"cpu", {1920, 1080}}}) {
    cases.push_back({fmt::format("{}/convolve/{}x{}", backend, size[0], size[1]),
                     [size](const Rig& rig) { return measure(rig, size); }});
  }
  return cases;
}

}  // namespace spindrift::bench
