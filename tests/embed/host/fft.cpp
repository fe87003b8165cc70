#include <spindrift/error.hpp>
#include <spindrift/plan.hpp>

int main() {
  using namespace spindrift;
  std::vector<std::complex<float>> values{3, 1};
  try {
    const ComplexPlan<float> plan(Device(), Direction::forward, {.shape = {2}});
    plan.run_in_place(values);
    plan.run_in_place(std::span(values).first(1));
  } catch (const Error& error) {
    const bool refused = error.kind() == ErrorKind::invalid_input;
    return refused && values[0] == 4.0F && values[1] == 2.0F ? 0 : 1;
  }
  return 1;
}
