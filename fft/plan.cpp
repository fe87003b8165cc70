#include "spindrift/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <mutex>

#include "fft/executor.hpp"
#include "fft/problem.hpp"
#include "spindrift/error.hpp"

namespace spindrift::detail {

/// Checks each call, and brings host memory to a device that cannot read it.
class ErasedPlan::Parts {
 public:
  Parts(const Device& device, const fft::Problem& problem)
      : device_(device),
        executor_(*device.executor()),
        problem_(problem),
        transform_(executor_.make_transform(problem)) {}

  [[nodiscard]] const fft::Problem& problem() const { return problem_; }

  [[nodiscard]] std::size_t size_of(const fft::ArrayLayout& side) const {
    const std::size_t whole = static_cast<std::size_t>(problem_.batch) * side.batch_stride;
    return std::max(whole, problem_.extent(side));
  }

  void run(Bytes input, Bytes output) {
    input = checked("input", input, problem_.input, problem_.element_bytes(problem_.input));
    output = checked("output", output, problem_.output, problem_.element_bytes(problem_.output));
    if (overlap(input, output)) {
      throw Error(ErrorKind::invalid_input, "The input and the output overlap.",
                  "Give them memory of their own, or call run_in_place().");
    }
    const std::scoped_lock lock(mutex_);
    if (!must_copy(input)) {
      transform_->run(input.address, output.address);
      return;
    }
    const bool has_gaps = problem_.output != problem_.packed(problem_.output);
    void* from = bring(input, input_copy_, true);
    void* to = bring(output, output_copy_, has_gaps);
    transform_->run(from, to);
    executor_.download(to, output.address, output.size);
  }

  void run_in_place(Bytes data) {
    require_same_rows();
    const fft::ArrayLayout& wider = problem_.input.real ? problem_.output : problem_.input;
    data = checked("data", data, wider, problem_.element_bytes(problem_.input));
    const std::scoped_lock lock(mutex_);
    void* address = must_copy(data) ? bring(data, input_copy_, true) : data.address;
    transform_->run(address, address);
    if (must_copy(data)) {
      executor_.download(address, data.address, data.size);
    }
  }

 private:
  /// `range` without the last gap, if it suits `side`. Messages count elements of `unit` bytes.
  [[nodiscard]] Bytes checked(std::string_view name, Bytes range, const fft::ArrayLayout& side,
                              std::size_t unit) const {
    const std::size_t least = problem_.extent(side) * problem_.element_bytes(side);
    const std::size_t most = size_of(side) * problem_.element_bytes(side);
    if (range.size < least || range.size > most) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("The {} has {} elements, and the plan takes {}.", name,
                              range.size / unit, most / unit),
                  "Give a view of that size; subview() cuts one from a larger array.");
    }
    if (range.address == nullptr || range.start() % problem_.scalar_bytes != 0) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("The {}'s address is null or not a multiple of {}.", name,
                              problem_.scalar_bytes),
                  "Start the view at a whole number.");
    }
    range.size = least;
    if (range.place != Place::host) {
      executor_.require_own(range);
    }
    return range;
  }

  void require_same_rows() const {
    const fft::ArrayLayout& in = problem_.input;
    const fft::ArrayLayout& out = problem_.output;
    const auto differs = [&](int fft::ArrayLayout::* stride) {
      return std::int64_t{in.*stride} * in.words() != std::int64_t{out.*stride} * out.words();
    };
    if ((problem_.rows() > 1 && differs(&fft::ArrayLayout::row_stride)) ||
        (problem_.batch > 1 && differs(&fft::ArrayLayout::batch_stride))) {
      throw Error(ErrorKind::invalid_input,
                  "The plan cannot run in place: its two sides have their rows at different bytes.",
                  in.real || out.real
                      ? fmt::format("Give the real side twice the complex side's strides, such as "
                                    "a row stride of {}.",
                                    padded_row(problem_.width))
                      : "Give the input and the output the same strides.");
    }
  }

  [[nodiscard]] bool must_copy(Bytes range) const {
    return range.place == Place::host && !executor_.uses_host_memory();
  }

  void* bring(Bytes host, DeviceMemory& copy, bool with_contents) {
    if (copy.bytes() < host.size) {
      copy = DeviceMemory(device_, host.size, 1);
    }
    if (with_contents) {
      executor_.upload(host.address, copy.address(), host.size);
    }
    return copy.address();
  }

  Device device_;
  fft::Executor& executor_;
  fft::Problem problem_;
  std::mutex mutex_;
  std::unique_ptr<fft::Transform> transform_;
  DeviceMemory input_copy_;
  DeviceMemory output_copy_;
};

ErasedPlan::ErasedPlan(const Device& device, const PlanOptions& options, PlanKind kind,
                       Direction direction, std::size_t scalar_bytes)
    : parts_(std::make_unique<Parts>(
          device,
          fft::make_problem(options, kind, direction == Direction::inverse, scalar_bytes))) {}

ErasedPlan::ErasedPlan(ErasedPlan&&) noexcept = default;
ErasedPlan& ErasedPlan::operator=(ErasedPlan&&) noexcept = default;
ErasedPlan::~ErasedPlan() = default;

std::size_t ErasedPlan::input_size() const { return parts_->size_of(parts_->problem().input); }

std::size_t ErasedPlan::output_size() const { return parts_->size_of(parts_->problem().output); }

void ErasedPlan::run(Bytes input, Bytes output) const { parts_->run(input, output); }

void ErasedPlan::run_in_place(Bytes data) const { parts_->run_in_place(data); }

}  // namespace spindrift::detail
