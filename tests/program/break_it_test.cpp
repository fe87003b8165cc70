#include <nlohmann/json.hpp>

#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

using nlohmann::json;

/// Each step's code, without the one of a step that calls neither the driver nor cuFFT.
std::vector<int> codes_of(const json& failure) {
  std::vector<int> codes;
  for (const json& step : failure.at("steps")) {
    if (!step.at("code").is_null()) {
      codes.push_back(step.at("code"));
    }
  }
  return codes;
}

std::string text(const json& failure, const char* key) { return failure.at(key); }

constexpr int invalid_plan = 1;
constexpr int invalid_value = 4;
constexpr int internal_error = 5;
constexpr int exec_failed = 6;
constexpr int invalid_size = 8;
constexpr int driver_invalid_value = 1;
constexpr int driver_out_of_memory = 2;
constexpr int driver_stub = 34;

class BreakIt : public InFolder {
 protected:
  [[nodiscard]] json provoke_all(const std::string& environment, int status) const {
    const Outcome outcome = spindrift("doctor --break-it --json", environment);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return json::parse(outcome.out).at("failures");
  }

  /// The codes are those of driver 580 and CUDA 13.0.
  static void expect_the_known_codes(const json& failures) {
    SCOPED_TRACE(failures.dump(2));
    ASSERT_EQ(failures.size(), 5U);
    for (const json& failure : failures) {
      EXPECT_EQ(text(failure, "obstacle"), "");
      EXPECT_TRUE(failure.at("works").get<bool>());
      EXPECT_TRUE(contains(text(failure, "outcome"), "On the GPU"));
    }
    EXPECT_EQ(codes_of(failures[1]), (std::vector{invalid_value, 0}));
    std::vector<int> trail = codes_of(failures[2]);
    std::erase(trail, driver_stub);  // Not every toolkit has its stub.
    EXPECT_EQ(trail, (std::vector{invalid_size, invalid_plan}));
    EXPECT_EQ(codes_of(failures[3]), (std::vector{driver_invalid_value, 0}));
    EXPECT_EQ(codes_of(failures[4]), std::vector{0});
    EXPECT_TRUE(contains(failures[4].at("steps").back().dump(), "4096 of 4096 values are 0"));
  }
};

TEST_F(BreakIt, AGpuGivesTheKnownCodesAndSpindriftWorks) {
  SPINDRIFT_NEEDS_GPU();
  const json failures = provoke_all("", 0);
  expect_the_known_codes(failures);
  EXPECT_EQ(codes_of(failures[0]), (std::vector{0, internal_error, 0, exec_failed}));
  EXPECT_TRUE(contains(failures[0].at("steps").dump(), "API version 3010"));
  EXPECT_TRUE(contains(text(failures[0], "fix"), "cuGLCtxCreate_v2"));
}

TEST_F(BreakIt, TheSeaOnAGpuIsUnharmed) {
  SPINDRIFT_NEEDS_GPU();
  succeed("ocean --headless --frames 2000 --size 320x200 --break-it 1,2,3,4,5 --stats stats.json");
  const json stats = json::parse(read_text(file("stats.json")));
  EXPECT_EQ(text(stats, "backend"), "cuda");
  EXPECT_EQ(stats.at("errors").dump(), "[]");
  expect_the_known_codes(stats.at("failures"));
  // Beside the sea's context, the driver makes none of the old kind.
  EXPECT_EQ(codes_of(stats.at("failures")[0]), (std::vector{driver_out_of_memory, 0, exec_failed}));
}

TEST_F(BreakIt, WithoutAGpuEachSaysWhyAndWorksOnTheCpu) {
  const json failures = provoke_all("CUDA_VISIBLE_DEVICES=-1", 0);
  ASSERT_EQ(failures.size(), 5U);
  for (const json& failure : failures) {
    SCOPED_TRACE(failure.dump(2));
    EXPECT_TRUE(!failure.at("steps").empty() || !text(failure, "obstacle").empty());
    EXPECT_NE(text(failure, "fix"), "");
    EXPECT_TRUE(contains(text(failure, "outcome"), "On the CPU"));
  }
  if (text(failures[2], "obstacle").empty()) {  // There is a cuFFT.
    EXPECT_EQ(codes_of(failures[2]), (std::vector{internal_error, invalid_plan}));
  }
  EXPECT_TRUE(contains(failures[4].at("steps").dump(), "4096 of 4096 values are 0"));
}

/// The double computes nothing, so a "works" here could only be a claim that was never checked.
TEST_F(BreakIt, WrongNumbersAreNotCalledWorking) {
  SPINDRIFT_NEEDS_DOUBLE();
  const json failures = provoke_all(with_double("complete"), 1);
  EXPECT_EQ(codes_of(failures.at(0)).back(), exec_failed);
  EXPECT_EQ(codes_of(failures.at(1)), (std::vector{invalid_value, 0}));
  for (const json& failure : failures) {
    EXPECT_EQ(text(failure, "obstacle"), "");
    EXPECT_FALSE(failure.at("works").get<bool>()) << failure.dump(2);
  }
}

}  // namespace
}  // namespace spindrift::test
