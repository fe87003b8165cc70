#pragma once

#include <chrono>
#include <memory>
#include <thread>

#include "fft/cuda/libraries.hpp"
#include "spindrift/plan.hpp"
#include "tests/gpu/host.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/error_norm.hpp"

namespace spindrift::test {

/// Gives a test the real driver, or skips it.
class OnGpu : public testing::Test {
 protected:
  using Number = std::complex<float>;

  void SetUp() override {
    SPINDRIFT_SKIP_WITHOUT(DeviceOptions{.backend = Backend::cuda});
    driver_ = std::make_unique<Driver>(fft::cuda::chosen_folder({}));
  }

  [[nodiscard]] const Driver& driver() const { return *driver_; }

  /// Holds up what is queued next, so that work which fails to wait for it overtakes it.
  /// The stream's context must be current.
  void delay(CUstream stream) const {
    const CUhostFn sleep = [](void*) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    };
    call_by_name<PFN_cuLaunchHostFunc_v10000>(driver(), "cuLaunchHostFunc", stream, sleep, nullptr);
  }

  /// The reference is the CPU back end in double, which the unit tests hold to FFTW.
  static void expect_transform_of(const std::vector<Number>& signal, const PlanOptions& options,
                                  const std::vector<Number>& spectrum) {
    std::vector<std::complex<double>> expected(signal.begin(), signal.end());
    ComplexPlan<double>(Device({.backend = Backend::cpu}), Direction::forward, options)
        .run_in_place(expected);
    EXPECT_LE(relative_error(spectrum, expected), 6e-7);
  }

 private:
  std::unique_ptr<Driver> driver_;
};

}  // namespace spindrift::test
