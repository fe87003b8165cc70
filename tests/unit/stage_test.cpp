#include "fft/kernels/stage.hpp"

#include <gtest/gtest.h>

#include <complex>
#include <random>
#include <set>

#include "fft/twiddles.hpp"

namespace spindrift::fft {
namespace {

template <int Radix>
void expect_butterfly_is_dft() {
  std::mt19937 random(Radix);
  std::normal_distribution<double> normal;
  Complex<double> x[Radix];
  std::complex<long double> expected[Radix];
  for (int n = 0; n < Radix; ++n) {
    x[n] = {normal(random), normal(random)};
    for (int k = 0; k < Radix; ++k) {
      expected[k] += std::complex<long double>(x[n].re, x[n].im) *
                     std::polar(1.0L, -2 * std::acos(-1.0L) * (n * k % Radix) / Radix);
    }
  }
  butterfly(x);
  for (int k = 0; k < Radix; ++k) {
    EXPECT_LT(std::abs(std::complex<long double>(x[k].re, x[k].im) - expected[k]), 4e-15)
        << "radix " << Radix << ", output " << k;
  }
}

TEST(Butterfly, IsTheForwardDftAtEveryRadix) {
  []<int... Offsets>(std::integer_sequence<int, Offsets...>) {
    (expect_butterfly_is_dft<2 + Offsets>(), ...);
  }(std::make_integer_sequence<int, 15>());
}

TEST(UnitCircle, IsAsGoodAsItsComment) {
  for (int step = -50'000; step <= 50'000; ++step) {
    const float turns = static_cast<float>(step) / 100'000;
    const Complex<float> point = unit_circle(turns);
    ASSERT_LT(std::abs(std::complex<double>(point.re, point.im) - std::polar(1.0, 2 * pi * turns)),
              5e-7);
  }
}

TEST(Stage, PaddedRunsCoverEachPlaceOnce) {
  for (const std::vector<int>& radices :
       std::vector<std::vector<int>>{{16, 16, 4}, {8, 8}, {4, 3, 5}, {6, 7, 2}}) {
    const Padding padded{radices.front()};
    for (const Stage& stage : stages_of(radices)) {
      std::set<int> read;
      std::set<int> written;
      for (int butterfly = 0; butterfly < stage.butterflies(); ++butterfly) {
        for (int n = 0; n < stage.radix; ++n) {
          ASSERT_EQ(padded(stage.writes(butterfly))[n], padded(stage.writes(butterfly)[n]));
          if (stage.span > 1) {  // The first stage reads from the hooks.
            ASSERT_EQ(padded(stage.reads(butterfly))[n], padded(stage.reads(butterfly)[n]));
          }
          read.insert(stage.reads(butterfly)[n]);
          written.insert(stage.writes(butterfly)[n]);
        }
      }
      EXPECT_EQ(std::ssize(read), stage.length);
      EXPECT_EQ(read, written);
    }
  }
}

}  // namespace
}  // namespace spindrift::fft
