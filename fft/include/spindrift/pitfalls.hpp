#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "spindrift/device.hpp"

namespace spindrift {

/// The mistakes that cost users of cuFFT under the driver API the most time.
enum class Pitfall { context, alignment, driver, swapped_copy, in_place };

inline constexpr std::array all_pitfalls{Pitfall::context, Pitfall::alignment, Pitfall::driver,
                                         Pitfall::swapped_copy, Pitfall::in_place};

/// A few words, such as "Misaligned input".
std::string_view to_string(Pitfall pitfall);

/// One thing that was done without Spindrift's care, and what came of it on this machine.
struct RawStep {
  std::string action;
  std::string call;           ///< The function of the driver or cuFFT. Empty if there was none.
  std::optional<int> code{};  ///< What that function gave.
  std::string meaning;        ///< The code in words, or what was seen.

  /// Such as "cufftXtExec gave 4: INVALID_VALUE".
  [[nodiscard]] std::string result() const;
};

struct Demonstration {
  Pitfall pitfall;
  std::vector<RawStep> steps{};
  std::string obstacle{};  ///< Why it could not be provoked on a GPU, if it could not.
  std::string cause{};     ///< Spindrift's diagnosis.
  std::string fix{};
  bool works = false;     ///< Whether the same job, done through Spindrift, gave the right numbers.
  std::string outcome{};  ///< What that job was and how it went.
};

/// Makes the mistake for real, then does the same job through Spindrift, on the CPU if CUDA does
/// not work. It may take seconds. It runs on a thread and in contexts of its own, and launches no
/// kernel on a wrong address, so the caller's context stack and devices are unharmed.
/// For Pitfall::context, cuFFT itself takes the primary context and keeps it until the process
/// ends.
Demonstration provoke(Pitfall pitfall, const DeviceOptions& options = {});

}  // namespace spindrift
