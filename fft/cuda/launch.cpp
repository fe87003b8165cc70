#include "fft/cuda/launch.hpp"

#include <array>

#include "fft/twiddles.hpp"
#include "spindrift/memory.hpp"

namespace spindrift::fft::cuda {
namespace {

int blocks_for(int count, int per_block) { return (count + per_block - 1) / per_block; }

/// A loaded kernel. Both kernel templates take the hooks and one more argument.
class Function {
 public:
  Function(std::shared_ptr<Executor> executor, const Stream& stream, const Cubin& cubin,
           std::size_t shared_bytes)
      : executor_(std::move(executor)),
        stream_(stream),
        module_(stream.context(), &Driver::module_load, cubin.image.data()),
        shared_bytes_(static_cast<int>(shared_bytes)) {
    const Context& context = *stream.context();
    context.call(&Driver::module_function, &function_, module_.get(), cubin.function.c_str());
    context.call(&Driver::function_set, function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                 shared_bytes_);
  }
  Function(const Function&) = delete;
  Function& operator=(const Function&) = delete;
  ~Function() { stream_.wait_quietly(); }

  void launch(Cell grid, Cell block, const void* hooks, const void* second) const {
    std::array arguments{const_cast<void*>(hooks), const_cast<void*>(second)};
    stream_.context()->call(&Driver::launch, function_, grid.x, grid.y, grid.z, block.x, block.y,
                            block.z, shared_bytes_, stream_.get(), arguments.data(), nullptr);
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
        twiddles_(executor, shape.length, sizeof(Complex<float>)),
        lines_(plan.lines),
        threads_(plan.threads * plan.lines),
        shares_(shape.rounds / plan.rounds) {
    executor->upload(twiddle_table<float>(plan.radices).data(), twiddles_.address(),
                     twiddles_.bytes());
  }

  void run(const void* hooks, Cell size) const override {
    const CUdeviceptr twiddles = device_pointer(twiddles_.address());
    function_.launch({blocks_for(size.x, lines_) * shares_, size.y, 1}, {threads_, 1, 1}, hooks,
                     &twiddles);
  }

 private:
  Function function_;
  DeviceMemory twiddles_;
  int lines_;
  int threads_;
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
    function_.launch({blocks_for(size.x, block.x), blocks_for(size.y, block.y), size.z}, block,
                     body, &size);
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
