#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "engine/io/file_error.hpp"
#include "engine/io/npy_header.hpp"
#include "spindrift/io/npy.hpp"

namespace spindrift::io {
namespace {

/// IEEE 754 binary16.
struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = (bits >> 10) & 31;
    const int fraction = bits & 1023;
    double magnitude = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
    if (exponent == 31) {
      magnitude = fraction == 0 ? std::numeric_limits<double>::infinity()
                                : std::numeric_limits<double>::quiet_NaN();
    }
    return (bits >> 15) != 0 ? -magnitude : magnitude;
  }
};

template <class Stored>
void widen_as(std::span<const char> bytes, std::span<double> numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    Stored value{};
    std::memcpy(&value, &bytes[i * sizeof(Stored)], sizeof(Stored));
    numbers[i] = static_cast<double>(value);
  }
}

/// Uses the one of `Stored` that has the size of the numbers in `bytes`. False if none has.
template <class... Stored>
bool widen_by_size(std::span<const char> bytes, std::span<double> numbers) {
  return ((bytes.size() == numbers.size() * sizeof(Stored) &&
           (widen_as<Stored>(bytes, numbers), true)) ||
          ...);
}

/// Converts numbers in this machine's byte order. A complex element counts as two.
bool widen(NumberKind kind, std::span<const char> bytes, std::span<double> numbers) {
  switch (kind) {
    case NumberKind::signed_integer:
      return widen_by_size<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(bytes, numbers);
    case NumberKind::boolean:
    case NumberKind::unsigned_integer:
      return widen_by_size<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(bytes,
                                                                                      numbers);
    default:
      return widen_by_size<Half, float, double, long double>(bytes, numbers);
  }
}

void reverse_each(std::span<char> bytes, std::size_t width) {
  for (std::size_t first = 0; first < bytes.size(); first += width) {
    std::ranges::reverse(bytes.subspan(first, width));
  }
}

/// Gives the place in C order of each of a file's elements in turn.
class Places {
 public:
  explicit Places(const NpyHeader& header) {
    std::size_t stride = 1;
    for (auto length = header.shape.rbegin(); length != header.shape.rend(); ++length) {
      axes_.push_back({*length, stride, 0});
      stride *= *length;
    }
    if (header.fortran_order) {
      std::ranges::reverse(axes_);
    }
  }

  std::size_t next() {
    const std::size_t place = place_;
    for (Axis& axis : axes_) {
      place_ += axis.stride;
      if (++axis.index < axis.length) {
        break;
      }
      place_ -= axis.stride * axis.length;
      axis.index = 0;
    }
    return place;
  }

 private:
  struct Axis {
    std::size_t length;
    std::size_t stride;
    std::size_t index;
  };
  std::vector<Axis> axes_;  // The fastest in the file first.
  std::size_t place_ = 0;
};

template <class T>
T element_from(std::span<const double> parts) {
  if constexpr (number_type<T>.kind == NumberKind::complex) {
    return T(std::complex<double>(parts[0], parts.size() == 2 ? parts[1] : 0));
  } else {
    return static_cast<T>(parts[0]);
  }
}

std::size_t count_elements(const std::filesystem::path& path, const Shape& shape,
                           std::size_t limit) {
  if (std::ranges::find(shape, 0U) != shape.end()) {
    return 0;
  }
  std::size_t count = 1;
  for (const std::size_t length : shape) {
    if (length > limit / count) {
      throw file_error(path,
                       fmt::format("has the shape ({}), past the limit of {} elements",
                                   fmt::join(shape, ", "), limit),
                       "Use a smaller array.");
    }
    count *= length;
  }
  return count;
}

}  // namespace

NpyReader::NpyReader(std::filesystem::path path, std::size_t limit) : path_(std::move(path)) {
  // Asking for the size first also turns away folders, and pipes that would block.
  std::error_code error;
  const std::uintmax_t file_bytes = std::filesystem::file_size(path_, error);
  if (!error) {
    stream_.open(path_, std::ios::binary);
  }
  if (!stream_.is_open()) {
    throw file_error(path_, "cannot be read: " + (error ? error.message() : system_reason()),
                     "Name an .npy file that you may read.");
  }
  header_ = read_npy_header(stream_, path_);
  data_start_ = stream_.tellg();
  count_ = count_elements(path_, header_.shape, limit);
  const std::uintmax_t held = (file_bytes - data_start_) / header_.type.bytes;
  if (held < count_) {
    throw file_error(path_,
                     fmt::format("is cut short: it holds {} of its {} elements", held, count_),
                     "Copy or save it again.");
  }
}

template <class T>
std::vector<T> NpyReader::read() {
  const NumberType type = header_.type;
  const std::size_t parts = type.kind == NumberKind::complex ? 2 : 1;
  if (parts == 2 && number_type<T>.kind != NumberKind::complex) {
    throw file_error(path_, "holds complex numbers where real ones are needed",
                     "Save its real part or its magnitude.");
  }
  stream_.seekg(data_start_);
  const auto fill = [&](std::span<char> bytes) {
    if (!stream_.read(bytes.data(), std::ssize(bytes))) {
      throw file_error(path_, "ended while it was being read", "Try again when it is complete.");
    }
  };

  std::vector<T> elements(count_);
  const bool swapped = header_.byte_order != std::endian::native;
  if (type == number_type<T> && !swapped && !header_.fortran_order) {
    fill({reinterpret_cast<char*>(elements.data()), count_ * sizeof(T)});
    return elements;
  }

  constexpr std::size_t chunk = 8192;  // Elements: the file is never held in memory as well.
  std::vector<char> bytes;
  std::vector<double> numbers;
  Places places(header_);
  for (std::size_t done = 0; done < count_; done += chunk) {
    const std::size_t count = std::min(chunk, count_ - done);
    bytes.resize(count * type.bytes);
    numbers.resize(count * parts);
    fill(bytes);
    if (swapped) {
      reverse_each(bytes, type.bytes / parts);
    }
    if (!widen(type.kind, bytes, numbers)) {
      throw file_error(path_, "holds a precision that this machine lacks", "Save it as float64.");
    }
    for (std::size_t i = 0; i < count; ++i) {
      elements[places.next()] = element_from<T>(std::span(numbers).subspan(i * parts, parts));
    }
  }
  return elements;
}

template std::vector<float> NpyReader::read();
template std::vector<double> NpyReader::read();
template std::vector<std::complex<float>> NpyReader::read();
template std::vector<std::complex<double>> NpyReader::read();

}  // namespace spindrift::io
