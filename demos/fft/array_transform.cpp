#include "demos/fft/array_transform.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "spindrift/error.hpp"

namespace spindrift::demo {
namespace {

/// As in NumPy, integers get double precision: a float cannot hold all of them, nor their sums.
bool fits_single_precision(io::NumberType type) {
  return (type.kind == io::NumberKind::real && type.bytes <= sizeof(float)) ||
         type == io::number_type<std::complex<float>>;
}

void require_suitable(const TransformChoice& choice, io::NumberType type, const io::Shape& shape) {
  const auto refuse = [](const std::string& cause, const std::string& fix) {
    throw Error(ErrorKind::invalid_input, cause, fix);
  };
  if (choice.width && !(choice.real && choice.inverse)) {
    refuse("--width is the length of the last axis that --real --inverse makes.",
           "Give both of those flags, or leave it out.");
  }
  if (shape.empty()) {
    refuse("The input is a single number, with no axis to transform.",
           "Save an array with one axis or more.");
  }
  if (std::ranges::find(shape, 0U) != shape.end()) {
    refuse(fmt::format("The input is empty: its shape is ({}).", fmt::join(shape, ", ")),
           "Save an array with no axis of length 0.");
  }
  if (choice.axes && *choice.axes > shape.size()) {
    refuse(fmt::format("--axes is {}, and the input has only {}.", *choice.axes, shape.size()),
           "Give no more than it has, or leave the flag out.");
  }
  if (choice.real && !choice.inverse && type.kind == io::NumberKind::complex) {
    refuse("--real takes real numbers, and the input is complex.",
           "Leave --real out; or, if this is half a spectrum, add --inverse.");
  }
  if (choice.real && choice.inverse && !choice.width && shape.back() == 1) {
    refuse("The input's last axis has length 1, which makes the default width 0.",
           "Give --width 1 or more.");
  }
}

std::size_t product(std::span<const std::size_t> lengths) {
  return std::accumulate(lengths.begin(), lengths.end(), std::size_t{1}, std::multiplies());
}

/// Memory of a CPU device, unlike a vector's, is not cleared first and counts towards its limit.
template <class T>
class HostArray {
 public:
  HostArray(const Device& device, std::size_t size)
      : array_(device.info().backend == Backend::cpu ? device : Device({.backend = Backend::cpu}),
               size) {}

  template <class Part>
  [[nodiscard]] std::span<Part> as() const {
    return {reinterpret_cast<Part*>(array_.address()), array_.view().bytes() / sizeof(Part)};
  }

 private:
  DeviceArray<T> array_;
};

template <class Real>
std::span<Real> without_padding(std::span<Real> padded, std::size_t width) {
  const std::size_t rows = padded.size() / padded_row(width);
  for (std::size_t row = 1; row < rows; ++row) {
    std::ranges::copy(padded.subspan(row * padded_row(width), width), &padded[row * width]);
  }
  return padded.first(rows * width);
}

}  // namespace

ArrayTransform::ArrayTransform(const TransformChoice& choice, io::NumberType type,
                               const io::Shape& shape)
    : choice_(choice), single_precision_(fits_single_precision(type)), output_shape_(shape) {
  require_suitable(choice, type, shape);
  const std::size_t axes = choice.axes_of(shape);
  const std::span lengths = std::span(shape).last(axes);
  plan_ = {.shape = {lengths.begin(), lengths.end()},
           .batch = product(std::span(shape).first(shape.size() - axes)),
           .scaling = choice.scaling};
  if (choice.real && choice.inverse) {
    plan_.shape.back() = output_shape_.back() = choice.width.value_or(2 * (shape.back() - 1));
    plan_.output.row = padded_row(plan_.shape.back());
  } else if (choice.real) {
    plan_.input.row = padded_row(shape.back());
    output_shape_.back() = plan_.input.row / 2;
  }
}

void ArrayTransform::run(const Device& device, const ReadArray& read,
                         const WriteArray& write) const {
  if (single_precision_) {
    run_as<float>(device, read, write);
  } else {
    run_as<double>(device, read, write);
  }
}

template <class Real>
void ArrayTransform::run_as(const Device& device, const ReadArray& read,
                            const WriteArray& write) const {
  using Complex = std::complex<Real>;
  const std::size_t width = plan_.shape.back();
  const auto transform = [&]<class In, class Out>(const Plan<In, Out>& plan,
                                                  std::size_t row_length) {
    const HostArray<In> data(device, plan.input_size());
    read(data.template as<In>(), row_length);
    plan.run_in_place(data.template as<In>());
    if constexpr (std::is_same_v<Out, Real>) {
      write(output_shape_, without_padding(data.template as<Real>(), width));
    } else {
      write(output_shape_, data.template as<Complex>());
    }
  };
  if (!choice_.real) {
    const Direction direction = choice_.inverse ? Direction::inverse : Direction::forward;
    transform(ComplexPlan<Real>(device, direction, plan_), width);
  } else if (choice_.inverse) {
    transform(ComplexToRealPlan<Real>(device, plan_), padded_row(width) / 2);
  } else {
    transform(RealToComplexPlan<Real>(device, plan_), padded_row(width));
  }
}

}  // namespace spindrift::demo
