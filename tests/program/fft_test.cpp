// `spindrift fft` against the definition of the transform, summed in long double.
#include <fmt/format.h>

#include <complex>
#include <numbers>
#include <numeric>
#include <random>

#include "spindrift/io/npy.hpp"
#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

using Complex = std::complex<double>;

std::size_t count_of(std::span<const std::size_t> shape) {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
}

struct Array {
  io::Shape shape;
  std::vector<Complex> values;

  /// Unscaled, over the axes from `first` to before `last`.
  [[nodiscard]] Array summed(std::size_t first, std::size_t last, int sign) const {
    Array result = *this;
    for (std::size_t axis = first; axis < last; ++axis) {
      const std::vector<Complex> before = result.values;
      const std::size_t length = shape[axis];
      const std::size_t stride = count_of(std::span(shape).subspan(axis + 1));
      for (std::size_t i = 0; i < before.size(); ++i) {
        const std::size_t k = i / stride % length;
        std::complex<long double> sum = 0;
        for (std::size_t j = 0; j < length; ++j) {
          sum += std::complex<long double>(before[i - (k * stride) + (j * stride)]) *
                 std::polar(1.0L, sign * 2 * std::numbers::pi_v<long double> * j * k / length);
        }
        result.values[i] = Complex(sum);
      }
    }
    return result;
  }

  /// With a last axis of another length, whose values come from pick(row, index).
  template <class Pick>
  [[nodiscard]] Array with_width(std::size_t width, Pick pick) const {
    Array result{shape, {}};
    result.shape.back() = width;
    for (std::size_t start = 0; start < values.size(); start += shape.back()) {
      for (std::size_t i = 0; i < width; ++i) {
        result.values.push_back(pick(std::span(values).subspan(start, shape.back()), i));
      }
    }
    return result;
  }
};

class Fft : public InFolder {
 protected:
  /// Saves in.npy, with small whole numbers that every type holds.
  template <class T>
  Array save(const io::Shape& shape) {
    std::vector<T> stored(count_of(shape));
    Array array{shape, {}};
    for (T& value : stored) {
      const auto number = [&] { return static_cast<std::uint8_t>(random_() % 100); };
      if constexpr (io::number_type<T>.kind == io::NumberKind::complex) {
        value = T(number(), number());
        array.values.emplace_back(value);
      } else {
        value = number();
        array.values.emplace_back(static_cast<double>(value));
      }
    }
    io::write_npy<T>(file("in.npy"), shape, stored);
    return array;
  }

  template <class T>
  void expect_result(const std::string& flags, const Array& expected, double scale = 1) const {
    SCOPED_TRACE(flags);
    succeed("fft in.npy out.npy " + flags);
    io::NpyReader reader(file("out.npy"));
    EXPECT_EQ(reader.header().type, io::number_type<T>);
    ASSERT_EQ(reader.header().shape, expected.shape);
    double wrong = 0;
    double whole = 0;
    auto right = expected.values.begin();
    for (const Complex value : reader.read<Complex>()) {
      wrong += std::norm(value - (*right * scale));
      whole += std::norm(*right++ * scale);
    }
    EXPECT_LT(std::sqrt(wrong / whole), sizeof(std::real(T{})) == 4 ? 1.5e-6 : 5e-15);
  }

  void expect_refused(const std::string& arguments, const std::string& words) const {
    SCOPED_TRACE(arguments);
    const Outcome outcome = spindrift("fft --backend cpu " + arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(count_lines(outcome.err), 1) << outcome.err;
    EXPECT_TRUE(contains(outcome.err, words));
    EXPECT_FALSE(std::filesystem::exists(file("out.npy")));
  }

 private:
  std::mt19937 random_{1};
};

TEST_F(Fft, TransformsTheLastAxesAndBatchesTheRest) {
  const Array array = save<std::complex<float>>({2, 3, 17, 6});
  expect_result<std::complex<float>>("", array.summed(1, 4, -1));
  expect_result<std::complex<float>>("--axes 1", array.summed(3, 4, -1));
  expect_result<std::complex<float>>("--axes 2 --inverse", array.summed(2, 4, 1), 1.0 / 102);
}

TEST_F(Fft, ScalesAsNumPyDoes) {
  const Array array = save<Complex>({25});
  expect_result<Complex>("--norm ortho", array.summed(0, 1, -1), 1.0 / 5);
  expect_result<Complex>("--norm forward", array.summed(0, 1, -1), 1.0 / 25);
  expect_result<Complex>("--norm forward --inverse", array.summed(0, 1, 1));
}

TEST_F(Fft, OnlySinglePrecisionInputGivesSinglePrecision) {
  expect_result<std::complex<float>>("", save<float>({7}).summed(0, 1, -1));
  expect_result<Complex>("", save<std::uint8_t>({7}).summed(0, 1, -1));
  expect_result<Complex>("", save<std::int32_t>({7}).summed(0, 1, -1));
  expect_result<Complex>("", save<long double>({7}).summed(0, 1, -1));
}

TEST_F(Fft, RealGivesHalfOfTheSpectrum) {
  for (const std::size_t width : {1, 8, 9}) {
    const Array whole = save<float>({2, 5, width}).summed(1, 3, -1);
    expect_result<std::complex<float>>(
        "--real --axes 2",
        whole.with_width((width / 2) + 1, [](auto row, std::size_t i) { return row[i]; }));
  }
}

TEST_F(Fft, RealInverseCropsOrPadsTheSpectrumToItsWidth) {
  const Array columns = save<Complex>({3, 6}).summed(0, 1, 1);
  for (const std::size_t width : {10, 1, 4, 7, 11, 16}) {
    const auto mirrored = [&](auto row, std::size_t i) {
      const std::size_t k = std::min(i, width - i);
      const Complex value = k < row.size() ? row[k] : 0;
      return k == i ? value : std::conj(value);
    };
    const Array real =
        columns.with_width(width, mirrored).summed(1, 2, 1).with_width(width, [](auto row, auto i) {
          return row[i].real();
        });
    expect_result<double>(
        width == 10 ? "--real --inverse" : fmt::format("--real --inverse --width {}", width), real,
        1 / (3 * static_cast<double>(width)));
  }
}

TEST_F(Fft, MayReplaceItsInput) {
  const Array array = save<double>({4, 6});
  succeed("fft in.npy in.npy --real");
  expect_result<double>("--real --inverse", array);
}

TEST_F(Fft, FlagsThatDoNotSuitTheArrayAreRefused) {
  save<std::complex<float>>({4, 1});
  expect_refused("in.npy", "OUT is required");
  expect_refused("in.npy out.npy more.npy", "more.npy");
  expect_refused("in.npy out.txt", "ends in .npy");
  expect_refused("in.npy gone/out.npy", "cannot be created");
  expect_refused("gone.npy out.npy", "cannot be read");
  expect_refused("in.npy out.npy --real", "is complex");
  expect_refused("in.npy out.npy --width 4", "--real --inverse");
  expect_refused("in.npy out.npy --inverse --width 4", "--real --inverse");
  expect_refused("in.npy out.npy --real --inverse", "--width 1 or more");
  expect_refused("in.npy out.npy --real --inverse --width 0", "1 to 134217728");
  expect_refused("in.npy out.png --real --inverse --width 16385", "(4, 16385)");
  expect_refused("in.npy out.npy --axes 3", "has only 2");
  expect_refused("in.npy out.npy --axes 4", "1 to 3");
  expect_refused("in.npy out.npy --norm none", "backward, ortho, forward");
}

TEST_F(Fft, ArraysThatCannotBeTransformedAreRefused) {
  save<float>({});
  expect_refused("in.npy out.npy", "single number");
  save<float>({3, 0});
  expect_refused("in.npy out.npy", "(3, 0)");
  save<float>({100, 2});
  expect_refused("in.npy out.npy --real --inverse --width 100000000", "at most 1073741824");
  std::filesystem::resize_file(file("in.npy"), 200);
  expect_refused("in.npy out.npy", "cut short");
}

TEST_F(Fft, AnArrayPastTheMemoryLimitFailsCleanly) {
  save<float>({512, 512});
  const Outcome outcome = spindrift("fft in.npy out.npy --backend cpu --memory-limit 1");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "memory"));
  EXPECT_FALSE(std::filesystem::exists(file("out.npy")));
}

}  // namespace
}  // namespace spindrift::test
