#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>

#include "spindrift/io/npy.hpp"

// Turns the numbers of an .npy file into float, double or a std::complex of either.

namespace spindrift::io {

/// IEEE 754 binary16.
struct Half {
  std::uint16_t bits;

  operator float() const {
    const unsigned exponent = (bits >> 10) & 31U;
    const unsigned fraction = bits & 1023U;
    float magnitude = static_cast<float>(exponent == 0 ? 2 * fraction : 1024 + fraction) *
                      static_cast<float>(1U << exponent) * 0x1p-25F;
    if (exponent == 31) {
      magnitude = fraction == 0 ? std::numeric_limits<float>::infinity()
                                : std::numeric_limits<float>::quiet_NaN();
    }
    return (bits >> 15) != 0 ? -magnitude : magnitude;
  }
};

/// Does nothing, and returns false, unless `bytes` has one Stored for each number.
template <class Stored, class T>
bool convert_as(std::span<std::byte> bytes, std::endian order, std::span<T> numbers) {
  if (bytes.size() != numbers.size() * sizeof(Stored)) {
    return false;
  }
  for (std::size_t i = 0; order != std::endian::native && i < numbers.size(); ++i) {
    std::ranges::reverse(bytes.subspan(i * sizeof(Stored)).template first<sizeof(Stored)>());
  }
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    Stored value{};
    std::memcpy(&value, &bytes[i * sizeof(Stored)], sizeof(Stored));
    numbers[i] = static_cast<decltype(std::real(T{}))>(value);
  }
  return true;
}

template <class... Stored, class T>
bool convert_by_size(std::span<std::byte> bytes, std::endian order, std::span<T> numbers) {
  return (convert_as<Stored>(bytes, order, numbers) || ...);
}

/// Spoils `bytes`. Complex numbers need a complex T. False if no type here has their size.
template <class T>
bool convert_numbers(const NpyHeader& header, std::span<std::byte> bytes, std::span<T> numbers) {
  using Real = decltype(std::real(T{}));
  const std::endian order = header.byte_order;
  switch (header.type.kind) {
    case NumberKind::signed_integer:
      return convert_by_size<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(bytes, order,
                                                                                    numbers);
    case NumberKind::boolean:
    case NumberKind::unsigned_integer:
      return convert_by_size<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(
          bytes, order, numbers);
    case NumberKind::real:
      return convert_by_size<Half, float, double, long double>(bytes, order, numbers);
    default:
      return convert_by_size<float, double, long double>(
          bytes, order, std::span(reinterpret_cast<Real*>(numbers.data()), 2 * numbers.size()));
  }
}

}  // namespace spindrift::io
