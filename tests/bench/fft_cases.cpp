#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "spindrift/plan.hpp"
#include "tests/bench/contest.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::bench {
namespace {

/// An unscaled complex transform in float, out of place.
Measurement measure(const Rig& rig, const std::vector<std::size_t>& shape) {
  using Number = std::complex<float>;
  const Device& device = rig.device();
  const ComplexPlan<float> plan(device, Direction::forward, {.shape = shape});
  const DeviceArray<Number> input(device, plan.input_size());
  const Outputs<Number> outputs(device, plan.output_size());
  const Work ours = [&] { plan.run(input.view(), outputs.ours.view()); };
  const PeerTransform transform{{shape.begin(), shape.end()},
                                1,
                                PeerKind::forward,
                                input.address(),
                                outputs.theirs.address()};
  std::vector<Way> ways{
      {rig.peer_name(), "plain", rig.start_planning([&] { return rig.plan_peer(transform); })}};
  if (rig.on_gpu()) {
    VkfftJob job{{}, 1, transform.from, transform.to};
    std::ranges::reverse_copy(transform.shape, job.size.begin());
    ways.push_back(
        {vkfft, "plain", rig.start_planning([&rig, job] { return rig.plan_vkfft(job); })});
  }
  ways[0].work.wait();  // Its planning may overwrite the input.
  upload(device, test::noise<Number>(input.size(), 1), input.view());

  Contest contest(rig, ours, outputs.check(device));
  contest.enter(ways);
  return contest.finish();
}

}  // namespace

std::vector<Case> fft_cases() {
  const std::vector<std::vector<std::size_t>> shapes{
      {512, 512},  {639, 639},      {640, 640},      {1024, 1024}, {1080, 1920}, {1 << 20},
      {4096},      {100'003},       {100, 100, 100}, {64, 64},     {768, 1366},  {4000, 6000},
      {997, 1009}, {256, 256, 256}, {1'000'003},     {2160, 3840}, {3000, 4000}};
  std::vector<Case> cases;
  for (const std::string_view backend : {"gpu", "cpu"}) {
    for (const std::vector<std::size_t>& shape : shapes) {
      // Named as pictures are, the width first.
      cases.push_back(
          {fmt::format("{}/fft/{}", backend, fmt::join(shape.rbegin(), shape.rend(), "x")),
           [shape](const Rig& rig) { return measure(rig, shape); }});
    }
  }
  return cases;
}

}  // namespace spindrift::bench
