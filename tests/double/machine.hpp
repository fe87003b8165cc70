#pragma once

#include <cuda.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <string_view>

#include "tests/double/cuda_double.hpp"

namespace spindrift::cuda_double {

/// A handle of any type. That of memory is its address.
using Id = std::uintptr_t;

template <class Handle>
Id id_of(Handle handle) {
  if constexpr (std::is_pointer_v<Handle>) {
    return reinterpret_cast<Id>(handle);
  } else {
    return handle;
  }
}

template <class Handle>
void store(Handle* place, Id id) {
  if constexpr (std::is_pointer_v<Handle>) {
    *place = reinterpret_cast<Handle>(id);  // NOLINT(performance-no-int-to-ptr)
  } else {
    *place = static_cast<Handle>(id);
  }
}

struct Object {
  std::string_view kind;
  Id context = 0;
  std::size_t bytes = 0;  ///< Of memory behind the id.

  // Of a context.
  int gpu = 0;
  unsigned version = 0;
  int retains = 0;  ///< Above 0 for a primary one.

  // Of a registration.
  bool mapped = false;

  // Of a cuFFT plan.
  std::size_t alignment = 0;  ///< 0 until it is made.
  bool own_work_area = true;
  Id work_area = 0;
  Id stream = 0;
};

/// Ends the call that is being served with a code.
struct Failure {
  int code;
};

/// The state behind all three libraries. Its members are for use inside serve().
class Machine {
 public:
  /// Runs one call of a library and gives its code. Calls take turns.
  template <class Body>
  static int serve(const char* name, Body body) {
    Machine& machine = get();
    const std::scoped_lock lock(machine.mutex_);
    machine.call_ = name;
    try {
      require(machine.faults_.stub == 0, CUDA_ERROR_STUB_LIBRARY);
      body();
      return 0;
    } catch (const Failure& failure) {
      return failure.code;
    }
  }

  static Machine& get();
  static void require(bool condition, int code);
  /// The same for what no right program does, which is also reported.
  void insist(bool condition, int code, std::string_view breach);

  [[nodiscard]] const Faults& faults() const { return faults_; }
  void require_healthy() const;
  void count_allocation();
  void count_launch();

  /// This thread's contexts, the current one last.
  static std::vector<Id>& stack();
  Id current();

  /// Counts as an allocation. An object with bytes gets that much memory, full of zeros.
  Id add(const Object& object);
  /// Insists that it exists and, if it has a context, that this is current.
  Object& find(Id id, std::string_view kind);
  /// The context of an object, current or not. 0 if there is no such object.
  [[nodiscard]] Id owner(Id id) const;
  void remove(Id id, std::string_view kind);
  /// The device memory or mapped buffer that an address is in, or null.
  const std::pair<const Id, Object>* memory_at(Id address) const;
  void insist_on_memory(Id address, std::size_t bytes);
  /// 0 unless it is retained.
  [[nodiscard]] Id primary_context(int gpu) const;

 private:
  friend void set(const Faults& faults);
  friend Report report();

  Machine();
  ~Machine();

  std::mutex mutex_;
  const char* call_ = "";
  Faults faults_;
  bool lost_ = false;
  int allocations_ = 0;
  int launches_ = 0;
  Id last_id_ = 0x100;  // Above the special streams.
  std::map<Id, Object> objects_;
  std::vector<std::string> breaches_;
};

}  // namespace spindrift::cuda_double
