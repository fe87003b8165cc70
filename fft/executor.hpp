#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string_view>

#include "fft/cpu/entry.hpp"
#include "fft/gl_share.hpp"
#include "fft/transform.hpp"
#include "spindrift/device.hpp"
#include "spindrift/memory.hpp"

namespace spindrift::fft {

/// Kernel files by their path from the project's root.
using SourceFiles = std::map<std::string_view, std::string_view>;

/// How NVRTC finds a struct of hooks or a for-each's body.
struct KernelSource {
  std::string_view type;    ///< Its qualified name.
  std::string_view header;  ///< The file that defines it.
  SourceFiles (*files)();   ///< That file and its includes, beyond those of fft/kernels.
};

/// The same struct for both back ends.
struct KernelCode {
  KernelSource source;
  cpu::Entry (*cpu_entry)(InstructionSet);
};

/// What a planner needs to know of a pass.
struct PassShape {
  int length;
  int channels;
  int rounds;
  bool round_trip;
  int neighbours;
  int seed_words;             ///< Floats in a seed.
  int busy_lines;             ///< About how many lines a run transforms, in all batches together.
  int fewest_neighbours = 2;  ///< That fill a GPU's sectors: two for a LineArray.
  bool lean = false;          ///< Its hooks need next to no registers.
};

/// A compiled and planned pass or for-each. One thread at a time may run it.
class Kernel {
 public:
  virtual ~Kernel() = default;
  /// `size` is a for-each's grid, or a pass's most lines and its batches.
  virtual void run(const void* hooks, Cell size) const = 0;
};

/// Device memory with a copy on the host, between which bytes travel without a wait.
class Staging {
 public:
  virtual ~Staging() = default;
  [[nodiscard]] virtual std::byte* address() const = 0;
  [[nodiscard]] virtual std::byte* host() const = 0;
  /// Starts a range on its way to the device, before all work that is asked for later.
  virtual void fetch(std::size_t offset, std::size_t bytes) = 0;
  /// Starts the first bytes on their way to the host, after all work that was asked for before.
  virtual void send(std::size_t bytes) = 0;
  /// Whether the last send() is done.
  [[nodiscard]] virtual bool arrived() const = 0;
  /// Waits for it, and returns host().
  virtual const std::byte* receive() = 0;
};

/// A back end. All that differs between CUDA and the CPU is behind this interface.
class Executor : public std::enable_shared_from_this<Executor> {
 public:
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;

  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  [[nodiscard]] virtual DeviceState state() const;
  Timings& timings() { return timings_; }
  [[nodiscard]] bool timed() const { return timed_; }
  [[nodiscard]] virtual CUctx_st* cuda_context() const { return nullptr; }
  [[nodiscard]] virtual CUstream_st* cuda_stream() const { return nullptr; }

  /// DeviceMemory calls these two.
  void* allocate(std::size_t bytes);
  void release(void* address, std::size_t bytes) noexcept;
  [[nodiscard]] bool uses_host_memory() const { return info_.backend == Backend::cpu; }
  [[nodiscard]] detail::Place place() const {
    return uses_host_memory() ? detail::Place::cpu : detail::Place::gpu;
  }
  /// Throws unless a view, which is not empty, is memory that this device can use.
  virtual void require_own(detail::Bytes view) const = 0;
  /// Both are done when they return.
  virtual void upload(const void* from, void* to, std::size_t bytes) = 0;
  virtual void download(const void* from, void* to, std::size_t bytes) = 0;
  /// Fills with zeros.
  virtual void clear(void* address, std::size_t bytes) = 0;
  /// Its sends are timed as `stage`, a literal.
  virtual std::unique_ptr<Staging> make_staging(std::size_t bytes, std::string_view stage) = 0;
  /// Null where the back end has no way to. Throws where it has one that fails.
  virtual std::unique_ptr<GlShare> share(std::span<const GlObject> objects) = 0;

  /// Floats in a pass's value type, which decides the layout of a LineArray.
  [[nodiscard]] virtual int lanes() const = 0;
  /// Of the cache in which one pass can leave its result for the next, if hooks can steer it.
  [[nodiscard]] virtual std::size_t cache_bytes() const { return 0; }
  /// A guess at the time of one line, only good for comparing lengths.
  [[nodiscard]] virtual double line_cost(const PassShape& shape) const = 0;
  virtual std::unique_ptr<Kernel> make_pass(const KernelCode& code, const PassShape& shape) = 0;
  virtual std::unique_ptr<Kernel> make_for_each(const KernelCode& code) = 0;
  virtual std::unique_ptr<Transform> make_transform(const Problem& problem) = 0;
  virtual void finish() = 0;

  /// For StageScope. A back end whose work runs apart from the caller times it by its own clock and
  /// returns a ticket; the default, -1, leaves it to the host's clock.
  virtual int begin_stage(std::string_view /*name*/) { return -1; }
  virtual void end_stage(int /*ticket*/) noexcept {}

 protected:
  Executor(const DeviceOptions& options, DeviceInfo info);

 private:
  virtual void* allocate_block(std::size_t bytes) = 0;
  virtual void release_block(void* address) noexcept = 0;

  DeviceInfo info_;
  Timings timings_;
  bool timed_;
  std::size_t memory_limit_;
  std::atomic<std::size_t> memory_in_use_ = 0;
  std::atomic<std::uint64_t> allocations_ = 0;
};

enum class Clock { device, host };

/// Times the work that is asked for in its life, if the device takes timings.
class StageScope {
 public:
  /// `name` must outlive the device, and have been declared to its timings.
  StageScope(Executor& executor, std::string_view name, Clock clock = Clock::device);
  StageScope(const StageScope&) = delete;
  StageScope& operator=(const StageScope&) = delete;
  ~StageScope();

 private:
  Executor& executor_;
  std::string_view name_;
  int ticket_ = -1;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace spindrift::fft
