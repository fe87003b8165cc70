#pragma once

#include <algorithm>
#include <complex>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <variant>

#include "spindrift/io/npy.hpp"
#include "spindrift/plan.hpp"

namespace spindrift::demo {

/// One of NumPy's fftn, ifftn, rfftn and irfftn, over the last axes.
struct TransformChoice {
  bool inverse = false;
  bool real = false;
  std::optional<std::size_t> width{};
  std::optional<std::size_t> axes{};
  Scaling scaling = Scaling::backward;

  [[nodiscard]] std::size_t axes_of(const io::Shape& shape) const {
    return axes.value_or(std::min<std::size_t>(shape.size(), 3));
  }
};

using Numbers = std::variant<std::span<float>, std::span<double>, std::span<std::complex<float>>,
                             std::span<std::complex<double>>>;

/// Fills the rows of an array, its last axis cropped or padded with zeros to `row_length`.
using ReadArray = std::function<void(Numbers rows, std::size_t row_length)>;
using WriteArray = std::function<void(const io::Shape& shape, Numbers elements)>;

/// A transform fitted to an array, whatever file that comes from. It works in place, in the one
/// block of memory that is read into and written from.
class ArrayTransform {
 public:
  /// Throws an Error of kind invalid_input if the choice does not suit such an array.
  ArrayTransform(const TransformChoice& choice, io::NumberType type, const io::Shape& shape);

  [[nodiscard]] const io::Shape& output_shape() const { return output_shape_; }
  void run(const Device& device, const ReadArray& read, const WriteArray& write) const;

 private:
  template <class Real>
  void run_as(const Device& device, const ReadArray& read, const WriteArray& write) const;

  TransformChoice choice_;
  bool single_precision_;
  PlanOptions plan_;
  io::Shape output_shape_;
};

}  // namespace spindrift::demo
