#pragma once

#include <string>

#include "spindrift/device.hpp"
#include "spindrift/error.hpp"

namespace spindrift {

/// CUDA cannot do this job here, and the CPU back end can: a kernel does not compile or load, or
/// was not shipped, or cuFFT is missing or unfit. Its kind is `unavailable`. The device and the
/// objects that were made before still work.
class BackendError : public Error {
 public:
  explicit BackendError(const Error& why)
      : Error(ErrorKind::unavailable, why.cause(), why.fix(), why.call(), why.code()) {}
};

/// Whether the options allow the CPU in place of CUDA: the back end is `automatic`, and no context
/// or stream is lent.
bool may_fall_back(const DeviceOptions& options);

/// One line, as in DeviceInfo::reason.
std::string fallback_reason(const Error& error);

/// Returns `work(options)`. If that throws a BackendError and the options may fall back, it hands
/// the reason to `report`, and calls `work` again with options for the CPU.
///
/// A Device never changes its back end, since a host may hold pointers to its memory. So `work`
/// makes its own Device or Engine, and all that needs it.
template <class Work, class Report>
auto with_fallback(DeviceOptions options, const Work& work, const Report& report) {
  try {
    return work(options);
  } catch (const BackendError& error) {
    if (!may_fall_back(options)) {
      throw;
    }
    report(fallback_reason(error));
  }
  options.backend = Backend::cpu;
  return work(options);
}

}  // namespace spindrift
