#include "spindrift/plan.hpp"

#include "engine/c/handles.hpp"

using namespace spindrift;
using namespace spindrift::c;
using detail::PlanKind;

namespace {

struct SizedPlan {
  detail::ErasedPlan plan;
  std::size_t input_bytes;
  std::size_t output_bytes;
};

constexpr SpindriftPlanOptions default_options() {
  SpindriftPlanOptions options{};
  options.number = SPINDRIFT_FLOAT32;
  options.batch = 1;
  return options;
}

SizedPlan make_plan(const Device& device, const SpindriftPlanOptions& given) {
  require_choice("transform", given.transform, SPINDRIFT_FFT, SPINDRIFT_IRFFT);
  require_choice("number", given.number, SPINDRIFT_FLOAT32, SPINDRIFT_FLOAT64);
  const bool real_input = given.transform == SPINDRIFT_RFFT;
  const bool real_output = given.transform == SPINDRIFT_IRFFT;
  const bool inverse = real_output || given.transform == SPINDRIFT_IFFT;
  const PlanKind real_kind = real_input ? PlanKind::real_to_complex : PlanKind::complex_to_real;
  const std::size_t scalar = given.number == SPINDRIFT_FLOAT32 ? sizeof(float) : sizeof(double);
  const auto shape = without_last_zeros(given.shape);
  detail::ErasedPlan plan(device,
                          {.shape = {shape.begin(), shape.end()},
                           .batch = given.batch,
                           .scaling = choice("scaling", given.scaling, Scaling::forward),
                           .input = {given.input_row_stride, given.input_batch_stride},
                           .output = {given.output_row_stride, given.output_batch_stride}},
                          real_input || real_output ? real_kind : PlanKind::complex,
                          inverse ? Direction::inverse : Direction::forward, scalar);
  const std::size_t input_bytes = plan.input_size() * scalar * (real_input ? 1 : 2);
  const std::size_t output_bytes = plan.output_size() * scalar * (real_output ? 1 : 2);
  return {std::move(plan), input_bytes, output_bytes};
}

detail::Bytes range_of(std::string_view name, int32_t memory, const void* address, uint64_t bytes) {
  require_pointer(name, address != nullptr);
  return {const_cast<void*>(address), bytes, place_of(memory)};
}

}  // namespace

SPINDRIFT_HANDLE(SpindriftPlan, SizedPlan);

void spindrift_plan_options_init(SpindriftPlanOptions* options, uint32_t size) {
  write_struct(default_options(), options, size);
}

SpindriftStatus spindrift_plan_create(const SpindriftDevice* device,
                                      const SpindriftPlanOptions* options, SpindriftPlan** plan,
                                      SpindriftError* error) {
  Call call(error);
  return call.create("plan", plan, [&] {
    const Device& opened = call.open("device", device).device;
    return make_plan(opened,
                     read_struct("options", &required("options", options), default_options()));
  });
}

void spindrift_plan_destroy(SpindriftPlan* plan) { destroy(plan); }

SpindriftStatus spindrift_plan_bytes(const SpindriftPlan* plan, uint64_t* input_bytes,
                                     uint64_t* output_bytes, SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    const SizedPlan& opened = call.open("plan", plan);
    required("input_bytes", input_bytes) = opened.input_bytes;
    required("output_bytes", output_bytes) = opened.output_bytes;
  });
}

SpindriftStatus spindrift_plan_run(const SpindriftPlan* plan, int32_t memory, const void* input,
                                   uint64_t input_bytes, void* output, uint64_t output_bytes,
                                   SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    call.open("plan", plan)
        .plan.run(range_of("input", memory, input, input_bytes),
                  range_of("output", memory, output, output_bytes));
  });
}

SpindriftStatus spindrift_plan_run_in_place(const SpindriftPlan* plan, int32_t memory, void* data,
                                            uint64_t bytes, SpindriftError* error) {
  Call call(error);
  return call.run(
      [&] { call.open("plan", plan).plan.run_in_place(range_of("data", memory, data, bytes)); });
}
