#include <fmt/format.h>
#include <fmt/ranges.h>

#include "spindrift/plan.hpp"
#include "tests/bench/rig.hpp"
#include "tests/support/error_norm.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::bench {
namespace {

/// An unscaled complex transform in float, out of place.
Measurement measure(const Rig& rig, const std::vector<std::size_t>& shape) {
  using Number = std::complex<float>;
  const Device& device = rig.device();
  const ComplexPlan<float> plan(device, Direction::forward, {.shape = shape});
  const DeviceArray<Number> input(device, plan.input_size());
  const DeviceArray<Number> output(device, plan.output_size());
  const Work ours = [&] { plan.run(input.view(), output.view()); };
  const Work theirs = rig.plan_peer(
      {{shape.begin(), shape.end()}, 1, PeerKind::forward, input.address(), output.address()});
  upload(device, test::noise<Number>(input.size(), 1), input.view());

  theirs();
  const std::vector<Number> expected = on_host(device, output);
  upload(device, std::vector<Number>(output.size()), output.view());
  ours();
  const double error = test::relative_error(on_host(device, output), expected);
  const std::vector<double> times = rig.race({ours, theirs});
  return {times[0], {{rig.peer_name(), times[1]}}, error};
}

}  // namespace

std::vector<Case> fft_cases() {
  const std::vector<std::vector<std::size_t>> shapes{
      {512, 512}, {639, 639}, {640, 640},      {1024, 1024}, {1080, 1920}, {1 << 20},
      {4096},     {100'003},  {100, 100, 100}, {64, 64},     {768, 1366},  {4000, 6000}};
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
