#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "fft/os.hpp"
#include "fft/pass.hpp"
#include "spindrift/filter.hpp"
#include "tests/bench/kernels/usual_convolution.hpp"
#include "tests/bench/rig.hpp"
#include "tests/bench/vkfft_peer.hpp"
#include "tests/support/error_norm.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::bench {
namespace {

constexpr int kernel_side = 513;
constexpr std::string_view header = "tests/bench/kernels/usual_convolution.hpp";

using Size = std::array<int, 2>;

/// What all peers work on: RGBA32F in and out, a kernel for each colour, a zero boundary.
struct Task {
  const Rig& rig;
  Size size;
  SharedTable kernel;
  DeviceArray<float> input;
  DeviceArray<float> output;
  fft::ForEach<Pad> pad{rig.device(), {"spindrift::bench::Pad", header, kernel_files}};
  fft::ForEach<Multiply> multiply{rig.device(),
                                  {"spindrift::bench::Multiply", header, kernel_files}};
  fft::ForEach<Crop> crop{rig.device(), {"spindrift::bench::Crop", header, kernel_files}};

  void pad_into(const Planes& planes, Size area) const {
    pad.run({reinterpret_cast<const fft::Texel<float>*>(input.address()), size[0], size[1], planes},
            {area[0], area[1], 1});
  }

  void crop_from(const Planes& planes) const {
    crop.run({planes, reinterpret_cast<fft::Texel<float>*>(output.address()), size[0]},
             {size[0], size[1], 1});
  }

  /// The kernels with their centres at 0.
  [[nodiscard]] std::vector<float> padded_kernels(Size padded, int pitch, float scale) const {
    std::vector<float> values(static_cast<std::size_t>(colours) * padded[1] * pitch);
    const Planes planes{values.data(), pitch, padded[1]};
    for (int n = 0; n < colours * kernel_side * kernel_side; ++n) {
      const int x = n / colours % kernel_side - kernel_side / 2;
      const int y = n / colours / kernel_side - kernel_side / 2;
      planes.at(n % colours, (x + padded[0]) % padded[0], (y + padded[1]) % padded[1]) =
          kernel->values[n] * scale;
    }
    return values;
  }
};

template <class T>
std::shared_ptr<DeviceArray<T>> allocate(const Task& task, std::size_t count) {
  return std::make_shared<DeviceArray<T>>(task.rig.device(), count);
}

/// With cuFFT or FFTW. The transforms are out of place, so the padding is written only once.
Work usual_pipeline(const Task& task, Size padded) {
  const int bins = padded[1] * (padded[0] / 2 + 1);
  const auto before = allocate<float>(task, std::size_t{colours} * padded[0] * padded[1]);
  const auto after = allocate<float>(task, before->size());
  const auto spectra = allocate<std::complex<float>>(task, std::size_t{colours} * bins);
  const auto kernels = allocate<std::complex<float>>(task, spectra->size());
  const std::vector shape{padded[1], padded[0]};
  const Work forward = task.rig.plan_peer(
      {shape, colours, PeerKind::real_to_complex, before->address(), spectra->address()});
  const Work back = task.rig.plan_peer(
      {shape, colours, PeerKind::complex_to_real, spectra->address(), after->address()});

  const Device& device = task.rig.device();
  upload(device,
         task.padded_kernels(padded, padded[0], 1 / static_cast<float>(padded[0] * padded[1])),
         before->view());
  forward();
  upload(device, on_host(device, *spectra), kernels->view());
  task.pad_into({before->address(), padded[0], padded[1]}, padded);
  return [=, &task] {
    task.pad_into({before->address(), padded[0], padded[1]}, task.size);
    forward();
    task.multiply.run({reinterpret_cast<Multiply::Pair*>(spectra->address()),
                       reinterpret_cast<Multiply::Pair*>(kernels->address()), bins / 2},
                      {bins / 2, 1, colours});
    back();
    task.crop_from({after->address(), padded[0], padded[1]});
  };
}

/// With VkFFT's convolution mode. Empty if it cannot plan the size.
Work vkfft_pipeline(const fft::os::Library& module, const Task& task, Size padded) {
  const int pitch = padded[0] + 2;
  const auto planes = allocate<float>(task, std::size_t{colours} * pitch * padded[1]);
  const auto kernels = allocate<float>(task, planes->size());
  upload(task.rig.device(), task.padded_kernels(padded, pitch, 1), kernels->view());
  const VkfftJob job{padded[0], padded[1], planes->address(), kernels->address(),
                     task.rig.device().cuda_stream()};
  void* made = module.find<decltype(&spindrift_vkfft_plan)>("spindrift_vkfft_plan")(&job);
  if (made == nullptr) {
    return {};
  }
  const std::shared_ptr<void> plan(
      made, module.find<decltype(&spindrift_vkfft_destroy)>("spindrift_vkfft_destroy"));
  const auto run = module.find<decltype(&spindrift_vkfft_run)>("spindrift_vkfft_run");
  return [&task, padded, pitch, planes, kernels, plan, run] {
    task.pad_into({planes->address(), pitch, padded[1]}, padded);
    run(plan.get());
    task.crop_from({planes->address(), pitch, padded[1]});
  };
}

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

double error_of(const Task& task, const Work& peer, const std::vector<float>& ours) {
  upload(task.rig.device(), std::vector<float>(ours.size()), task.output.view());
  peer();
  return test::relative_error(ours, on_host(task.rig.device(), task.output));
}

/// Tries each width, then each height. A size at which the peer is wrong counts only if all are.
Work at_best_size(const Task& task, const std::function<Work(Size)>& make,
                  const std::vector<float>& ours) {
  Size best_size{padded_lengths(task.size[0]).front(), padded_lengths(task.size[1]).front()};
  std::pair least{true, std::numeric_limits<double>::infinity()};
  Work best;
  for (const int axis : {0, 1}) {
    Size padded = best_size;
    for (const int length : padded_lengths(task.size.at(axis))) {
      padded.at(axis) = length;
      const Work work = best && padded == best_size ? Work() : make(padded);
      if (!work) {
        continue;
      }
      const std::pair rank{error_of(task, work, ours) > largest_error,
                           task.rig.race({work}, heat)[0]};
      if (rank < least) {
        std::tie(least, best_size, best) = std::tuple(rank, padded, work);
      }
    }
  }
  return best;
}

Measurement measure(const Rig& rig, Size size) {
  const Device& device = rig.device();
  const std::size_t floats = std::size_t{4} * size[0] * size[1];
  const auto kernel =
      std::make_shared<Table>(Table{kernel_side, kernel_side, colours,
                                    test::noise<float>(colours * kernel_side * kernel_side, 1)});
  const Task task{rig, size, kernel, {device, floats}, {device, floats}};
  upload(device, test::noise<float>(floats, 2), task.input.view());

  const FilterEnd end{.format = {.alpha = Alpha::ignored}};
  Filter filter(device, {size[0], size[1], end, end}, {{Convolve{kernel}}, Boundary::zero});
  std::vector<Work> works{[&] { filter.run(task.input.view(), task.output.view()); }};
  works[0]();
  const std::vector<float> ours = on_host(device, task.output);

  std::vector names{rig.peer_name()};
  works.push_back(
      at_best_size(task, [&](Size padded) { return usual_pipeline(task, padded); }, ours));
  if (device.info().backend == Backend::cuda) {
    std::string why;
    if (const auto module = fft::os::Library::open(fft::os::own_folder() / "vkfft-peer.so", why)) {
      names.emplace_back("VkFFT");
      works.push_back(at_best_size(
          task, [&](Size padded) { return vkfft_pipeline(*module, task, padded); }, ours));
    } else {
      fmt::print(stderr, "Skipping VkFFT, which scripts/fetch-vkfft adds: {}\n", why);
    }
  }

  const std::vector<double> times = rig.race(works);
  Measurement result{times[0], {}, 0};
  for (std::size_t peer = 1; peer < works.size(); ++peer) {
    result.peers[names[peer - 1]] = times[peer];
    result.rel_error = std::max(result.rel_error, error_of(task, works[peer], ours));
  }
  return result;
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
