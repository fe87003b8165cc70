#include "tests/support/plan_check.hpp"

#include <fftw3.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "tests/support/error_norm.hpp"

namespace spindrift::test {
namespace {

/// The next precision above T, and FFTW's functions for it.
template <class T>
struct Wider;

template <>
struct Wider<float> {
  using Number = std::complex<double>;
  using Raw = fftw_complex;
  static constexpr auto plan = fftw_plan_many_dft;
  static constexpr auto execute = fftw_execute;
  static constexpr auto destroy = fftw_destroy_plan;
};

template <>
struct Wider<double> {
  using Number = std::complex<long double>;
  using Raw = fftwl_complex;
  static constexpr auto plan = fftwl_plan_many_dft;
  static constexpr auto execute = fftwl_execute;
  static constexpr auto destroy = fftwl_destroy_plan;
};

std::size_t points_of(const PlanOptions& options) {
  return std::reduce(options.shape.begin(), options.shape.end(), std::size_t{1}, std::multiplies());
}

template <class T>
double tolerance(const PlanOptions& options) {
  std::size_t rest = points_of(options);
  for (std::size_t factor = 2; factor <= 13; ++factor) {
    while (rest % factor == 0) {
      rest /= factor;
    }
  }
  if (std::is_same_v<T, float>) {
    return rest == 1 ? 6e-7 : 1.5e-6;
  }
  return rest == 1 ? 2e-15 : 5e-15;
}

/// Where the elements of one side are, in scalars.
struct Side {
  Side(const Trial& trial, bool input)
      : real(trial.kind == (input ? Kind::real_to_complex : Kind::complex_to_real)),
        full_width(trial.options.shape.back()),
        width(real || trial.kind <= Kind::inverse ? full_width : full_width / 2 + 1),
        words(real ? 1 : 2) {
    const Strides strides = input ? trial.options.input : trial.options.output;
    const std::size_t rows = points_of(trial.options) / full_width;
    const std::size_t row = strides.row != 0 ? strides.row : width;
    const std::size_t batch = strides.batch != 0 ? strides.batch : rows * row;
    const std::size_t offset = input || trial.in_place ? trial.input_offset : trial.output_offset;
    for (std::size_t n = 0; n < trial.options.batch * rows; ++n) {
      row_starts.push_back(offset + words * (n / rows * batch + n % rows * row));
    }
  }

  [[nodiscard]] std::size_t first() const { return row_starts.front(); }
  [[nodiscard]] std::size_t end() const { return row_starts.back() + words * width; }

  /// Rows of `pitch` numbers, zero past the side's width.
  template <class Number, class T>
  [[nodiscard]] std::vector<Number> gather(const std::vector<T>& memory, std::size_t pitch) const {
    std::vector<Number> values(row_starts.size() * pitch);
    for (std::size_t row = 0; row < row_starts.size(); ++row) {
      for (std::size_t x = 0; x < width; ++x) {
        const T* element = &memory[row_starts[row] + words * x];
        values[row * pitch + x] = {element[0], real ? 0 : element[1]};
      }
    }
    return values;
  }

  template <class T>
  void blank(std::vector<T>& memory) const {
    for (const std::size_t start : row_starts) {
      std::fill_n(&memory[start], words * width, 0);
    }
  }

  bool real;
  std::size_t full_width;
  std::size_t width;
  std::size_t words;
  std::vector<std::size_t> row_starts;
};

/// Every kind by a complex transform of the full size. NumPy's irfftn is the real part of that of a
/// half spectrum whose columns count twice where they stand for their mirror images too.
template <class T>
auto expected_output(const Trial& trial, const Side& in, const Side& out,
                     const std::vector<T>& memory) {
  using Number = typename Wider<T>::Number;
  using Real = typename Number::value_type;
  const std::size_t width = in.full_width;
  std::vector<Number> values = in.gather<Number>(memory, width);
  for (std::size_t n = 0; out.real && n < values.size(); ++n) {
    values[n] *= static_cast<Real>(n % width == 0 || 2 * (n % width) == width ? 1 : 2);
  }

  const bool inverse = trial.kind == Kind::inverse || out.real;
  const std::vector<int> shape(trial.options.shape.begin(), trial.options.shape.end());
  const auto points = static_cast<int>(points_of(trial.options));
  auto* data = reinterpret_cast<typename Wider<T>::Raw*>(values.data());
  const auto plan = Wider<T>::plan(static_cast<int>(shape.size()), shape.data(),
                                   static_cast<int>(trial.options.batch), data, nullptr, 1, points,
                                   data, nullptr, 1, points, inverse ? 1 : -1, FFTW_ESTIMATE);
  Wider<T>::execute(plan);
  Wider<T>::destroy(plan);

  Real divisor =
      trial.options.scaling == (inverse ? Scaling::backward : Scaling::forward) ? points : 1;
  if (trial.options.scaling == Scaling::ortho) {
    divisor = std::sqrt(static_cast<Real>(points));
  }
  std::vector<Number> expected;
  for (std::size_t n = 0; n < values.size(); ++n) {
    if (n % width < out.width) {
      expected.push_back((out.real ? values[n].real() : values[n]) / divisor);
    }
  }
  return expected;
}

/// Memory of the host or the device, by scalars.
template <class T>
class Arena {
 public:
  Arena(const Device& device, std::vector<T>& contents, bool on_host)
      : device_(device), contents_(contents), array_(device, on_host ? 0 : contents.size()) {
    if (!on_host) {
      upload(device, contents, array_.view());
    }
  }

  /// A std::span or a DeviceView of the scalars from `first` to `end`, as elements.
  template <class View, class Element>
  [[nodiscard]] View view(std::size_t first, std::size_t end) const {
    T* base = array_.size() > 0 ? array_.address() : contents_.data();
    return View(reinterpret_cast<Element*>(base + first),
                (end - first) * sizeof(T) / sizeof(Element));
  }

  void bring_back() const {
    if (array_.size() > 0) {
      download(device_, array_.view(), contents_);
    }
  }

 private:
  const Device& device_;
  std::vector<T>& contents_;
  DeviceArray<T> array_;
};

template <class T, class In, class Out>
void run(const Plan<In, Out>& plan, const Trial& trial, const Arena<T>& input,
         const Arena<T>& output) {
  const Side in(trial, true);
  const Side out(trial, false);
  const auto through = [&]<class From, class To, class Both>() {
    if (trial.in_place) {
      plan.run_in_place(output.template view<Both, In>(in.first(), std::max(in.end(), out.end())));
    } else {
      plan.run(input.template view<From, const In>(in.first(), in.end()),
               output.template view<To, Out>(out.first(), out.end()));
    }
  };
  if (trial.host_memory) {
    through.template operator()<std::span<const In>, std::span<Out>, std::span<In>>();
  } else {
    through.template operator()<DeviceView<const In>, DeviceView<Out>, DeviceView<In>>();
  }
}

std::string describe(const Trial& trial, std::size_t scalar_bytes) {
  const PlanOptions& o = trial.options;
  return fmt::format(
      "kind {}, {} bytes, {} of {}, scaling {}, strides {} {} to {} {}, offsets {} {}, in place "
      "{}, "
      "host {}",
      static_cast<int>(trial.kind), scalar_bytes, o.batch, o.shape, static_cast<int>(o.scaling),
      o.input.row, o.input.batch, o.output.row, o.output.batch, trial.input_offset,
      trial.output_offset, trial.in_place, trial.host_memory);
}

}  // namespace

template <class T>
void expect_right(const Device& device, const Trial& trial) {
  SCOPED_TRACE(describe(trial, sizeof(T)));
  constexpr std::size_t margin = 40;
  const Side in(trial, true);
  const Side out(trial, false);
  const std::size_t size = std::max(in.end(), out.end()) + margin;
  const std::vector<T> original = noise<T>(size, size);
  std::vector<T> output_before = trial.in_place ? original : noise<T>(size, size + 1);

  std::vector<T> input = original;
  std::vector<T> output = output_before;
  const Arena<T> from(device, input, trial.host_memory);
  const Arena<T> to(device, output, trial.host_memory);
  if (in.real) {
    run(RealToComplexPlan<T>(device, trial.options), trial, from, to);
  } else if (out.real) {
    run(ComplexToRealPlan<T>(device, trial.options), trial, from, to);
  } else {
    const Direction way = trial.kind == Kind::forward ? Direction::forward : Direction::inverse;
    run(ComplexPlan<T>(device, way, trial.options), trial, from, to);
  }
  from.bring_back();
  to.bring_back();

  EXPECT_LE(relative_error(out.gather<std::complex<T>>(output, out.width),
                           expected_output(trial, in, out, original)),
            tolerance<T>(trial.options));
  EXPECT_TRUE(input == original) << "The input has changed.";
  for (std::vector<T>* memory : {&output, &output_before}) {
    out.blank(*memory);
    if (trial.in_place) {
      in.blank(*memory);
    }
  }
  EXPECT_TRUE(output == output_before) << "Memory beside the output has changed.";
}

template void expect_right<float>(const Device&, const Trial&);
template void expect_right<double>(const Device&, const Trial&);

}  // namespace spindrift::test
