#include "fft/cuda/cuda_executor.hpp"

#include <algorithm>
#include <array>

#include "fft/cuda/compiling_executor.hpp"
#include "fft/cuda/cufft_transform.hpp"
#include "fft/cuda/interop.hpp"
#include "fft/cuda/kernel_supply.hpp"
#include "fft/cuda/launch.hpp"
#include "fft/cuda/libraries.hpp"
#include "fft/cuda/pass_transform.hpp"
#include "fft/cuda/stage_clock.hpp"
#include "spindrift/fallback.hpp"
#include "spindrift/memory.hpp"

namespace spindrift::fft {
namespace cuda {
namespace {

GpuLimits measured_limits(const Context& context, const CudaOptions& options) {
  const auto bytes = [&](CUdevice_attribute attribute) {
    const auto own = static_cast<std::size_t>(context.attribute(attribute));
    return std::min(own, options.shared_memory_limit.value_or(own));
  };
  return {bytes(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
          bytes(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
          context.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
          context.attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)};
}

DeviceInfo describe(const Context& context, const CudaOptions& options) {
  const Driver& driver = context.driver();
  unsigned long long id = 0;
  context.check(driver.context_id(context.handle(), &id));

  DeviceInfo info;
  info.backend = Backend::cuda;
  info.name = context.device_name();
  info.ordinal = context.device();
  info.architecture = context.architecture();
  info.driver_version = driver.version();
  info.context_kind = context.kind();
  info.context_id = id;
  context.check(driver.context_version(context.handle(), &info.context_version));
  info.shared_memory = measured_limits(context, options).shared_per_block;
  return info;
}

class CudaStaging final : public Staging {
 public:
  CudaStaging(const std::shared_ptr<Executor>& executor, const Stream& stream, std::size_t bytes,
              std::string_view stage)
      : memory_(executor, bytes, 1),
        executor_(*executor),
        stream_(stream),
        stage_(stage),
        pinned_(stream.context(), &Driver::pinned_allocate, bytes),
        arrived_(stream.context(), &Driver::event_create, CU_EVENT_DISABLE_TIMING) {
    executor_.timings().declare(stage);
  }
  CudaStaging(const CudaStaging&) = delete;
  CudaStaging& operator=(const CudaStaging&) = delete;
  ~CudaStaging() override { stream_.wait_quietly(); }

  [[nodiscard]] std::byte* address() const override {
    return static_cast<std::byte*>(memory_.address());
  }

  [[nodiscard]] std::byte* host() const override { return static_cast<std::byte*>(pinned_.get()); }

  void fetch(std::size_t offset, std::size_t bytes) override {
    stream_.context()->call(&Driver::copy_to_device, device_pointer(address() + offset),
                            host() + offset, bytes, stream_.get());
  }

  void send(std::size_t bytes) override {
    const StageScope stage(executor_, stage_);
    stream_.context()->call(&Driver::copy_to_host, pinned_.get(), device_pointer(address()), bytes,
                            stream_.get());
    stream_.context()->call(&Driver::event_record, arrived_.get(), stream_.get());
  }

  [[nodiscard]] bool arrived() const override {
    const Context& context = *stream_.context();
    const Context::Scope scope(context);
    const Result result = context.driver().event_query(arrived_.get());
    if (result.code == CUDA_ERROR_NOT_READY) {
      return false;
    }
    context.check(result);
    return true;
  }

  const std::byte* receive() override {
    if (!arrived()) {
      ++stream_.context()->counters().host_waits;
      stream_.context()->call(&Driver::event_wait, arrived_.get());
    }
    return host();
  }

 private:
  DeviceMemory memory_;  // Keeps the executor, and so the stream, alive.
  Executor& executor_;
  const Stream& stream_;
  std::string_view stage_;
  PinnedMemory pinned_;
  Event arrived_;
};

class CudaExecutor final : public Executor {
 public:
  CudaExecutor(const DeviceOptions& options, DeviceInfo info,
               const std::shared_ptr<const Context>& context, KernelSupply kernels)
      : Executor(options, std::move(info)),
        stream_(context, options.cuda.stream),
        context_(*context),
        library_folder_(chosen_folder(options.cuda)),
        limits_(measured_limits(*context, options.cuda)),
        kernels_(std::move(kernels)) {
    if (timed()) {
      clock_ = std::make_unique<StageClock>(stream_, timings());
    }
  }

  [[nodiscard]] DeviceState state() const override {
    const Context::Counters& counters = context_.counters();
    DeviceState state = Executor::state();
    state.lost = context_.lost();
    state.compilations = kernels_.compilations();
    state.pushes = counters.pushes;
    state.pushed_now = counters.pushed_now;
    state.maps = counters.maps;
    state.unmaps = counters.unmaps;
    state.host_waits = counters.host_waits;
    return state;
  }

  [[nodiscard]] CUctx_st* cuda_context() const override { return context_.handle(); }
  [[nodiscard]] CUstream_st* cuda_stream() const override { return stream_.get(); }
  [[nodiscard]] int lanes() const override { return 1; }
  [[nodiscard]] std::size_t cache_bytes() const override {
    // Shipped kernels serve cards with any cache.
    return can_compile() ? context_.attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE) : 0;
  }
  [[nodiscard]] const GpuLimits& limits() const { return limits_; }

  void require_own(detail::Bytes view) const override {
    context_.require_own(view.address, view.size);
  }

  void upload(const void* from, void* to, std::size_t bytes) override {
    context_.call(&Driver::copy_to_device, device_pointer(to), from, bytes, stream_.get());
    stream_.wait();
  }

  void download(const void* from, void* to, std::size_t bytes) override {
    context_.call(&Driver::copy_to_host, to, device_pointer(from), bytes, stream_.get());
    stream_.wait();
  }

  void clear(void* address, std::size_t bytes) override {
    context_.call(&Driver::memory_set, device_pointer(address), 0, bytes, stream_.get());
  }

  std::unique_ptr<Staging> make_staging(std::size_t bytes, std::string_view stage) override {
    return std::make_unique<CudaStaging>(shared_from_this(), stream_, bytes, stage);
  }

  std::unique_ptr<GlShare> share(std::span<const GlObject> objects) override {
    return share_with_gl(shared_from_this(), stream_, objects);
  }

  [[nodiscard]] double line_cost(const PassShape& shape) const override {
    return cuda::line_cost(shape, limits_);
  }

  std::unique_ptr<Kernel> make_pass(const KernelCode& code, const PassShape& shape) override {
    const BlockPlan plan = plan_blocks(shape, limits_);
    return load_pass(shared_from_this(), stream_, compile(plan.kernel(code.source.type), code),
                     shape, plan);
  }

  std::unique_ptr<Kernel> make_for_each(const KernelCode& code) override {
    return load_for_each(shared_from_this(), stream_,
                         compile(for_each_kernel(code.source.type), code));
  }

  std::unique_ptr<Transform> make_transform(const Problem& problem) override {
    const Problem core = core_of(problem);
    const std::optional<Route> route =
        can_compile() ? find_route(core, limits_, cache_bytes()) : std::nullopt;
    std::unique_ptr<CoreTransform> transform =
        route ? plan_with_passes(shared_from_this(), *route, core.inverse)
              : plan_with_cufft(shared_from_this(), stream_,
                                Cufft(library_folder_, info().driver_version), core);
    return staged(shared_from_this(), problem, std::move(transform));
  }

  void finish() override {
    stream_.wait();
    if (clock_) {
      clock_->collect();
    }
  }

  int begin_stage(std::string_view name) override { return clock_->begin(name); }
  void end_stage(int ticket) noexcept override { clock_->end(ticket); }

 private:
  [[nodiscard]] bool can_compile() const { return info().nvrtc_version > 0; }

  Cubin compile(std::string kernel, const KernelCode& code) {
    return kernels_.get({std::move(kernel), code.source, info().architecture});
  }

  void* allocate_block(std::size_t bytes) override {
    CUdeviceptr pointer = 0;
    context_.call(&Driver::memory_allocate, &pointer, bytes);
    return address_of(pointer);
  }

  void release_block(void* address) noexcept override {
    stream_.wait_quietly();
    context_.call_quietly(&Driver::memory_free, device_pointer(address));
  }

  Stream stream_;
  const Context& context_;
  std::filesystem::path library_folder_;
  GpuLimits limits_;
  KernelSupply kernels_;
  std::unique_ptr<StageClock> clock_;
};

}  // namespace

GpuLimits planning_limits(const Executor& executor) {
  return dynamic_cast<const CudaExecutor&>(executor).limits();
}

}  // namespace cuda

std::shared_ptr<Executor> make_cuda_executor(const DeviceOptions& options, bool follow_gl) {
  if (options.cuda.compile_for) {
    return cuda::make_compiling_executor(options, *options.cuda.compile_for);
  }
  const std::filesystem::path folder = cuda::chosen_folder(options.cuda);
  const auto context =
      std::make_shared<const cuda::Context>(cuda::Driver(folder), options.cuda, follow_gl);
  DeviceInfo info = cuda::describe(*context, options.cuda);
  cuda::KernelSupply kernels(options.cuda, info.driver_version, info.architecture);
  info.nvrtc_version = kernels.nvrtc_version();
  const auto executor =
      std::make_shared<cuda::CudaExecutor>(options, std::move(info), context, std::move(kernels));
  if (may_fall_back(options)) {
    // Now is the last moment at which a device can become the CPU. This kernel is small, includes
    // all the schedulers, and is in every shipment.
    executor->make_for_each({cuda::restage_source(false), nullptr});
  }
  return executor;
}

}  // namespace spindrift::fft
