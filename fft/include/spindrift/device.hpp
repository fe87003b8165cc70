#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "spindrift/error.hpp"
#include "spindrift/pimpl.hpp"
#include "spindrift/timings.hpp"

// The driver's own handle types, CUcontext and CUstream, point to these.
struct CUctx_st;     // NOLINT(readability-identifier-naming)
struct CUstream_st;  // NOLINT(readability-identifier-naming)

namespace spindrift {

namespace fft {
class Executor;
}

enum class Backend {
  automatic,  ///< CUDA where it works, else the CPU, with the reason in DeviceInfo.
  cuda,       ///< CUDA or an error.
  cpu,
};

enum class ContextKind {
  primary,  ///< The device's primary context, shared with a host that uses the CUDA runtime.
  owned,    ///< A private context, destroyed with the last object that uses it.
  adopted,  ///< The host's context, which must outlive every object that uses it.
};

/// The vector instructions of the CPU back end, narrowest first.
enum class InstructionSet { scalar, avx2, avx512 };

/// "auto", "cuda" or "cpu".
std::string_view to_string(Backend backend);
/// "primary", "private" or "adopted".
std::string_view to_string(ContextKind kind);
std::string_view to_string(InstructionSet set);

struct CudaOptions {
  /// Which GPU, as CUDA counts them. Unset: the one that OpenGL runs on for an Engine, else 0.
  std::optional<int> ordinal{};
  /// Makes a private context instead of sharing the primary one.
  bool private_context = false;
  /// The host's context to work in. It decides the GPU, and overrides the two options above.
  CUctx_st* context = nullptr;
  /// The host's stream to work on, from the context in use. Null: a stream of our own.
  CUstream_st* stream = nullptr;
  /// Searched first for the driver, NVRTC and cuFFT. Empty: $SPINDRIFT_CUDA_PATH, if set.
  std::filesystem::path library_folder{};
  /// Where compiled kernels are kept. Empty: $XDG_CACHE_HOME/spindrift or ~/.cache/spindrift.
  std::filesystem::path cache_folder{};
  /// Kernels that were compiled ahead, with which NVRTC is not needed. It is only read. Empty:
  /// `spindrift-kernels` beside the program, or beside libspindrift.so if that is in use.
  std::filesystem::path kernel_folder{};
  /// An architecture, such as 86, for a device that needs no GPU and computes nothing: whatever is
  /// made on it writes its kernels to `kernel_folder`. It takes Backend::cuda.
  std::optional<int> compile_for{};
  /// Plans as if a block had at most this many bytes of shared memory.
  std::optional<std::size_t> shared_memory_limit{};
};

struct CpuOptions {
  /// 0: one for each core.
  int threads = 0;
  /// The widest that may be used; a processor without it uses the widest that it has.
  InstructionSet widest = InstructionSet::avx512;
};

struct DeviceOptions {
  Backend backend = Backend::automatic;
  /// Times every stage into Device::timings(). On a GPU this costs two events a stage.
  bool timings = false;
  /// Bytes that all objects of the device may hold together, OpenGL's storage aside.
  /// Unset: all of a GPU's memory, or half of the CPU's.
  std::optional<std::size_t> memory_limit{};
  CudaOptions cuda{};
  CpuOptions cpu{};
};

/// What does not change in the life of a Device.
struct DeviceInfo {
  Backend backend = Backend::cpu;  ///< Never `automatic`.
  std::string name;                ///< "NVIDIA H100 80GB HBM3", or "CPU, 8 threads, AVX2".
  std::string reason;              ///< One line: why this is not CUDA. Empty if it is.

  // The rest is set on CUDA only.
  int ordinal = 0;
  int architecture = 0;    ///< 90 for sm_90.
  int driver_version = 0;  ///< 13000 for CUDA 13.0.
  int nvrtc_version = 0;   ///< Likewise, or 0 where only shipped kernels are in use.
  ContextKind context_kind = ContextKind::primary;
  std::uint64_t context_id = 0;   ///< The driver's own, unique in the process.
  unsigned context_version = 0;   ///< Its API version: 3020 or more.
  std::size_t shared_memory = 0;  ///< Bytes that a block may use.
};

/// Counters, cheap enough to read in every frame.
struct DeviceState {
  bool lost = false;               ///< A fault has ended CUDA for this process.
  std::size_t memory_in_use = 0;   ///< Bytes held now, OpenGL's storage aside.
  std::uint64_t allocations = 0;   ///< Blocks allocated so far.
  std::uint64_t compilations = 0;  ///< Runs of NVRTC so far; a cache hit is none.
  std::uint64_t pushes = 0;        ///< Times that the context was made current.
  int pushed_now = 0;              ///< Calls that hold it current at this moment.
  std::uint64_t maps = 0;          ///< Calls that mapped OpenGL objects.
  std::uint64_t unmaps = 0;
  std::uint64_t host_waits = 0;  ///< Times that a thread waited for the GPU.
};

/// Where transforms run: a CUDA context with one stream, or the CPU's threads.
///
/// Copies are handles to the same device, which lives until its last user is gone. Any thread may
/// use it, with any CUDA context current or none; the thread's context stack stays as it was.
/// Work runs in the order of the calls.
class Device {
 public:
  explicit Device(const DeviceOptions& options = {});

  /// As the constructor, on the GPU of the OpenGL context that is current on this thread.
  static Device for_current_gl(const DeviceOptions& options = {});

  [[nodiscard]] const DeviceInfo& info() const&;
  [[nodiscard]] DeviceInfo info() const&& { return info(); }
  [[nodiscard]] DeviceState state() const;
  /// GPU stages appear a few frames late, since nothing waits for them.
  [[nodiscard]] Timings& timings() const;
  /// Returns when all work that was asked for so far is done.
  void finish() const;

  /// For the host's own CUDA work. Null on the CPU.
  [[nodiscard]] CUctx_st* cuda_context() const;
  [[nodiscard]] CUstream_st* cuda_stream() const;

  /// For the library's own layers; the type is not public.
  [[nodiscard]] const std::shared_ptr<fft::Executor>& executor() const {
    return executor_.pointer();
  }

 private:
  Device(const DeviceOptions& options, bool follow_gl);

  detail::Pimpl<std::shared_ptr<fft::Executor>, "Device"> executor_;
};

}  // namespace spindrift
