#include "demos/learn/trace/gpu_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <limits>

namespace spindrift::learn {

std::string hooks_type(const PassChoice& pass, std::string_view wrapper) {
  std::string type = fmt::format(
      "spindrift::learn::PlainPass<spindrift::learn::Lines::{}, spindrift::learn::Layout::{}, {}>",
      pass.lines == Lines::rows ? "rows" : "columns",
      pass.layout == Layout::row_pairs ? "row_pairs" : "row_by_row", pass.channels);
  for (const std::string_view name : {wrapper, {pass.padded ? "" : "WithoutPadding"}}) {
    if (!name.empty()) {
      type = fmt::format("spindrift::learn::{}<{}>", name, type);
    }
  }
  return type;
}

fft::KernelSource pass_source(std::string_view type) {
  return {type, "demos/learn/kernels/plain_pass.hpp", kernel_files};
}

std::unique_ptr<fft::Kernel> make_pass(const Device& gpu, const PassChoice& pass,
                                       std::string_view wrapper) {
  return gpu.executor()->make_pass({pass_source(hooks_type(pass, wrapper)), nullptr}, pass.shape());
}

double best_time(const Device& device, const std::function<void()>& work) {
  constexpr int tries = 15;
  constexpr int runs = 8;  // So that the wait for the device counts little.
  double best = std::numeric_limits<double>::infinity();
  for (int attempt = 0; attempt < tries; ++attempt) {
    const auto start = std::chrono::steady_clock::now();
    for (int run = 0; run < runs; ++run) {
      work();
    }
    device.finish();
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    best = std::min(best, time.count() / runs);
  }
  return best;
}

std::vector<Sighting> watch_block(const Device& gpu, const PassChoice& pass, const Values& rows) {
  const BlockTrace block(pass, limits_for(gpu));
  const int lines = block.plan().lines;
  const DeviceArray<Complex<float>> from(gpu, lines * pass.length);
  const DeviceArray<Complex<float>> to(gpu, from.size());
  const DeviceArray<Sighting> seen(gpu, block.stages().size() * from.size());
  upload(gpu, {reinterpret_cast<const Complex<float>*>(rows.data()), rows.size()}, from.view());

  const Watched<PlainPass<Lines::rows, Layout::row_by_row, 1>> hooks{
      {{from.address(), to.address(), lines, 0}}, seen.address()};
  make_pass(gpu, pass, "Watched")->run(&hooks, {lines, 1, 1});
  std::vector<Sighting> sightings(seen.size());
  download(gpu, seen.view(), sightings);
  return sightings;
}

double time_pass(const Device& gpu, const PassChoice& pass) {
  constexpr int batches = 64;  // All of the same array.
  const int lines = (1 << 18) / pass.length;
  const DeviceArray<Complex<float>> from(gpu, lines * pass.length);
  const DeviceArray<Complex<float>> to(gpu, from.size());
  gpu.executor()->clear(from.address(), from.view().bytes());
  const Arrays hooks{from.address(), to.address(), lines, 0};
  const auto kernel = make_pass(gpu, pass);
  const double time = best_time(gpu, [&] { kernel->run(&hooks, {lines, batches, 1}); });
  return time * 1e6 / static_cast<double>(batches * from.size());
}

}  // namespace spindrift::learn
