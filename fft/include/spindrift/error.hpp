#pragma once

#include <memory>
#include <stdexcept>
#include <string>

namespace spindrift {

/// What a caller can do about an error.
enum class ErrorKind {
  invalid_input,  ///< An argument, setting or file is wrong. Nothing was changed.
  unavailable,    ///< The machine lacks a driver, a library, a device or an OpenGL feature.
  out_of_memory,  ///< Something smaller may fit. Existing objects still work.
  device_lost,    ///< CUDA is gone until the process ends. The CPU back end still works.
  failed,         ///< Anything else.
};

/// The one exception that Spindrift throws. what() joins the parts into a line for people.
class Error : public std::runtime_error {
 public:
  /// `cause` and `fix` are whole sentences. `call` and `code` name the function of another
  /// library that failed and its raw result, where there is one.
  Error(ErrorKind kind, std::string cause, std::string fix, std::string call = {}, int code = 0);
  /// A move copies, so that no Error is ever empty.
  Error(const Error&) = default;
  Error& operator=(const Error&) = default;

  [[nodiscard]] ErrorKind kind() const noexcept { return parts_->kind; }
  [[nodiscard]] const std::string& cause() const noexcept { return parts_->cause; }
  [[nodiscard]] const std::string& fix() const noexcept { return parts_->fix; }
  [[nodiscard]] const std::string& call() const noexcept { return parts_->call; }
  [[nodiscard]] int code() const noexcept { return parts_->code; }

 private:
  struct Parts {
    ErrorKind kind;
    std::string cause;
    std::string fix;
    std::string call;
    int code;
  };
  std::shared_ptr<const Parts> parts_;  // Shared, so that copying the exception cannot throw.
};

}  // namespace spindrift
