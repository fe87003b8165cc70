#include "demos/filter/operation_kinds.hpp"

#include <algorithm>

namespace spindrift::demo {
namespace {

using Parameters = std::vector<Parameter>;

constexpr const char* pixels = "pixels";
constexpr const char* cycles = "cycles/pixel";

Parameter sigma(double& value) {
  return {"Sigma", "The blur's standard deviation.", pixels, &value, limits::sigma, {0.1, 50}};
}

Parameter cutoff(const char* name, const char* help, double& value) {
  return {name, help, cycles, &value, limits::cutoff, {0.002, 0.5}};
}

Parameters numbers(Gaussian& op) { return {sigma(op.sigma)}; }
Parameters numbers(Sharpen& op) {
  return {sigma(op.sigma),
          {"Amount",
           "How much of what the blur removes is added.",
           "times",
           &op.amount,
           limits::amount,
           {0, 5}}};
}
Parameters numbers(LensBlur& op) {
  return {{"Radius",
           "Of the disc that a point becomes.",
           pixels,
           &op.radius,
           limits::lens_radius,
           {0, 60}}};
}
Parameters numbers(MotionBlur& op) {
  return {{"Length",
           "Of the line that a point becomes.",
           pixels,
           &op.length,
           limits::motion_length,
           {0, 120}},
          {"Angle",
           "Of that line: 0 is level and 90 is up.",
           "degrees",
           &op.degrees,
           limits::degrees,
           {-90, 90}}};
}
Parameters numbers(Lowpass& op) {
  return {cutoff("Cutoff", "Finer detail than this is removed.", op.cutoff)};
}
Parameters numbers(Highpass& op) {
  return {cutoff("Cutoff", "Coarser detail than this is removed.", op.cutoff)};
}
Parameters numbers(Bandpass& op) {
  return {cutoff("Low", "The coarsest detail that stays.", op.low),
          cutoff("High", "The finest detail that stays.", op.high)};
}
Parameters numbers(Notch& op) {
  return {{"fx", "The stripes' frequency across.", cycles, &op.fx, limits::frequency,
           limits::frequency},
          {"fy", "The stripes' frequency downwards.", cycles, &op.fy, limits::frequency,
           limits::frequency},
          cutoff("Radius", "How far around that frequency is removed.", op.radius)};
}
Parameters numbers(Bloom& op) {
  return {{"Strength",
           "The share of the light that becomes glare.",
           "of the light",
           &op.strength,
           limits::strength,
           {0, 1}}};
}
template <class Other>
Parameters numbers(Other& /*op*/) {
  return {};
}

/// The one of the members that the operation has, or null.
template <class Value, class... Kinds>
Value* member(Operation& operation, Value Kinds::*... members) {
  Value* found = nullptr;
  ((found =
        std::holds_alternative<Kinds>(operation) ? &(std::get<Kinds>(operation).*members) : found),
   ...);
  return found;
}

}  // namespace

std::span<const OperationKind> operation_kinds() {
  static const OperationKind kinds[] = {
      {"--gaussian", "SIGMA", "Gaussian blur", "Blur; SIGMA is in pixels", Gaussian{}},
      {"--sharpen", "SIGMA,AMOUNT", "Sharpen", "x + AMOUNT (x - its Gaussian blur)", Sharpen{}},
      {"--lens-blur", "RADIUS", "Lens blur", "The mean over a disc, in pixels", LensBlur{}},
      {"--motion-blur", "LENGTH,DEG", "Motion blur",
       "The mean along a line, in pixels; 0 degrees is level and 90 is up", MotionBlur{}},
      {"--lowpass", "C", "Low-pass", "Butterworth; C is in cycles a pixel", Lowpass{}},
      {"--highpass", "C", "High-pass", "Likewise", Highpass{}},
      {"--bandpass", "LOW,HIGH", "Band-pass", "High-pass at LOW and low-pass at HIGH", Bandpass{}},
      {"--notch", "FX,FY,RADIUS", "Notch", "Remove stripes, in cycles a pixel; FY counts downwards",
       Notch{}},
      {"--mask", "FILE", "Mask", "A picture of the gain, with frequency 0 at its centre", Mask{}},
      {"--convolve", "FILE", "Convolve", "With this kernel as it is, not normalised", Convolve{}},
      {"--wiener", "FILE", "Wiener", "Undo a blur by this kernel", Wiener{}},
      {"--richardson-lucy", "FILE", "Richardson-Lucy", "The same in steps", RichardsonLucy{}},
      {"--bloom", "STRENGTH", "Bloom", "Glare around bright lights; try 0.1", Bloom{}}};
  return kinds;
}

const OperationKind& kind_of(const Operation& operation) {
  return *std::ranges::find(operation_kinds(), operation.index(),
                            [](const OperationKind& kind) { return kind.usual.index(); });
}

std::vector<Parameter> parameters_of(Operation& operation) {
  return std::visit([](auto& op) { return numbers(op); }, operation);
}

SharedTable* required_table_of(Operation& operation) {
  return member(operation, &Mask::gains, &Convolve::kernel, &Wiener::kernel,
                &RichardsonLucy::kernel);
}

SharedTable* bloom_kernel_of(Operation& operation) { return member(operation, &Bloom::kernel); }

int* order_of(Operation& operation) {
  return member(operation, &Lowpass::order, &Highpass::order, &Bandpass::order, &Notch::order);
}

int* iterations_of(Operation& operation) { return member(operation, &RichardsonLucy::iterations); }

double* balance_of(Operation& operation) { return member(operation, &Wiener::balance); }

}  // namespace spindrift::demo
