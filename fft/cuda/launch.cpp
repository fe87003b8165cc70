#include "fft/cuda/launch.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "fft/twiddles.hpp"
#include "spindrift/fallback.hpp"
#include "spindrift/memory.hpp"

namespace spindrift::fft::cuda {
namespace {

Module load_module(const Stream& stream, const Cubin& cubin) {
  try {
    return {stream.context(), &Driver::module_load, cubin.image.data()};
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::failed) {
      throw;
    }
    throw BackendError({error.kind(), "The GPU cannot load a compiled kernel. " + error.cause(),
                        "Update the driver, or set SPINDRIFT_CUDA_PATH to an NVRTC that suits it.",
                        error.call(), error.code()});
  }
}

/// A loaded kernel.
class Function {
 public:
  Function(std::shared_ptr<Executor> executor, const Stream& stream, const Cubin& cubin,
           std::size_t shared_bytes)
      : executor_(std::move(executor)),
        stream_(stream),
        module_(load_module(stream, cubin)),
        shared_bytes_(static_cast<int>(shared_bytes)) {
    const Context& context = *stream.context();
    context.call(&Driver::module_function, &function_, module_.get(), cubin.function.c_str());
    context.call(&Driver::function_set, function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                 shared_bytes_);
  }
  Function(const Function&) = delete;
  Function& operator=(const Function&) = delete;
  ~Function() { stream_.wait_quietly(); }

  template <class... Others>
  void launch(Cell grid, Cell block, const void* hooks, Others... others) const {
    std::array arguments{const_cast<void*>(hooks), static_cast<void*>(&others)...};
    // See wait_for_earlier_kernels().
    CUlaunchAttribute early{};
    early.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
    early.value.programmaticStreamSerializationAllowed = 1;
    CUlaunchConfig config{};
    std::tie(config.gridDimX, config.gridDimY, config.gridDimZ) = std::tie(grid.x, grid.y, grid.z);
    std::tie(config.blockDimX, config.blockDimY, config.blockDimZ) =
        std::tie(block.x, block.y, block.z);
    config.sharedMemBytes = shared_bytes_;
    config.hStream = stream_.get();
    config.attrs = &early;
    config.numAttrs = executor_->info().architecture >= 90 ? 1 : 0;
    stream_.context()->call(&Driver::launch, &config, function_, arguments.data(), nullptr);
  }

 private:
  std::shared_ptr<Executor> executor_;
  const Stream& stream_;
  Module module_;
  CUfunction function_ = nullptr;
  int shared_bytes_;
};

class GpuPass final : public Kernel {
 public:
  GpuPass(const std::shared_ptr<Executor>& executor, const Stream& stream, const Cubin& cubin,
          const PassShape& shape, const BlockPlan& plan)
      : function_(executor, stream, cubin, plan.shared_bytes),
        twiddles_(executor, 2 * shape.length, sizeof(Complex<float>)),
        scratch_(executor, 2 * plan.long_blocks * plan.lines,
                 sizeof(Complex<float>) * shape.channels * shape.length),
        plan_(plan),
        shares_(shape.rounds / plan.rounds) {
    std::vector<Complex<float>> both_ways = twiddle_table<float>(plan.radices);
    const std::vector<int> reversed(plan.radices.rbegin(), plan.radices.rend());
    std::ranges::copy(twiddle_table<float>(reversed), std::back_inserter(both_ways));
    executor->upload(both_ways.data(), twiddles_.address(), twiddles_.bytes());
  }

  void run(const void* hooks, Cell size) const override {
    const Cell block{plan_.threads * plan_.lines, 1, 1};
    if (plan_.long_blocks > 0) {
      function_.launch({plan_.long_blocks, 1, 1}, block, hooks, twiddles_.address(),
                       scratch_.address(), size);
    } else {
      function_.launch({divide_up(size.x, plan_.lines) * shares_, size.y, 1}, block, hooks,
                       twiddles_.address());
    }
  }

 private:
  Function function_;
  DeviceMemory twiddles_;
  DeviceMemory scratch_;
  BlockPlan plan_;
  int shares_;
};

class GpuForEach final : public Kernel {
 public:
  GpuForEach(const std::shared_ptr<Executor>& executor, const Stream& stream, const Cubin& cubin)
      : function_(executor, stream, cubin, 0) {}

  void run(const void* body, Cell size) const override {
    // A warp covers two rows or more: textures are stored in tiles, and one row wastes most of
    // each.
    const Cell block = size.y == 1 ? Cell{128, 1, 1} : Cell{16, 8, 1};
    function_.launch({divide_up(size.x, block.x), divide_up(size.y, block.y), size.z}, block, body,
                     size);
  }

 private:
  Function function_;
};

}  // namespace

std::unique_ptr<Kernel> load_pass(const std::shared_ptr<Executor>& executor, const Stream& stream,
                                  const Cubin& cubin, const PassShape& shape,
                                  const BlockPlan& plan) {
  return std::make_unique<GpuPass>(executor, stream, cubin, shape, plan);
}

std::unique_ptr<Kernel> load_for_each(const std::shared_ptr<Executor>& executor,
                                      const Stream& stream, const Cubin& cubin) {
  return std::make_unique<GpuForEach>(executor, stream, cubin);
}

}  // namespace spindrift::fft::cuda
