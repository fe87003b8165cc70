#pragma once

#include <complex>
#include <functional>
#include <vector>

#include "fft/cuda/driver.hpp"
#include "spindrift/device.hpp"

// A host program that uses the driver itself. It runs on a real driver and on the double alike.

namespace spindrift::test {

using fft::cuda::Driver;

/// Calls a function that the driver exports and Spindrift has no use for, and throws if it fails.
template <class Pointer, class... Arguments>
void call_by_name(const Driver& driver, const char* name, Arguments... arguments) {
  const fft::cuda::DriverFunction<Pointer> function{driver.library().find<Pointer>(name), name};
  driver.check(function(arguments...));
}

/// The host's own context, from cuCtxCreate or from `creator`. It starts current on this thread.
class HostContext {
 public:
  explicit HostContext(const Driver& driver, const char* creator = nullptr, CUdevice gpu = 0);
  HostContext(const HostContext&) = delete;
  HostContext& operator=(const HostContext&) = delete;
  ~HostContext();

  [[nodiscard]] CUcontext get() const { return handle_; }

 private:
  const Driver& driver_;
  CUcontext handle_ = nullptr;
};

/// This thread's contexts, the current one last.
std::vector<CUcontext> context_stack(const Driver& driver);

/// Makes, runs and destroys a device, memory, plans and a sea, with calls that fail among them.
/// Each call is on a new thread that has `stack` as its contexts, and must leave that as it was.
/// Gives the forward transform of `signal`.
std::vector<std::complex<float>> tour_on_many_threads(
    const Driver& driver, const std::vector<CUcontext>& stack, const DeviceOptions& options,
    const std::vector<std::complex<float>>& signal);

/// Expects a context from the unversioned cuGLCtxCreate to be refused, naming the right function.
void expect_an_old_context_to_be_refused(const Driver& driver, DeviceOptions options, CUdevice gpu);

/// Lets `provoke` queue work that faults. Expects all later calls to report the first cause,
/// objects to be safe to destroy, and the CPU to take over.
void expect_to_outlive_a_fault(const Driver& driver, DeviceOptions options,
                               const std::function<void(const Device&)>& provoke);

}  // namespace spindrift::test
