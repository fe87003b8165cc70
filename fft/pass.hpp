#pragma once

#include <functional>
#include <memory>
#include <span>
#include <type_traits>

#include "fft/executor.hpp"
#include "spindrift/memory.hpp"

// What the layers above use to run kernels, the same on both back ends. See fft/kernels/hooks.hpp.

namespace spindrift::fft {

/// Whether a pass can have this length: it is 16 or more, and made of 2, 3, 5 and 7.
bool is_pass_length(int length);

/// The length, from that of `shape` on, at which such a pass should be fastest. `cost_of_length` is
/// what each point of it costs in other passes, as a share of what it costs in this one.
int cheapest_length(const std::function<double(const PassShape&)>& line_cost, PassShape shape,
                    double cost_of_length);

/// Transforms lines of one length through `Hooks`. Making it plans, compiles and allocates;
/// running it does none of these.
template <class Hooks>
class Pass {
  static_assert(std::is_trivially_copyable_v<Hooks>);

 public:
  Pass(const Device& device, const KernelSource& source, int length, int busy_lines)
      : kernel_(device.executor()->make_pass({source, cpu::entry_for<cpu::PassEntry, Hooks>},
                                             shape(length, busy_lines))) {}

  /// `lines` is the most that hooks.lines() gives for any batch.
  void run(const Hooks& hooks, int lines, int batches) const {
    kernel_->run(&hooks, {lines, batches, 1});
  }

  static PassShape shape(int length, int busy_lines) {
    using Seed = decltype(seed_of<float>(std::declval<Hooks>(), Site{}));
    constexpr int seed_bytes = Seeded<Hooks> ? sizeof(Seed) : 0;
    PassShape shape{.length = length,
                    .channels = Hooks::channels,
                    .rounds = Hooks::rounds,
                    .round_trip = RoundTrip<Hooks>,
                    .neighbours = Hooks::neighbours,
                    .seed_words = seed_bytes / 4,
                    .busy_lines = busy_lines};
    if constexpr (requires { Hooks::fewest_neighbours; }) {
      shape.fewest_neighbours = Hooks::fewest_neighbours;
    }
    shape.lean = Lean<Hooks>;
    return shape;
  }

 private:
  std::unique_ptr<Kernel> kernel_;
};

/// Calls a `Body` for each cell of a grid, in any order.
template <class Body>
class ForEach {
  static_assert(std::is_trivially_copyable_v<Body>);

 public:
  ForEach(const Device& device, const KernelSource& source)
      : kernel_(
            device.executor()->make_for_each({source, cpu::entry_for<cpu::ForEachEntry, Body>})) {}

  void run(const Body& body, Cell size) const { kernel_->run(&body, size); }

 private:
  std::unique_ptr<Kernel> kernel_;
};

/// Lets `fill`, which writes a DeviceView<T>, fill host memory: directly where the device can,
/// else through `scratch`, which is allocated if it is empty.
template <class T, class Fill>
void fill_on_host(const Device& device, std::span<T> result, DeviceArray<T>& scratch, Fill fill) {
  if (device.executor()->uses_host_memory()) {
    fill(DeviceView<T>(result.data(), result.size()));
    return;
  }
  if (scratch.size() != result.size()) {
    scratch = DeviceArray<T>(device, result.size());
  }
  fill(scratch.view());
  download(device, scratch.view(), result);
}

}  // namespace spindrift::fft
