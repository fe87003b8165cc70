#include "fft/problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "spindrift/error.hpp"

namespace spindrift::fft {
namespace {

/// a * b, or any value past the limit if that is past the limit.
std::size_t capped_product(std::size_t a, std::size_t b) {
  return std::min(a, limits::plan_elements + 1) * std::min(b, limits::plan_elements + 1);
}

void check_shape(const PlanOptions& options) {
  if (options.shape.empty() || options.shape.size() > 3) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("The shape has {} lengths.", options.shape.size()),
                "Give 1, 2 or 3, and count further axes into the batch.");
  }
  for (const std::size_t length : options.shape) {
    if (length < 1 || length > limits::plan_length) {
      throw Error(ErrorKind::invalid_input, fmt::format("A length cannot be {}.", length),
                  fmt::format("Give one from 1 to {}.", limits::plan_length));
    }
  }
  if (options.batch == 0) {
    throw Error(ErrorKind::invalid_input, "The batch cannot be 0.", "Give 1 or more.");
  }
}

ArrayLayout layout_of(std::string_view side, bool real, std::size_t width, std::size_t rows,
                      const PlanOptions& options, Strides strides) {
  const std::size_t row = strides.row != 0 ? strides.row : width;
  const std::size_t batch = strides.batch != 0 ? strides.batch : capped_product(rows, row);
  if (std::max(capped_product(rows, row), capped_product(options.batch, batch)) >
      limits::plan_elements) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("The {}, a batch of {} of {} with its gaps, is too large.", side,
                            options.batch, fmt::join(options.shape, " x ")),
                fmt::format("A plan takes at most {} elements.", limits::plan_elements));
  }
  const auto require_room = [&](std::string_view name, std::size_t stride, std::size_t needed) {
    if (stride < needed) {
      throw Error(
          ErrorKind::invalid_input,
          fmt::format("The {}'s {} stride of {} makes it overlap itself.", side, name, stride),
          fmt::format("Give {} or more, in elements, or 0 for packed.", needed));
    }
  };
  require_room("row", row, width);
  require_room("batch", batch, (rows - 1) * row + width);
  return {real, static_cast<int>(width), static_cast<int>(row), static_cast<int>(batch)};
}

double scale_of(Scaling scaling, bool inverse, double points) {
  if (scaling == Scaling::ortho) {
    return 1 / std::sqrt(points);
  }
  return (scaling == Scaling::backward) == inverse ? 1 / points : 1;
}

}  // namespace

Problem make_problem(const PlanOptions& options, detail::PlanKind kind, bool inverse,
                     std::size_t scalar_bytes) {
  check_shape(options);
  std::vector<std::size_t> shape(3 - options.shape.size(), 1);
  shape.insert(shape.end(), options.shape.begin(), options.shape.end());
  const std::size_t rows = shape[0] * shape[1];
  const std::size_t width = shape[2];
  const auto side = [&](std::string_view name, bool real, Strides strides) {
    const bool halved = kind != detail::PlanKind::complex && !real;
    return layout_of(name, real, halved ? width / 2 + 1 : width, rows, options, strides);
  };
  return {.depth = static_cast<int>(shape[0]),
          .height = static_cast<int>(shape[1]),
          .width = static_cast<int>(width),
          .batch = static_cast<int>(options.batch),
          .inverse = inverse,
          .scalar_bytes = static_cast<int>(scalar_bytes),
          .scale = scale_of(options.scaling, inverse,
                            static_cast<double>(rows) * static_cast<double>(width)),
          .input = side("input", kind == detail::PlanKind::real_to_complex, options.input),
          .output = side("output", kind == detail::PlanKind::complex_to_real, options.output)};
}

std::size_t Problem::extent(const ArrayLayout& side) const {
  return (batch - 1) * side.batch_stride + (rows() - 1) * side.row_stride + side.width;
}

std::size_t Problem::element_bytes(const ArrayLayout& side) const {
  return side.words() * scalar_bytes;
}

ArrayLayout Problem::packed(const ArrayLayout& side) const {
  return {side.real, side.width, side.width, rows() * side.width};
}

}  // namespace spindrift::fft
