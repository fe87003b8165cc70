#include "fft/cuda/compiling_executor.hpp"

#include <fmt/core.h>

#include "fft/cuda/block_plan.hpp"
#include "fft/cuda/kernel_supply.hpp"
#include "fft/cuda/libraries.hpp"
#include "spindrift/error.hpp"

namespace spindrift::fft::cuda {
namespace {

/// Constructors run kernels to fill their tables, and never read those back.
class IdleKernel final : public Kernel {
 public:
  void run(const void* /*hooks*/, Cell /*size*/) const override {}
};

class IdleTransform final : public Transform {
 public:
  void run(const void* /*input*/, void* /*output*/) override {}
};

Error has_no_results() {
  return {ErrorKind::invalid_input, "This device only compiles kernels, and has no results.",
          "Make objects on it and destroy them. To compute, leave cuda.compile_for unset."};
}

/// Plans as a GPU of one architecture would, so making an object on it lists that object's kernels.
class CompilingExecutor final : public Executor {
 public:
  CompilingExecutor(const DeviceOptions& options, DeviceInfo info, const GpuLimits& limits,
                    const Nvrtc& nvrtc)
      : Executor(options, std::move(info)),
        folder_(options.cuda.kernel_folder),
        limits_(limits),
        nvrtc_(nvrtc) {
    for (const bool doubles : {false, true}) {
      ship(restage_job(doubles, this->info().architecture));
    }
  }

  [[nodiscard]] DeviceState state() const override {
    DeviceState state = Executor::state();
    state.compilations = compilations_;
    return state;
  }

  [[nodiscard]] int lanes() const override { return 1; }

  [[nodiscard]] double line_cost(const PassShape& shape) const override {
    return cuda::line_cost(shape, limits_);
  }

  std::unique_ptr<Kernel> make_pass(const KernelCode& code, const PassShape& shape) override {
    for (const BlockPlan& plan : plan_for_any_load(shape, limits_)) {
      ship({plan.kernel(code.source.type), code.source, info().architecture});
    }
    return std::make_unique<IdleKernel>();
  }

  std::unique_ptr<Kernel> make_for_each(const KernelCode& code) override {
    ship({for_each_kernel(code.source.type), code.source, info().architecture});
    return std::make_unique<IdleKernel>();
  }

  std::unique_ptr<Transform> make_transform(const Problem& /*problem*/) override {
    return std::make_unique<IdleTransform>();
  }

  void upload(const void* /*from*/, void* /*to*/, std::size_t /*bytes*/) override {}
  void clear(void* /*address*/, std::size_t /*bytes*/) override {}
  void require_own(detail::Bytes /*view*/) const override {}
  void finish() override {}

  void download(const void* /*from*/, void* /*to*/, std::size_t /*bytes*/) override {
    throw has_no_results();
  }
  std::unique_ptr<Staging> make_staging(std::size_t /*bytes*/,
                                        std::string_view /*stage*/) override {
    throw has_no_results();
  }
  std::unique_ptr<GlShare> share(std::span<const GlObject> /*objects*/) override {
    throw has_no_results();
  }

 private:
  void ship(const CompileJob& job) {
    const KernelFile file = shipped_file(folder_, nvrtc_.version() / 1000, job);
    if (file.read()) {
      return;
    }
    ++compilations_;
    if (!file.write(nvrtc_.compile(job))) {
      throw Error(ErrorKind::failed,
                  fmt::format("A kernel could not be written to {}.", folder_.string()),
                  "Name a folder that you may write to, on a disk with room.");
    }
  }

  // Nothing is ever stored, so one address does for all blocks.
  void* allocate_block(std::size_t /*bytes*/) override { return this; }
  void release_block(void* /*address*/) noexcept override {}

  std::filesystem::path folder_;
  GpuLimits limits_;
  Nvrtc nvrtc_;
  std::atomic<std::uint64_t> compilations_ = 0;
};

}  // namespace

std::shared_ptr<Executor> make_compiling_executor(const DeviceOptions& options, int architecture) {
  if (options.backend != Backend::cuda || options.cuda.kernel_folder.empty()) {
    throw Error(ErrorKind::invalid_input,
                "cuda.compile_for needs Backend::cuda and a cuda.kernel_folder.", "Set both.");
  }
  const GpuLimits limits = limits_of(architecture);
  const Nvrtc nvrtc(chosen_folder(options.cuda), 1000 * newest_cuda, architecture);
  DeviceInfo info;
  info.backend = Backend::cuda;
  info.name = fmt::format("Compiler for sm_{}", architecture);
  info.architecture = architecture;
  info.nvrtc_version = nvrtc.version();
  info.shared_memory = limits.shared_per_block;
  return std::make_shared<CompilingExecutor>(options, std::move(info), limits, nvrtc);
}

}  // namespace spindrift::fft::cuda
