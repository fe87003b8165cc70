#include <nlohmann/json.hpp>

#include <map>
#include <set>

#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

struct Finding {
  bool ok;
  std::string detail;
  std::string fix;
};
using Findings = std::map<std::string, Finding>;

class Doctor : public InFolder {
 protected:
  [[nodiscard]] Findings examine(const std::string& environment) const {
    const Outcome outcome = spindrift("doctor --json", "-u WSL_DISTRO_NAME " + environment);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_FALSE(contains(outcome.err, "CUDA double:"));
    const nlohmann::json report = nlohmann::json::parse(outcome.out);
    Findings findings;
    std::string names;
    for (const nlohmann::json& check : report.at("checks")) {
      const Finding finding{check.at("ok"), check.at("detail"), check.at("fix")};
      EXPECT_NE(finding.detail, "");
      EXPECT_TRUE(finding.ok || !finding.fix.empty()) << finding.detail;
      findings[check.at("name")] = finding;
      names += check.at("name").get<std::string>() + " ";
    }
    EXPECT_EQ(names, "driver device nvrtc cufft gl interop ");
    return findings;
  }
};

TEST_F(Doctor, WithoutAGpuTheCpuServesUnlessCudaIsDemanded) {
  const std::string no_gpu = "CUDA_VISIBLE_DEVICES=-1";
  const Findings findings = examine(no_gpu);
  EXPECT_FALSE(findings.at("device").ok);
  EXPECT_TRUE(findings.at("gl").ok);
  EXPECT_TRUE(contains(findings.at("gl").detail, "headless"));

  const Outcome plain = spindrift("doctor", no_gpu);
  EXPECT_EQ(plain.status, 0);
  EXPECT_TRUE(contains(plain.out, "FAILED"));
  EXPECT_FALSE(contains(plain.out, "\x1b"));
  const Outcome demanding = spindrift("doctor --backend cuda", no_gpu);
  EXPECT_EQ(demanding.status, 1);
  EXPECT_EQ(count_lines(demanding.err), 1) << demanding.err;
}

TEST_F(Doctor, ADisplayThatDoesNotAnswerFailsTheGlCheck) {
  const Findings findings = examine("DISPLAY=" + file("no-server").string());
  EXPECT_FALSE(findings.at("gl").ok);
  EXPECT_TRUE(contains(findings.at("gl").fix, "--headless"));
  EXPECT_FALSE(findings.at("interop").ok);
}

TEST_F(Doctor, AHealthyGpuPassesEveryCheck) {
  SPINDRIFT_NEEDS_GPU();
  for (const auto& [name, finding] : examine("")) {
    EXPECT_TRUE(finding.ok) << name << ": " << finding.detail;
  }
}

class DoctorOnDouble : public Doctor {
 protected:
  void SetUp() override { SPINDRIFT_NEEDS_DOUBLE(); }

  /// Mesa can be told what to call its renderer. Other drivers cannot.
  [[nodiscard]] bool has_mesa() const { return contains(examine("").at("gl").detail, "Mesa"); }

  /// Each fault must also have a fix that no other has.
  void expect_fault(const std::string& environment, const std::string& name,
                    const std::string& detail, const std::string& fix) {
    SCOPED_TRACE(environment);
    const Finding finding = examine(environment).at(name);
    EXPECT_FALSE(finding.ok);
    EXPECT_TRUE(contains(finding.detail, detail));
    EXPECT_TRUE(contains(finding.fix, fix));
    EXPECT_TRUE(fixes_.insert(name + finding.fix).second) << finding.fix;
  }

 private:
  std::set<std::string> fixes_;
};

TEST_F(DoctorOnDouble, TellsTheFaultsOfCudaApart) {
  expect_fault(with_double("no-driver"), "driver", "No NVIDIA driver", "install");
  expect_fault(with_double("complete", "STUB=1"), "driver", "stub", "stubs folder");
  expect_fault(with_double("complete", "DRIVER_VERSION=11080"), "driver", "too old", "525");
  expect_fault(with_double("complete", "INIT_ERROR=803"), "driver", "803", "Restart");
  expect_fault(with_double("complete", "DRIVER_VERSION=12080"), "nvrtc", "too old for the toolkit",
               "Update the driver");
  expect_fault(with_double("complete", "GPUS=0"), "device", "no GPU", "nvidia-smi");
  expect_fault(with_double("no-nvrtc"), "nvrtc", "NVRTC was not found", "SPINDRIFT_CUDA_PATH");
  expect_fault(with_double("no-cufft"), "cufft", "No cuFFT", "SPINDRIFT_CUDA_PATH");
}

TEST_F(DoctorOnDouble, CompilesTheRealKernels) {
  for (const std::string kernel : {"ocean::RowPass", "ocean::Survey", "ocean::WakeTurn",
                                   "filter::RowsBack", "filter::FoldBack"}) {
    std::filesystem::remove_all(file("spindrift"));  // The cache of the run before.
    const Finding nvrtc = examine(with_double("complete", "FAILING_KERNEL=" + kernel)).at("nvrtc");
    EXPECT_FALSE(nvrtc.ok) << kernel;
    EXPECT_TRUE(contains(nvrtc.detail, "could not compile spindrift::" + kernel));
  }
  EXPECT_TRUE(examine(with_double("no-cufft")).at("nvrtc").ok);
}

TEST_F(DoctorOnDouble, WhatCannotBeTriedPointsAtTheFirstCause) {
  const Findings no_driver = examine(with_double("no-driver"));
  for (const char* name : {"device", "cufft", "interop"}) {
    EXPECT_FALSE(no_driver.at(name).ok);
    EXPECT_TRUE(contains(no_driver.at(name).detail, "the driver check failed"));
  }
  EXPECT_TRUE(no_driver.at("nvrtc").ok);

  const Findings no_device = examine(with_double("complete", "GPUS=0"));
  EXPECT_TRUE(no_device.at("driver").ok);
  EXPECT_TRUE(contains(no_device.at("cufft").detail, "the device check failed"));
}

/// The double's calls succeed, but it computes nothing and its mapped buffers never change.
TEST_F(DoctorOnDouble, SuccessfulCallsWithWrongNumbersDoNotPass) {
  const Findings findings = examine(with_double("complete"));
  EXPECT_TRUE(findings.at("device").ok);
  EXPECT_TRUE(findings.at("nvrtc").ok);
  EXPECT_TRUE(contains(findings.at("cufft").detail, "relative error"));
  EXPECT_TRUE(contains(findings.at("interop").detail, "does not see"));
}

TEST_F(DoctorOnDouble, WslHasItsOwnFixes) {
  const std::string wsl = " WSL_DISTRO_NAME=Debian";
  expect_fault(with_double("no-driver") + wsl, "driver", "No NVIDIA driver", "/usr/lib/wsl/lib");
  expect_fault(with_double("complete", "NO_GL_FUNCTIONS=1") + wsl, "interop", "WSL", "Linux");
}

TEST_F(DoctorOnDouble, TellsSoftwareGlFromAnotherGpu) {
  if (!has_mesa()) {
    GTEST_SKIP() << "needs Mesa's OpenGL";
  }
  const std::string elsewhere = with_double("complete", "GL_GPU=-1");
  expect_fault(elsewhere + " force_gl_renderer=llvmpipe", "interop", "software", "OpenGL part");
  expect_fault(elsewhere + " force_gl_renderer=Iris", "interop", "another GPU", "PRIME");
}

}  // namespace
}  // namespace spindrift::test
