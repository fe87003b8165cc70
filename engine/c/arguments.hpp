#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "spindrift/memory.hpp"

// Checks of what C++'s types would have ruled out. Each throws an Error that names the argument.

namespace spindrift::c {

[[noreturn]] void refuse(std::string cause, std::string fix);
[[noreturn]] void refuse_null(std::string_view name);
/// `most` keeps a count that is garbage from being followed.
void require_count(std::string_view name, std::uint64_t count, std::uint64_t most);

inline void require_pointer(std::string_view name, bool is_set) {
  if (!is_set) {
    refuse_null(name);
  }
}

template <class T>
T& required(std::string_view name, T* pointer) {
  require_pointer(name, pointer != nullptr);
  return *pointer;
}

template <class T>
std::span<T> span_of(std::string_view name, T* pointer, std::uint64_t count,
                     std::uint64_t most = PTRDIFF_MAX / sizeof(T)) {
  require_pointer(name, pointer != nullptr || count == 0);
  require_count(name, count, most);
  return {pointer, count};
}

void require_choice(std::string_view name, std::int32_t value, std::int32_t first,
                    std::int32_t last);

/// The header's constants have the values of the enums.
template <class Enum>
Enum choice(std::string_view name, std::int32_t value, Enum last) {
  require_choice(name, value, 0, static_cast<std::int32_t>(last));
  return static_cast<Enum>(value);
}

/// For SPINDRIFT_HOST_MEMORY or SPINDRIFT_DEVICE_MEMORY.
detail::Place place_of(std::int32_t memory);

template <class T>
std::optional<T> unless_zero(T value) {
  return value == 0 ? std::nullopt : std::optional(value);
}

/// The values before the zeros at the end.
template <class T, std::size_t Size>
std::span<const T> without_last_zeros(const T (&values)[Size]) {
  std::size_t count = Size;
  while (count > 0 && values[count - 1] == 0) {
    --count;
  }
  return {values, count};
}

void read_sized(std::string_view name, const void* theirs, std::span<std::byte> ours);
/// Returns false, and writes nothing, for null or a size that no version has.
bool write_sized(std::span<const std::byte> ours, void* theirs, std::uint32_t size) noexcept;
void require_written(std::string_view name, bool written);

/// The host's struct, with `defaults` for the members that its version lacks, or for all if it is
/// null. Members of a newer version must be zero.
template <class Struct>
Struct read_struct(std::string_view name, const Struct* theirs, Struct defaults) {
  read_sized(name, theirs, std::as_writable_bytes(std::span(&defaults, 1)));
  return defaults;
}

/// Fills as much as the host's version has, with zeros for the members that ours lacks.
template <class Struct>
bool write_struct(const Struct& ours, Struct* theirs, std::uint32_t size) noexcept {
  static_assert(sizeof(Struct) % 8 == 0);
  return write_sized(std::as_bytes(std::span(&ours, 1)), theirs, size);
}

}  // namespace spindrift::c
