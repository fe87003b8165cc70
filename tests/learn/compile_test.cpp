// NVRTC needs no GPU, so this runs wherever there is a toolkit.

#include <gmock/gmock.h>

#include "demos/learn/trace/gpu_runs.hpp"
#include "fft/cuda/libraries.hpp"
#include "fft/cuda/nvrtc.hpp"
#include "spindrift/error.hpp"

namespace spindrift::learn {
namespace {

TEST(LessonKernels, GiveMachineCode) {
  constexpr int architecture = 90;
  std::optional<fft::cuda::Nvrtc> nvrtc;
  try {
    nvrtc.emplace(fft::cuda::chosen_folder({}), 13000, architecture);
  } catch (const Error& error) {
    GTEST_SKIP() << error.what();
  }
  const auto limits = limits_for(Device({.backend = Backend::cpu}));
  const auto machine_code = [&](const PassChoice& pass, std::string_view wrapper) {
    const std::string type = hooks_type(pass, wrapper);
    const std::string kernel = BlockTrace(pass, limits).plan().kernel(type);
    return nvrtc->compile({kernel, pass_source(type), architecture}).image;
  };
  const auto is_elf = testing::StartsWith("\177ELF");
  EXPECT_THAT(machine_code({.length = 64, .channels = 4, .padded = false}, "Watched"), is_elf);
  EXPECT_THAT(
      machine_code({.length = 64, .lines = Lines::columns, .layout = Layout::row_pairs}, "Inverse"),
      is_elf);
  for (const char* body : {"spindrift::learn::Copy", "spindrift::learn::Churn"}) {
    const fft::KernelSource source{body, "demos/learn/kernels/roofs.hpp", kernel_files};
    EXPECT_THAT(nvrtc->compile({fft::cuda::for_each_kernel(body), source, architecture}).image,
                is_elf);
  }
}

}  // namespace
}  // namespace spindrift::learn
