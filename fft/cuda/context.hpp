#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

#include "fft/cuda/driver.hpp"
#include "spindrift/device.hpp"

namespace spindrift::fft::cuda {

/// A CUDA context that is never left current: each use pushes and pops it, on whatever thread.
class Context {
 public:
  /// With `follow_gl`, on the GPU of this thread's OpenGL context if CUDA can use that one.
  Context(const Driver& driver, const CudaOptions& options, bool follow_gl);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  /// Makes the context current for its own life. Throws at once if the device is lost.
  class Scope {
   public:
    explicit Scope(const Context& context);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    const Context& context_;
  };

  /// Throws unless `result` is a success, and remembers the first fault that ends CUDA for good.
  void check(Result result) const;

  /// One checked driver call with the context current.
  template <class Function, class... Arguments>
  void call(Function Driver::* function, Arguments... arguments) const {
    const Scope scope(*this);
    check((driver_.*function)(arguments...));
  }

  /// For destructors, which can do nothing about a failure: calls `work` if the context can be
  /// made current, even after a fault.
  template <class Work>
  void quietly(Work work) const noexcept {
    if (push()) {
      work();
      pop();
    }
  }

  template <class Function, class... Arguments>
  void call_quietly(Function Driver::* function, Arguments... arguments) const noexcept {
    quietly([&] { latch((driver_.*function)(arguments...)); });
  }

  [[nodiscard]] const Driver& driver() const { return driver_; }
  [[nodiscard]] CUcontext handle() const { return handle_; }
  [[nodiscard]] CUdevice device() const { return device_; }
  [[nodiscard]] ContextKind kind() const { return kind_; }
  [[nodiscard]] int attribute(CUdevice_attribute attribute) const;
  [[nodiscard]] std::string device_name() const;
  /// 90 for sm_90.
  [[nodiscard]] int architecture() const;
  /// Throws unless a range is all in one allocation that kernels of this context can use.
  void require_own(const void* address, std::size_t bytes) const;

  struct Counters {
    std::atomic<std::uint64_t> pushes;
    std::atomic<int> pushed_now;
    std::atomic<std::uint64_t> maps;
    std::atomic<std::uint64_t> unmaps;
    std::atomic<std::uint64_t> host_waits;
  };
  [[nodiscard]] Counters& counters() const { return counters_; }
  [[nodiscard]] bool lost() const { return lost_; }

 private:
  void adopt(CUcontext handle);
  [[nodiscard]] Result push() const noexcept;
  void pop() const noexcept;
  void latch(Result result) const noexcept;

  Driver driver_;
  CUcontext handle_ = nullptr;
  CUdevice device_ = 0;
  ContextKind kind_ = ContextKind::adopted;
  mutable std::once_flag latched_;
  mutable Result fault_{};  // The first. It is written once, before lost_ is set.
  mutable std::atomic<bool> lost_ = false;
  mutable Counters counters_{};
};

/// The GPU that this thread's OpenGL context runs on, if CUDA can use it.
std::optional<CUdevice> gl_device(const Driver& driver);

/// The move-only owner of a driver handle. It remembers its context and keeps it alive.
template <class Handle, auto Destroy>
class Owned {
 public:
  Owned() = default;
  /// Calls `create` with the place for the handle, then the other arguments.
  template <class Function, class... Arguments>
  Owned(std::shared_ptr<const Context> context, Function Driver::* create, Arguments... arguments) {
    context->call(create, &handle_, arguments...);
    context_ = std::move(context);
  }
  Owned(Owned&& other) noexcept : context_(std::move(other.context_)), handle_(other.handle_) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(context_, other.context_);
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Owned() {
    if (context_) {
      context_->call_quietly(Destroy, handle_);
    }
  }

  [[nodiscard]] Handle get() const { return handle_; }

 private:
  std::shared_ptr<const Context> context_;
  Handle handle_{};
};

using Event = Owned<CUevent, &Driver::event_destroy>;
using Module = Owned<CUmodule, &Driver::module_unload>;
using PinnedMemory = Owned<void*, &Driver::pinned_free>;

inline CUdeviceptr device_pointer(const void* address) {
  return reinterpret_cast<CUdeviceptr>(address);
}

inline void* address_of(CUdeviceptr pointer) {
  return reinterpret_cast<void*>(pointer);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace spindrift::fft::cuda
