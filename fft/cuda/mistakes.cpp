#include "fft/cuda/mistakes.hpp"

#include <fmt/format.h>

#include <array>
#include <future>

#include "fft/cuda/cufft.hpp"
#include "fft/cuda/libraries.hpp"
#include "fft/cuda/stream.hpp"
#include "fft/known_wave.hpp"

namespace spindrift::fft {
namespace cuda {
namespace {

using Block = Owned<CUdeviceptr, &Driver::memory_free>;

constexpr int small_side = 64;
constexpr int awkward_side = 639;

constexpr std::size_t complex_bytes(std::size_t side) {
  return side * side * sizeof(std::complex<float>);
}

RawStep cufft_step(std::string action, const char* call, cufftResult result) {
  constexpr std::array names{"SUCCESS",       "INVALID_PLAN",   "ALLOC_FAILED", "INVALID_TYPE",
                             "INVALID_VALUE", "INTERNAL_ERROR", "EXEC_FAILED",  "SETUP_FAILED",
                             "INVALID_SIZE",  "UNALIGNED_DATA"};
  const auto number = static_cast<std::size_t>(result);
  return {std::move(action), call, result, number < names.size() ? names.at(number) : "an error"};
}

/// A square plan as a newcomer makes it: in whatever context is current, and used even if it
/// failed.
class BarePlan {
 public:
  BarePlan(const Cufft& cufft, int side, cufftType type)
      : cufft_(cufft), result_(SPINDRIFT_CUFFT_RAW(cufft, cufftCreate, &handle_)) {
    created_ = result_ == CUFFT_SUCCESS;
    if (created_) {
      std::array shape{side, side};
      std::size_t work_bytes = 0;
      call_ = "cufftMakePlanMany";
      result_ = SPINDRIFT_CUFFT_RAW(cufft, cufftMakePlanMany, handle_, 2, shape.data(), nullptr, 1,
                                    0, nullptr, 1, 0, type, 1, &work_bytes);
    }
  }
  BarePlan(const BarePlan&) = delete;
  BarePlan& operator=(const BarePlan&) = delete;
  ~BarePlan() {
    if (created_) {
      SPINDRIFT_CUFFT_RAW(cufft_, cufftDestroy, handle_);
    }
  }

  [[nodiscard]] bool valid() const { return result_ == CUFFT_SUCCESS; }
  /// For a plan that is not itself the mistake.
  void require_valid() const { Cufft::check(result_, call_); }

  [[nodiscard]] RawStep making(std::string action) const {
    return cufft_step(std::move(action), call_, result_);
  }

  [[nodiscard]] RawStep run(std::string action, CUdeviceptr input, CUdeviceptr output) const {
    return cufft_step(std::move(action), "cufftXtExec",
                      SPINDRIFT_CUFFT_RAW(cufft_, cufftXtExec, handle_, address_of(input),
                                          address_of(output), CUFFT_FORWARD));
  }

 private:
  Cufft cufft_;
  cufftHandle handle_ = 0;
  cufftResult result_;
  bool created_;
  const char* call_ = "cufftCreate";
};

void diagnose(Demonstration& shown, const Error& error) {
  shown.cause = error.cause() + " " + shown.cause;
  shown.fix = error.fix() + " " + shown.fix;
}

RawStep driver_step(const Driver& driver, std::string action, Result result) {
  const char* words = nullptr;
  return {std::move(action), result.call, result.code,
          driver.error_string(result.code, &words) ? words : "an error"};
}

/// The unversioned cuGLCtxCreate gives the same kind, but needs an OpenGL context on the thread.
void plan_in_old_context(const Driver& driver, const CudaOptions& options, Demonstration& shown) {
  const decltype(Driver::context_create) create{
      driver.library().find<PFN_cuCtxCreate_v3020>("cuCtxCreate"), "cuCtxCreate"};
  CUdevice device = 0;
  driver.check(driver.device_get(&device, options.ordinal.value_or(0)));
  CUcontext old = nullptr;
  const Result created = create(&old, 0, device);
  shown.steps.push_back(driver_step(driver, "Make a context with the unversioned symbol", created));
  if (created.code == CUDA_ERROR_OUT_OF_MEMORY) {
    shown.steps.back().meaning +=
        ", as it says while a _v2 context lives; spindrift doctor --break-it gets further";
  }
  if (!created) {
    return;
  }
  const auto destroy = [&](CUcontext handle) { static_cast<void>(driver.context_destroy(handle)); };
  const std::unique_ptr<CUctx_st, decltype(destroy)> owner(old, destroy);
  unsigned version = 0;
  driver.check(driver.context_version(old, &version));
  shown.steps.push_back(
      BarePlan(Cufft(chosen_folder(options), driver.version()), small_side, CUFFT_C2C)
          .making(fmt::format("Plan in it, at API version {}", version)));
  try {
    CudaOptions adopting = options;
    adopting.context = old;
    const Context adopted(driver, adopting, false);
  } catch (const Error& refusal) {
    diagnose(shown, refusal);
  }
}

/// A private context, which is current nowhere, and the mistakes that can be made with it.
class Workbench {
 public:
  Workbench(const Driver& driver, const CudaOptions& options, Demonstration& shown)
      : driver_(driver),
        cufft_(chosen_folder(options), driver.version()),
        context_(std::make_shared<const Context>(driver, options, false)),
        stream_(context_, nullptr),
        input_(context_, &Driver::memory_allocate, complex_bytes(awkward_side)),
        output_(context_, &Driver::memory_allocate, complex_bytes(awkward_side)),
        shown_(shown) {
    for (const Block* block : {&input_, &output_}) {
      context_->call(&Driver::memory_set, block->get(), 0, complex_bytes(awkward_side),
                     stream_.get());
    }
    stream_.wait();
  }

  /// With nothing current, cuFFT plans in the primary context and says nothing of it.
  void plan_while_floating() {
    const BarePlan plan(cufft_, small_side, CUFFT_C2C);
    add(plan.making("Plan while a good context floats"));
    if (plan.valid()) {
      const Context::Scope scope(*context_);
      add(plan.run("Push that context and run the plan", input_.get(), output_.get()));
      stream_.wait();
    }
  }

  void misalign_real_input() {
    const Context::Scope scope(*context_);
    const BarePlan plan(cufft_, small_side, CUFFT_R2C);
    plan.require_valid();
    for (const unsigned offset : {4U, 8U}) {
      add(plan.run(fmt::format("Real input at byte offset {}", offset), input_.get() + offset,
                   output_.get()));
      stream_.wait();
    }
  }

  /// Only for a process whose real driver is loaded: the stub answers to the driver's name, and
  /// would be taken for it from then on.
  void start_stub_driver() {
    std::string why;
    const auto stub = os::Library::open(SPINDRIFT_CUDA_LIBRARY_DIR "/stubs/libcuda.so", why);
    if (stub) {
      const Result started =
          decltype(Driver::init){stub->find<PFN_cuInit_v2000>("cuInit"), "cuInit"}(0);
      add(driver_step(driver_, "Start the toolkit's stub of the driver", started));
      diagnose(shown_, driver_.explain(started));
    }
    const Context::Scope scope(*context_);
    const BarePlan plan(cufft_, 0, CUFFT_C2C);
    add(plan.making("Make a plan that fails, with size 0"));
    add(plan.run("Run it all the same", input_.get(), output_.get()));
  }

  void swap_a_copy() {
    const Context::Scope scope(*context_);
    std::vector<std::byte> host(complex_bytes(awkward_side));
    add(driver_step(driver_, "Upload with source and target swapped",
                    driver_.copy_to_device(device_pointer(host.data()), address_of(input_.get()),
                                           host.size(), stream_.get())));
    stream_.wait();
    const BarePlan plan(cufft_, awkward_side, CUFFT_C2C);
    plan.require_valid();
    add(plan.run("Transform 639x639, which gets the blame", input_.get(), output_.get()));
    stream_.wait();
  }

  void read_the_other_buffer() {
    const Context::Scope scope(*context_);
    std::vector<std::complex<float>> values = KnownWave(small_side).samples();
    context_->check(driver_.copy_to_device(input_.get(), values.data(), complex_bytes(small_side),
                                           stream_.get()));
    const BarePlan plan(cufft_, small_side, CUFFT_C2C);
    plan.require_valid();
    RawStep step =
        plan.run("On the GPU, transform A in place and read B", input_.get(), input_.get());
    context_->check(driver_.copy_to_host(values.data(), output_.get(), complex_bytes(small_side),
                                         stream_.get()));
    stream_.wait();
    step.meaning += "; " + count_zeros(values);
    add(step);
  }

 private:
  void add(RawStep step) { shown_.steps.push_back(std::move(step)); }

  const Driver& driver_;
  Cufft cufft_;
  std::shared_ptr<const Context> context_;
  Stream stream_;  // It waits for the default stream, where a bare plan runs.
  Block input_;
  Block output_;
  Demonstration& shown_;
};

/// The failure needs no provoking on a machine whose driver does not start.
void plan_without_driver(const std::filesystem::path& folder, Demonstration& shown) {
  const BarePlan plan(Cufft(folder, 1000 * newest_cuda), small_side, CUFFT_C2C);
  shown.steps.push_back(plan.making("Plan with no working driver"));
  if (!plan.valid()) {
    shown.steps.push_back(plan.run("Run it all the same", 0, 0));
  }
}

}  // namespace
}  // namespace cuda

void make_cuda_mistake(const CudaOptions& options, Demonstration& shown) {
  const std::filesystem::path folder = cuda::chosen_folder(options);
  std::optional<cuda::Driver> driver;
  try {
    driver.emplace(folder);
  } catch (const Error& error) {
    if (shown.pitfall != Pitfall::driver) {
      throw;
    }
    cuda::diagnose(shown, error);
    cuda::plan_without_driver(folder, shown);
    return;
  }
  if (shown.pitfall == Pitfall::context) {
    // Before there is any other context, and on a thread of its own, for which cuFFT keeps it.
    std::async(std::launch::async, [&] {
      cuda::plan_in_old_context(*driver, options, shown);
    }).get();
  }
  using cuda::Workbench;
  constexpr std::array mistakes{&Workbench::plan_while_floating, &Workbench::misalign_real_input,
                                &Workbench::start_stub_driver, &Workbench::swap_a_copy,
                                &Workbench::read_the_other_buffer};
  Workbench bench(*driver, options, shown);
  (bench.*mistakes.at(static_cast<std::size_t>(shown.pitfall)))();
}

}  // namespace spindrift::fft
