#include "spindrift/pitfalls.hpp"

#include <fmt/format.h>

#include <future>

#include "fft/cuda/mistakes.hpp"
#include "fft/known_wave.hpp"
#include "spindrift/error.hpp"

namespace spindrift {
namespace {

using Complex = std::complex<float>;

template <class From, class To>
concept Uploadable = requires(const Device& device, From from, To to) { upload(device, from, to); };
// The diagnosis of a swapped copy says so.
static_assert(Uploadable<std::span<float>, DeviceView<float>> &&
              !Uploadable<DeviceView<float>, std::span<float>>);

// Each does the job of one pitfall through Spindrift, throws if the numbers are wrong, and says
// what it did.

std::string run_on_another_thread(const Device& device) {
  const fft::KnownWave wave;
  const ComplexPlan<float> plan(device, Direction::forward, wave.plan_options());
  std::vector<Complex> data = wave.samples();
  std::async(std::launch::async, [&] { plan.run_in_place(data); }).get();
  return "a plan made on one thread and run on another, with no context current, is " +
         wave.verify(data);
}

std::string run_at_odd_offset(const Device& device) {
  const fft::KnownWave wave;
  const RealToComplexPlan<float> plan(device, wave.plan_options());
  const DeviceArray<float> block(device, 1 + plan.input_size());
  const DeviceView<float> input = block.view().subview(1, plan.input_size());
  const DeviceArray<Complex> output(device, plan.output_size());
  upload(device, wave.real_samples(), input);
  plan.run(input, output.view());
  std::vector<Complex> spectrum(output.size());
  download(device, output.view(), spectrum);
  return "real input at byte offset 4 is " + wave.verify(spectrum);
}

std::string run_where_possible(const Device& device) {
  return "a plan is " + fft::KnownWave().transform_on(device);
}

std::string run_awkward_size(const Device& device) {
  return "639x639, uploaded and downloaded, is " + fft::KnownWave(639).transform_on(device);
}

std::string run_out_of_place(const Device& device) {
  return "run(A, B) leaves A as it was, and B is " + fft::KnownWave().transform_on(device);
}

struct Lesson {
  const char* title;
  /// The diagnosis. Any Error of Spindrift's own that provoking gives goes before it.
  const char* cause;
  const char* fix;
  std::string (*do_right)(const Device&);
};

constexpr std::array<Lesson, all_pitfalls.size()> lessons{{
    {"The wrong context",
     "A plan needs a _v2 context, and the same one current whenever it is used.",
     "Spindrift pushes a plan's own context for every call, and refuses an older one by name.",
     run_on_another_thread},
    {"Misaligned input", "cuFFT wants real input aligned as a complex number is, to 8 bytes.",
     "Give Spindrift any view: it moves a misaligned one through memory of its own.",
     run_at_odd_offset},
    {"A missing driver",
     "cuFFT never names a missing driver, and a failed plan goes on to give only INVALID_PLAN.",
     "Spindrift throws the first cause, so no invalid plan can exist.", run_where_possible},
    {"A swapped copy",
     "The copy failed, not the size: host and device addresses had changed places.",
     "Use upload() and download(). A span is no DeviceView, so the swap does not compile.",
     run_awkward_size},
    {"The in-place slip", "The transform ran in place, and the other buffer was read.",
     "Call run(A, B), which refuses an overlap; only run_in_place(A) writes to its input.",
     run_out_of_place},
}};

const Lesson& lesson_of(Pitfall pitfall) { return lessons.at(static_cast<std::size_t>(pitfall)); }

RawStep slip_on_cpu(const CpuOptions& options) {
  const fft::KnownWave wave(64);
  const ComplexPlan<float> plan(Device({.backend = Backend::cpu, .cpu = options}),
                                Direction::forward, wave.plan_options());
  std::vector<Complex> a = wave.samples();
  const std::vector<Complex> b(a.size());
  plan.run_in_place(a);
  return {.action = "On the CPU, transform A in place and read B",
          .call = "",
          .meaning = fmt::format("No error; {}, and A is the spectrum, {}", fft::count_zeros(b),
                                 wave.verify(a))};
}

void make_mistake(const DeviceOptions& options, Demonstration& shown) {
  try {
    if (shown.pitfall == Pitfall::in_place) {
      shown.steps.push_back(slip_on_cpu(options.cpu));
    }
    if (options.backend == Backend::cpu) {
      shown.obstacle = "The CPU back end was asked for.";
    } else {
      std::async(std::launch::async, [&] { fft::make_cuda_mistake(options.cuda, shown); }).get();
    }
  } catch (const Error& error) {
    shown.obstacle = error.what();
  }
}

}  // namespace

std::string_view to_string(Pitfall pitfall) { return lesson_of(pitfall).title; }

std::string RawStep::result() const {
  return code ? fmt::format("{} gave {}: {}", call, *code, meaning) : meaning;
}

Demonstration provoke(Pitfall pitfall, const DeviceOptions& options) {
  DeviceOptions apart = options;
  apart.cuda.private_context = true;
  apart.cuda.context = nullptr;
  apart.cuda.stream = nullptr;

  const Lesson& lesson = lesson_of(pitfall);
  Demonstration shown{.pitfall = pitfall, .cause = lesson.cause, .fix = lesson.fix};
  make_mistake(apart, shown);
  try {
    const Device device(apart);
    shown.outcome =
        fmt::format("On the {}, {}.", device.info().backend == Backend::cuda ? "GPU" : "CPU",
                    lesson.do_right(device));
    shown.works = true;
  } catch (const Error& error) {
    shown.outcome = error.what();
  }
  return shown;
}

}  // namespace spindrift
