#pragma once

#include <string>
#include <vector>

#include "spindrift/device.hpp"
#include "spindrift/error.hpp"

namespace spindrift {

enum class Verdict {
  passed,
  failed,
  untried,  ///< It needs something that failed an earlier check.
};

/// What came of trying one part of the machine.
struct Check {
  std::string name;
  Verdict verdict;
  std::string detail;
  std::string fix{};  ///< Empty if there is nothing to improve.

  [[nodiscard]] bool ok() const { return verdict == Verdict::passed; }

  static Check failed(std::string name, const Error& error);
  /// `first_cause` is the check that failed.
  static Check untried(std::string name, const Check& first_cause);
};

/// Tries "driver", "device", "nvrtc" and "cufft", in that order: it starts the driver, copies to
/// the GPU and back, compiles and loads a kernel, and compares a plan's numbers with known ones.
/// Plans and seas run on CUDA if all four pass.
std::vector<Check> check_cuda(const CudaOptions& options = {});

/// Tries "cpu" with such a plan.
Check check_cpu(const CpuOptions& options = {});

}  // namespace spindrift
