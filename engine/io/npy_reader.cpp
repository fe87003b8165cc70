#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/io/file_error.hpp"
#include "engine/io/npy_header.hpp"
#include "engine/io/npy_numbers.hpp"
#include "spindrift/io/npy.hpp"

namespace spindrift::io {
namespace {

/// Walks the rows of an array, which run along its last axis, with the first axis fastest.
class FortranRows {
 public:
  explicit FortranRows(const Shape& shape) : axes_(shape.size() - 1) {
    std::size_t stride = 1;
    for (std::size_t axis = axes_.size(); axis-- > 0;) {
      axes_[axis] = {shape[axis], stride, 0};
      stride *= shape[axis];
    }
  }

  /// The row's number in C order. After the last row comes the first again.
  std::size_t next() {
    const std::size_t row = row_;
    for (Axis& axis : axes_) {
      row_ += axis.stride;
      if (++axis.index < axis.length) {
        break;
      }
      row_ -= axis.stride * axis.length;
      axis.index = 0;
    }
    return row;
  }

 private:
  struct Axis {
    std::size_t length;
    std::size_t stride;
    std::size_t index;
  };
  std::vector<Axis> axes_;
  std::size_t row_ = 0;
};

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

void NpyReader::fetch_bytes(std::size_t first, std::span<std::byte> bytes) {
  // Seeking drops the stream's buffer, which a short skip can use.
  constexpr std::streamoff short_skip = 8192;
  const auto start = static_cast<std::streamoff>(first * header_.type.bytes);
  if (const std::streamoff skip = start - position_; skip < 0 || skip > short_skip) {
    stream_.seekg(data_start_ + start);
  } else if (skip > 0) {
    stream_.ignore(skip);
  }
  if (!stream_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    throw file_error(path_, "ended while it was being read", "Try again when it is complete.");
  }
  position_ = start + std::ssize(bytes);
}

template <class T>
void NpyReader::fetch(std::size_t first, std::span<T> elements) {
  if (header_.type == number_type<T> && header_.byte_order == std::endian::native) {
    fetch_bytes(first, std::as_writable_bytes(elements));
    return;
  }
  constexpr std::size_t piece = 8192;  // Elements: the file is never held in memory as well.
  for (std::size_t done = 0; done < elements.size(); done += piece) {
    const std::span<T> part = elements.subspan(done, std::min(piece, elements.size() - done));
    stored_.resize(part.size() * header_.type.bytes);
    fetch_bytes(first + done, stored_);
    if (!convert_numbers(header_, stored_, part)) {
      throw file_error(path_, "holds a precision that this machine lacks", "Save it as float64.");
    }
  }
}

/// The file holds whole columns. They are turned in tiles that stay in the cache.
template <class T>
void NpyReader::read_columns(std::span<T> elements, std::size_t row_length) {
  const std::size_t rows = count_ / width();
  const std::size_t columns = std::min(width(), row_length);
  const std::size_t tile_rows = std::min<std::size_t>(rows, 4096);
  const std::size_t tile_columns = std::min<std::size_t>(columns, 32);
  const std::size_t pitch = tile_rows + 8;  // Not a power of two, whose columns share cache sets.
  std::vector<T> tile(pitch * tile_columns);
  FortranRows order(header_.shape);
  for (std::size_t left = 0; left < columns; left += tile_columns) {
    const std::size_t across = std::min(tile_columns, columns - left);
    for (std::size_t top = 0; top < rows; top += tile_rows) {
      const std::size_t down = std::min(tile_rows, rows - top);
      for (std::size_t x = 0; x < across; ++x) {
        fetch(((left + x) * rows) + top, std::span(tile).subspan(x * pitch, down));
      }
      for (std::size_t y = 0; y < down; ++y) {
        const std::span<T> row = elements.subspan((order.next() * row_length) + left, across);
        for (std::size_t x = 0; x < across; ++x) {
          row[x] = tile[(x * pitch) + y];
        }
      }
    }
  }
}

template <class T>
void NpyReader::read(std::span<T> elements, std::size_t row_length) {
  if (header_.type.kind == NumberKind::complex && number_type<T>.kind != NumberKind::complex) {
    throw file_error(path_, "holds complex numbers where real ones are needed",
                     "Save its real part or its magnitude.");
  }
  const std::size_t rows = count_ == 0 ? 0 : count_ / width();
  if (elements.size() != rows * row_length) {
    throw file_error(path_,
                     fmt::format("has {} rows, which at {} elements each do not make {}", rows,
                                 row_length, elements.size()),
                     "Give room for exactly its rows.");
  }
  const std::size_t kept = std::min(width(), row_length);
  if (header_.fortran_order && rows > 1) {
    read_columns(elements, row_length);
  } else if (row_length == width()) {
    fetch(0, elements);
  } else {
    for (std::size_t row = 0; row < rows; ++row) {
      fetch(row * width(), elements.subspan(row * row_length, kept));
    }
  }
  for (std::size_t row = 0; kept < row_length && row < rows; ++row) {
    std::ranges::fill(elements.subspan((row * row_length) + kept, row_length - kept), T{});
  }
}

template void NpyReader::read(std::span<float>, std::size_t);
template void NpyReader::read(std::span<double>, std::size_t);
template void NpyReader::read(std::span<std::complex<float>>, std::size_t);
template void NpyReader::read(std::span<std::complex<double>>, std::size_t);

}  // namespace spindrift::io
