#pragma once

#include <cfenv>
#include <cstdint>
#include <source_location>
#include <string_view>
#include <utility>

#include "engine/c/arguments.hpp"
#include "spindrift.h"

namespace spindrift::c {

struct Log {
  SpindriftLog function = nullptr;
  void* user = nullptr;

  /// An empty message is none.
  void operator()(std::int32_t level, const char* message) const {
    if (function != nullptr && *message != '\0') {
      function(user, level, message);
    }
  }
};

/// The start of every handle. Other languages pass handles untyped, so each says what it is.
struct Header {
  const char* type;
  Log log;
};

/// Gives the library the floating-point modes that it expects. Delphi, for one, traps on overflow
/// and on NaN, which our kernels and OpenGL's drivers both meet.
class FloatModes {
 public:
  FloatModes() {
    std::fegetenv(&hosts_);
    std::fesetenv(FE_DFL_ENV);
  }
  FloatModes(const FloatModes&) = delete;
  FloatModes& operator=(const FloatModes&) = delete;
  ~FloatModes() { std::fesetenv(&hosts_); }

 private:
  std::fenv_t hosts_{};
};

/// One call from the host. It reports to the log of the first handle that it is given.
class Call {
 public:
  explicit Call(SpindriftError* error, std::source_location where = std::source_location::current())
      : error_(error), signature_(where.function_name()) {}

  template <class Body>
  SpindriftStatus run(Body body) noexcept {
    try {
      const FloatModes modes;
      body();
      return SPINDRIFT_OK;
    } catch (...) {
      return report();
    }
  }

  /// `make` returns what the new handle holds.
  template <class Handle, class Make>
  SpindriftStatus create(std::string_view name, Handle** result, Make make) {
    return run([&] {
      required(name, result) = nullptr;
      auto value = make();
      *result = new Handle{{Handle::type, log_}, std::move(value)};
    });
  }

  /// What a handle holds.
  template <class Handle>
  auto& open(std::string_view name, Handle* handle) {
    enter(name, required(name, reinterpret_cast<const Header*>(handle)), Handle::type);
    return handle->value;
  }

  void use(const Log& log) { log_ = log; }
  [[nodiscard]] const Log& log() const { return log_; }

 private:
  void enter(std::string_view name, const Header& header, const char* type);
  /// For the exception that is being handled.
  [[nodiscard]] SpindriftStatus report() const noexcept;

  SpindriftError* error_;
  std::string_view signature_;
  Log log_;
};

template <class Handle>
void destroy(Handle* handle, std::source_location where = std::source_location::current()) {
  if (handle != nullptr) {
    Call call(nullptr, where);
    call.run([&] {
      call.open("handle", handle);
      delete handle;
    });
  }
}

}  // namespace spindrift::c

/// Defines a handle of the C header, which holds a `Value`.
#define SPINDRIFT_HANDLE(Name, Value)          \
  struct Name {                                \
    static constexpr const char* type = #Name; \
    spindrift::c::Header header;               \
    Value value;                               \
  }
