#include <nlohmann/json.hpp>

#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

struct Job {
  const char* name;
  const char* failing_kernel;
  std::string arguments;
  const char* result;  ///< A file, or empty for standard output.

  friend std::ostream& operator<<(std::ostream& out, const Job& job) { return out << job.name; }
};

std::vector<Job> jobs() {
  const std::string view =
      " --headless --size 160x90 --frames 2 --no-overlay --screenshot out.npy --stats stats.json";
  const std::string ocean = "ocean --resolution 32 --throttle 1" + view;
  const std::string gauge = "gauge --at 1,2 --frames 0:3 --resolution 32";
  const std::string bake = "bake --out . --format npy --frames 0:1 --resolution 32";
  return {{"every_kernel", "spindrift", ocean, "out.npy"},
          {"ocean", "ocean::RowPass", ocean, "out.npy"},
          {"its_wake", "ocean::WakeTurn", ocean, "out.npy"},
          {"its_renderer", "filter::RowsOut", ocean, "out.npy"},
          {"gauge", "ocean::Survey", gauge, ""},
          {"bake", "ocean::FoamRows", bake, "fields_0001.npy"},
          {"filter", "filter::Columns", "filter sample:chart out.npy --gaussian 2", "out.npy"},
          {"filter_view", "filter::Columns", "filter sample:chart --gaussian 2" + view, "out.npy"},
          {"fft", "fft::PlainRows", "fft sample:chart out.npy", "out.npy"}};
}

/// The double computes nothing, so a right result shows that all of it came from the CPU.
class KernelFails : public InFolder, public testing::WithParamInterface<Job> {
 protected:
  void SetUp() override { SPINDRIFT_NEEDS_DOUBLE(); }

  [[nodiscard]] Outcome run(const std::string& backend) const {
    return spindrift(
        GetParam().arguments + " --backend " + backend,
        with_double("complete", std::string("FAILING_KERNEL=") + GetParam().failing_kernel));
  }

  [[nodiscard]] std::string result_of(const Outcome& outcome) const {
    return *GetParam().result == '\0' ? outcome.out : read_text(file(GetParam().result));
  }
};

INSTANTIATE_TEST_SUITE_P(, KernelFails, testing::ValuesIn(jobs()),
                         testing::PrintToStringParamName());

TEST_P(KernelFails, AutoGivesTheResultOfTheCpuAndOneLineWhileCudaFails) {
  const Outcome demanding = run("cuda");
  EXPECT_EQ(demanding.status, 1);
  EXPECT_EQ(count_lines(demanding.err), 1) << demanding.err;

  const Outcome outcome = run("auto");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(count_lines(outcome.err), 1) << outcome.err;
  EXPECT_TRUE(contains(outcome.err, "Running on the CPU. NVRTC 13.99 could not compile"));
  EXPECT_TRUE(contains(outcome.err, GetParam().failing_kernel));
  if (exists(file("stats.json"))) {
    const nlohmann::json stats = nlohmann::json::parse(read_text(file("stats.json")));
    EXPECT_EQ(stats.at("backend").get<std::string>(), "cpu");
    EXPECT_EQ(outcome.err, "spindrift: " + stats.at("reason").get<std::string>() + "\n");
  }
  const std::string result = result_of(outcome);
  EXPECT_NE(result, "");
  EXPECT_TRUE(result == result_of(run("cpu")));
}

class Fallback : public InFolder {
 protected:
  void SetUp() override { SPINDRIFT_NEEDS_DOUBLE(); }
};

TEST_F(Fallback, WithoutCufftARealArrayIsTransformedOnTheCpu) {
  succeed("filter sample:chart in.npy");
  succeed("fft in.npy cpu.npy --real --backend cpu");
  const Outcome outcome = spindrift("fft in.npy out.npy --real", with_double("no-cufft"));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(count_lines(outcome.err), 1) << outcome.err;
  EXPECT_TRUE(contains(outcome.err, "Running on the CPU. No cuFFT"));
  EXPECT_TRUE(read_text(file("out.npy")) == read_text(file("cpu.npy")));
}

TEST_F(Fallback, ALessonWhoseKernelFailsShowsWhyInPlaceOfItsMeasurement) {
  const Outcome outcome =
      spindrift("learn banks --headless --size 640x360 --frames 1 --stats stats.json",
                with_double("complete", "FAILING_KERNEL=learn::"));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(contains(read_text(file("stats.json")), "could not compile"));
}

}  // namespace
}  // namespace spindrift::test
