#pragma once

#include <bit>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <type_traits>
#include <vector>

#include "spindrift/io/atomic_file.hpp"

namespace spindrift::io {

/// The lengths of an array's axes, slowest first. A scalar has none.
using Shape = std::vector<std::size_t>;

/// The values are NumPy's own letters.
enum class NumberKind : char {
  boolean = 'b',
  signed_integer = 'i',
  unsigned_integer = 'u',
  real = 'f',
  complex = 'c',
};

struct NumberType {
  NumberKind kind = NumberKind::real;
  std::size_t bytes = 0;  ///< Of both parts of a complex number.

  bool operator==(const NumberType&) const = default;
};

template <class T>
inline constexpr NumberType number_type{std::is_floating_point_v<T> ? NumberKind::real
                                        : std::is_signed_v<T>       ? NumberKind::signed_integer
                                                                    : NumberKind::unsigned_integer,
                                        sizeof(T)};
template <class T>
inline constexpr NumberType number_type<std::complex<T>>{NumberKind::complex, 2 * sizeof(T)};

struct NpyHeader {
  NumberType type;
  Shape shape;
  std::endian byte_order = std::endian::native;
  bool fortran_order = false;
};

/// Reads a NumPy .npy file of format 1, 2 or 3 that holds numbers of any type, in either order of
/// axes and of bytes. A wrong file is an Error of kind invalid_input that names it and the cause.
class NpyReader {
 public:
  static constexpr std::size_t default_limit = std::size_t{1} << 30;

  /// Reads the header only, and checks that the file holds all the elements that it promises, and
  /// that they number at most `limit`.
  explicit NpyReader(std::filesystem::path path, std::size_t limit = default_limit);

  [[nodiscard]] const NpyHeader& header() const { return header_; }

  /// All elements in C order, converted to float, double or a std::complex of either.
  /// Complex numbers are refused as real ones.
  template <class T>
  [[nodiscard]] std::vector<T> read() {
    std::vector<T> elements(count_);
    read(std::span(elements), width());
    return elements;
  }

  /// The same into the caller's memory, with the last axis cropped or padded with zeros to
  /// `row_length`.
  template <class T>
  void read(std::span<T> elements, std::size_t row_length);

 private:
  [[nodiscard]] std::size_t width() const {
    return header_.shape.empty() ? 1 : header_.shape.back();
  }
  template <class T>
  void read_columns(std::span<T> elements, std::size_t row_length);
  /// Both take a run of elements in the file's own order, from number `first` on.
  template <class T>
  void fetch(std::size_t first, std::span<T> elements);
  void fetch_bytes(std::size_t first, std::span<std::byte> bytes);

  std::filesystem::path path_;
  std::ifstream stream_;
  NpyHeader header_;
  std::streampos data_start_;
  std::streamoff position_ = 0;  // The stream's, from data_start_.
  std::size_t count_ = 0;
  std::vector<std::byte> stored_;  // Elements that await conversion.
};

/// Writes an .npy file piece by piece, in C order. It appears at commit(), as an AtomicFile does.
class NpyWriter {
 public:
  NpyWriter(const std::filesystem::path& path, NumberType type, const Shape& shape);

  void append(std::span<const std::byte> elements);
  /// Throws unless exactly the elements of the shape were appended.
  void commit();

 private:
  AtomicFile file_;
  std::size_t bytes_promised_;
  std::size_t bytes_written_ = 0;
};

template <class T>
void write_npy(const std::filesystem::path& path, const Shape& shape, std::span<const T> elements) {
  NpyWriter writer(path, number_type<T>, shape);
  writer.append(std::as_bytes(elements));
  writer.commit();
}

}  // namespace spindrift::io
