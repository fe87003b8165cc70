#pragma once

#include <complex>
#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "spindrift/device.hpp"
#include "spindrift/memory.hpp"
#include "spindrift/pimpl.hpp"

namespace spindrift {

/// The sign in the exponent: forward is minus.
enum class Direction { forward, inverse };

/// NumPy's `norm`: which direction is divided by the number of points. `ortho` divides both by its
/// root. So `backward` leaves a forward transform unscaled, and `forward` an inverse one.
enum class Scaling { backward, ortho, forward };

/// Distances in elements; 0 means packed. The elements of a row are always neighbours, and the
/// planes of a 3D array are as far apart as their rows take. What lies in the gaps is never
/// changed.
struct Strides {
  std::size_t row = 0;
  std::size_t batch = 0;
};

struct PlanOptions {
  /// One to three lengths, the slowest first. For a real transform, those of the real array; the
  /// complex one has n / 2 + 1 in place of the last, n.
  std::vector<std::size_t> shape;
  std::size_t batch = 1;
  Scaling scaling = Scaling::backward;
  Strides input{};
  Strides output{};
};

namespace limits {
inline constexpr std::size_t plan_length = std::size_t{1} << 27;
/// In one side of a plan, its gaps and all of its batch included.
inline constexpr std::size_t plan_elements = std::size_t{1} << 30;
}  // namespace limits

/// The row stride that lets a real array of this width hold its own spectrum.
constexpr std::size_t padded_row(std::size_t width) { return 2 * (width / 2 + 1); }

namespace detail {

enum class PlanKind { complex, real_to_complex, complex_to_real };

/// What Plan does, without the types.
class ErasedPlan {
 public:
  ErasedPlan(const Device& device, const PlanOptions& options, PlanKind kind, Direction direction,
             std::size_t scalar_bytes);
  ErasedPlan(ErasedPlan&&) noexcept;
  ErasedPlan& operator=(ErasedPlan&&) noexcept;
  ~ErasedPlan();

  [[nodiscard]] std::size_t input_size() const;
  [[nodiscard]] std::size_t output_size() const;
  void run(Bytes input, Bytes output) const;
  void run_in_place(Bytes data) const;

 private:
  class Parts;
  Pimpl<std::unique_ptr<Parts>, "Plan"> parts_;
};

}  // namespace detail

/// A discrete Fourier transform of one shape, with NumPy's signs and layout. Use one of the three
/// aliases below. Making a plan is slow and running it is not, so keep it.
///
/// Any thread may make, run and destroy a plan. Runs of one plan take turns.
template <class In, class Out>
class Plan {
 public:
  using Real = decltype(std::real(In{}));
  static_assert(std::same_as<Real, float> || std::same_as<Real, double>);

  Plan(const Device& device, Direction direction, const PlanOptions& options)
    requires std::same_as<In, Out>
      : plan_(device, options, detail::PlanKind::complex, direction, sizeof(Real)) {}

  Plan(const Device& device, const PlanOptions& options)
    requires std::same_as<In, Real>
      : plan_(device, options, detail::PlanKind::real_to_complex, Direction::forward,
              sizeof(Real)) {}

  /// As with NumPy's irfftn, the parts of the input that no real array could give are ignored.
  Plan(const Device& device, const PlanOptions& options)
    requires std::same_as<Out, Real>
      : plan_(device, options, detail::PlanKind::complex_to_real, Direction::inverse,
              sizeof(Real)) {}

  /// The batch times its stride, in elements. A view may stop short of this by the last gap.
  [[nodiscard]] std::size_t input_size() const { return plan_.input_size(); }
  [[nodiscard]] std::size_t output_size() const { return plan_.output_size(); }

  /// Out of place: the input never changes. On a GPU it returns without waiting.
  /// A wrong size, an overlap or memory of another context is refused before anything runs.
  void run(DeviceView<const In> input, DeviceView<Out> output) const {
    plan_.run(detail::bytes_of(input), detail::bytes_of(output));
  }

  /// The same for host memory, which a GPU copies there and back. It is done when it returns.
  void run(std::span<const In> input, std::span<Out> output) const {
    plan_.run(detail::bytes_of(input), detail::bytes_of(output));
  }

  /// Both sides must have their rows at the same bytes: give a real side padded_row() as its row
  /// stride. The data has the input's type, and as many bytes as the complex side.
  void run_in_place(DeviceView<In> data) const { plan_.run_in_place(detail::bytes_of(data)); }
  void run_in_place(std::span<In> data) const { plan_.run_in_place(detail::bytes_of(data)); }

 private:
  detail::ErasedPlan plan_;
};

template <class Real>
using ComplexPlan = Plan<std::complex<Real>, std::complex<Real>>;
template <class Real>
using RealToComplexPlan = Plan<Real, std::complex<Real>>;
template <class Real>
using ComplexToRealPlan = Plan<std::complex<Real>, Real>;

}  // namespace spindrift
