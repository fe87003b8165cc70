#pragma once

#include <complex>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "spindrift/memory.hpp"

namespace spindrift::bench {

using Work = std::function<void()>;
using Signal = DeviceView<std::complex<float>>;

/// A batch of unscaled complex transforms, packed, the first dimension slowest.
struct PeerTransform {
  std::vector<int> shape;
  int batch;
  bool inverse;
  Signal from;
  Signal to;
};

/// A back end with its stopwatch and the FFT library that people use on it.
class Rig {
 public:
  explicit Rig(Backend backend) : device_({.backend = backend}) {}
  virtual ~Rig() = default;

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] virtual std::string peer_name() const = 0;
  /// Planning may overwrite both signals.
  [[nodiscard]] virtual Work plan_peer(const PeerTransform& transform) const = 0;

  /// The median time of each work in microseconds. They take turns, so that a change in the
  /// machine's load or clock falls on all alike.
  [[nodiscard]] std::vector<double> race(const std::vector<Work>& works) const;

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
  double rel_error;  ///< Of our output against the peer's.
};

struct Case {
  std::string name;  ///< Starts with "gpu/" or "cpu/".
  std::function<Measurement(const Rig&)> run;
};

std::vector<Case> ocean_cases();
std::vector<Case> fft_cases();

}  // namespace spindrift::bench
