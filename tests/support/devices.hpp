#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "spindrift/device.hpp"
#include "spindrift/error.hpp"

namespace spindrift::test {

struct Target {
  std::string name;
  DeviceOptions options;

  friend std::ostream& operator<<(std::ostream& out, const Target& target) {
    return out << target.name;
  }
};

/// The CPU and CUDA.
std::vector<Target> both_backends();
/// Those, and CUDA with the shared memory of a Turing card.
std::vector<Target> backends_and_small_gpu();
/// Those, and each narrower instruction set.
std::vector<Target> all_targets();

/// Whether SPINDRIFT_REQUIRE_GPU is set, so that a run on a GPU cannot pass by skipping.
bool gpu_is_required();

/// Why this machine cannot run a target, if it cannot. A missing GPU that is required throws.
std::optional<std::string> obstacle(const DeviceOptions& options);

#define SPINDRIFT_SKIP_WITHOUT(options)                        \
  if (const auto why = ::spindrift::test::obstacle(options)) { \
    GTEST_SKIP() << *why;                                      \
  }

/// Runs each test on each target that the machine has.
class OnTargets : public testing::TestWithParam<Target> {
 protected:
  void SetUp() override { SPINDRIFT_SKIP_WITHOUT(options()); }
  static const DeviceOptions& options() { return GetParam().options; }
};

#define SPINDRIFT_RUN_ON(suite, targets) \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(targets), testing::PrintToStringParamName())

/// Matches a function that throws an Error of a kind, with some words in its message.
inline auto fails_with(ErrorKind kind, const std::string& words) {
  return testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::kind, kind),
                     testing::Property(&Error::what, testing::HasSubstr(words))));
}

inline auto refused(const std::string& words) {
  return fails_with(ErrorKind::invalid_input, words);
}

}  // namespace spindrift::test
