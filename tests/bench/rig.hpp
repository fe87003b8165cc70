#pragma once

#include <chrono>
#include <complex>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fft/executor.hpp"
#include "spindrift/memory.hpp"
#include "tests/bench/callback.hpp"
#include "tests/bench/vkfft_peer.hpp"

namespace spindrift::bench {

using Work = std::function<void()>;

/// A time counts only if both sides computed the same thing.
inline constexpr double largest_error = 5e-6;

/// How long a race lasts at the least, and a way's share of one that only picks among a peer's
/// ways. A GPU's times hardly vary, so its races are a fifth as long.
inline constexpr std::chrono::milliseconds final_race(500);
inline constexpr std::chrono::milliseconds heat(20);

inline constexpr const char* vkfft = "VkFFT";

enum class PeerKind { forward, inverse, real_to_complex, complex_to_real };

/// A batch of unscaled transforms in float, packed, the first dimension slowest.
struct PeerTransform {
  std::vector<int> shape;
  int batch;
  PeerKind kind;
  void* from;
  void* to;
  int gap = 0;                     ///< Values between rows, of complex transforms by FFTW.
  std::optional<Callback> load{};  ///< For cuFFT.
  std::optional<Callback> store{};
};

/// A back end with its stopwatch and the FFT library that people use on it.
class Rig {
 public:
  explicit Rig(Backend backend) : device_({.backend = backend}) {}
  virtual ~Rig() = default;

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] bool on_gpu() const { return device_.info().backend == Backend::cuda; }
  [[nodiscard]] virtual std::string peer_name() const = 0;
  /// Planning may overwrite both arrays.
  [[nodiscard]] virtual Work plan_peer(const PeerTransform& transform) const = 0;
  /// On a GPU. Throws an Error if VkFFT is absent or refuses.
  [[nodiscard]] Work plan_vkfft(const VkfftJob& job) const;
  /// A GPU's plans mostly compile, so they are made side by side. FFTW's measure, so they wait.
  [[nodiscard]] virtual std::shared_future<Work> start_planning(
      std::function<Work()> plan) const = 0;

  /// The median time of each work in microseconds. They take turns, so that a change in the
  /// machine's load or clock falls on all alike.
  [[nodiscard]] std::vector<double> race(const std::vector<Work>& works,
                                         std::chrono::milliseconds duration = final_race) const;

 private:
  /// A function that runs `work` and gives its time in microseconds.
  [[nodiscard]] virtual std::function<double()> stopwatch(const Work& work) const = 0;

  Device device_;
};

std::unique_ptr<Rig> make_cpu_rig();
/// Throws an Error of kind unavailable without a GPU.
std::unique_ptr<Rig> make_gpu_rig();

template <class T>
std::vector<T> on_host(const Device& device, const DeviceArray<T>& array) {
  std::vector<T> values(array.size());
  download(device, array.view(), values);
  return values;
}

struct Measurement {
  double us;
  std::map<std::string, double> peers;
  double rel_error;                       ///< Of our output against the peer's.
  std::map<std::string, double> heats{};  ///< The rough time of each way that the peers tried.
};

struct Case {
  std::string name;  ///< Starts with "gpu/" or "cpu/".
  std::function<Measurement(const Rig&)> run;
};

std::vector<Case> ocean_cases();
std::vector<Case> water_cases();
std::vector<Case> buoy_cases();
std::vector<Case> draw_cases();
std::vector<Case> frame_cases();
std::vector<Case> wide_cases();
std::vector<Case> fft_cases();
std::vector<Case> convolve_cases();

}  // namespace spindrift::bench
