#include <fmt/core.h>

#include <functional>
#include <numeric>

#include "engine/io/npy_header.hpp"
#include "spindrift/error.hpp"
#include "spindrift/io/npy.hpp"

namespace spindrift::io {

NpyWriter::NpyWriter(const std::filesystem::path& path, NumberType type, const Shape& shape)
    : file_(path),
      bytes_promised_(std::accumulate(shape.begin(), shape.end(), type.bytes, std::multiplies())) {
  const std::string header = format_npy_header(type, shape);
  file_.write(std::as_bytes(std::span(header)));
}

void NpyWriter::append(std::span<const std::byte> elements) {
  file_.write(elements);
  bytes_written_ += elements.size();
}

void NpyWriter::commit() {
  if (bytes_written_ != bytes_promised_) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("An array of {} bytes was given {}.", bytes_promised_, bytes_written_),
                "Give as many elements as the shape holds.");
  }
  file_.commit();
}

}  // namespace spindrift::io
