#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "spindrift/error.hpp"

namespace spindrift::overlay {

/// The latest distinct errors. One that comes in every frame takes one entry.
class ErrorLog {
 public:
  static constexpr std::size_t capacity = 32;

  struct Entry {
    Error error;
    std::size_t count;
  };

  /// Returns whether the error is new to the log.
  bool add(const Error& error);
  /// The one that came last is last.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

}  // namespace spindrift::overlay
