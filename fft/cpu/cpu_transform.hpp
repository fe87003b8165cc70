#pragma once

#include <memory>

#include "fft/cpu/step.hpp"

namespace spindrift::fft::cpu {

std::unique_ptr<Transform> make_transform(const Machine& machine, const Problem& problem);

}  // namespace spindrift::fft::cpu
