#include <algorithm>
#include <array>
#include <functional>

#include "fft/cuda/context.hpp"
#include "fft/cuda/cufft.hpp"
#include "fft/cuda/libraries.hpp"
#include "tests/bench/rig.hpp"

namespace spindrift::bench {
namespace {

using fft::cuda::Context;
using fft::cuda::Driver;
using fft::os::Library;

/// Calls a driver function that the library has no use for.
#define SPINDRIFT_BARE(library, name, ...) \
  require((library).find<decltype(&(name))>(#name)(__VA_ARGS__), #name)

void require(int code, const char* call) {
  if (code != 0) {
    throw Error(ErrorKind::failed, "A call of the benchmark failed.", "", call, code);
  }
}

class GpuRig final : public Rig {
 public:
  GpuRig()
      : Rig(Backend::cuda),
        context_(std::make_shared<Context>(Driver(fft::cuda::chosen_folder({})),
                                           CudaOptions{.context = device().cuda_context()}, false)),
        current_(*context_),
        cuda_(context_->driver().library()),
        cufft_(fft::cuda::chosen_folder({}), device().info().driver_version),
        start_(context_, &Driver::event_create, CU_EVENT_DEFAULT),
        stop_(context_, &Driver::event_create, CU_EVENT_DEFAULT) {}

  [[nodiscard]] std::string peer_name() const override { return "cuFFT"; }

  [[nodiscard]] Work plan_peer(const PeerTransform& transform) const override {
    constexpr std::array types{CUFFT_C2C, CUFFT_C2C, CUFFT_R2C, CUFFT_C2R};
    std::vector<int> shape = transform.shape;
    cufftHandle handle = 0;
    SPINDRIFT_CUFFT(cufft_, cufftCreate, &handle);
    const std::shared_ptr<void> owner(
        nullptr, [this, handle](void*) { SPINDRIFT_CUFFT_RAW(cufft_, cufftDestroy, handle); });
    const std::array code{attach(handle, transform.load, CallbackSide::load,
                                 transform.kind == PeerKind::real_to_complex),
                          attach(handle, transform.store, CallbackSide::store,
                                 transform.kind == PeerKind::complex_to_real)};
    std::size_t work_bytes = 0;
    SPINDRIFT_CUFFT(cufft_, cufftMakePlanMany, handle, static_cast<int>(shape.size()), shape.data(),
                    nullptr, 1, 0, nullptr, 1, 0, types.at(static_cast<int>(transform.kind)),
                    transform.batch, &work_bytes);
    SPINDRIFT_CUFFT(cufft_, cufftSetStream, handle, device().cuda_stream());
    return [this, handle, owner, code, transform] {
      SPINDRIFT_CUFFT(
          cufft_, cufftXtExec, handle, transform.from, transform.to,
          transform.kind == PeerKind::forward || transform.kind == PeerKind::real_to_complex
              ? CUFFT_FORWARD
              : CUFFT_INVERSE);
    };
  }

  [[nodiscard]] std::shared_future<Work> start_planning(std::function<Work()> plan) const override {
    return std::async(std::launch::async, [this, plan = std::move(plan)] {
      const Context::Scope current(*context_);
      return plan();
    });
  }

 private:
  /// Gives the callback's code, which the plan points to.
  [[nodiscard]] std::shared_ptr<std::string> attach(cufftHandle handle,
                                                    const std::optional<Callback>& callback,
                                                    CallbackSide side, bool real) const {
    if (!callback) {
      return nullptr;
    }
    // By its own type and name, since headers before CUDA 12.6 lack it, and 13 renamed it.
    using Set = cufftResult (*)(cufftHandle, const char*, const void*, std::size_t,
                                cufftXtCallbackType, void**);
    int version = 0;
    SPINDRIFT_CUFFT(cufft_, cufftGetVersion, &version);
    const char* name = version >= 12000 ? "cufftXtSetJITCallback" : "__cufftXtSetJITCallback_12_7";
    const auto set = cufft_.library().find<Set>(name);
    if (set == nullptr) {
      throw Error(ErrorKind::unavailable, "This cuFFT has no LTO callbacks.",
                  "Use CUDA 12.8 or newer.");
    }
    const auto type = side == CallbackSide::load ? (real ? CUFFT_CB_LD_REAL : CUFFT_CB_LD_COMPLEX)
                                                 : (real ? CUFFT_CB_ST_REAL : CUFFT_CB_ST_COMPLEX);
    auto code = std::make_shared<std::string>(lto_ir(device().info(), *callback, side, real));
    fft::cuda::Cufft::check(
        set(handle, callback_symbol(side), code->data(), code->size(), type, nullptr), name);
    return code;
  }

  /// Replays a graph of several runs, so that the host's launches are not what is timed.
  [[nodiscard]] std::function<double()> stopwatch(const Work& work) const override {
    device().finish();
    const auto start = std::chrono::steady_clock::now();
    work();
    device().finish();
    const auto fitting = std::chrono::milliseconds(4) / (std::chrono::steady_clock::now() - start);
    const auto runs = static_cast<int>(std::clamp<std::int64_t>(fitting, 3, 20));
    CUstream stream = device().cuda_stream();
    CUgraph graph = nullptr;
    SPINDRIFT_BARE(cuda_, cuStreamBeginCapture_v2, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
    for (int run = 0; run < runs; ++run) {
      work();
    }
    SPINDRIFT_BARE(cuda_, cuStreamEndCapture, stream, &graph);
    CUgraphExec handle = nullptr;
    SPINDRIFT_BARE(cuda_, cuGraphInstantiateWithFlags, &handle, graph, 0);
    const std::shared_ptr<CUgraphExec_st> replay(
        handle, cuda_.find<decltype(&cuGraphExecDestroy)>("cuGraphExecDestroy"));
    SPINDRIFT_BARE(cuda_, cuGraphDestroy, graph);

    return [this, stream, replay, runs] {
      // The first replay keeps the GPU busy while the second is queued behind the event.
      SPINDRIFT_BARE(cuda_, cuGraphLaunch, replay.get(), stream);
      context_->call(&Driver::event_record, start_.get(), stream);
      SPINDRIFT_BARE(cuda_, cuGraphLaunch, replay.get(), stream);
      context_->call(&Driver::event_record, stop_.get(), stream);
      device().finish();
      float milliseconds = 0;
      context_->call(&Driver::event_elapsed, &milliseconds, start_.get(), stop_.get());
      return 1000.0 * milliseconds / runs;
    };
  }

  std::shared_ptr<const Context> context_;
  Context::Scope current_;
  Library cuda_;
  fft::cuda::Cufft cufft_;
  fft::cuda::Event start_;
  fft::cuda::Event stop_;
};

}  // namespace

std::unique_ptr<Rig> make_gpu_rig() { return std::make_unique<GpuRig>(); }

}  // namespace spindrift::bench
