#pragma once

#include "fft/executor.hpp"

// Where NVRTC finds each of the engine's kernels. cpu_kernels.cpp lists them for the CPU.

namespace spindrift::kernels {

fft::SourceFiles files();  // Embedded by the build.

inline constexpr fft::KernelSource column_pass{"spindrift::ocean::ColumnPass",
                                               "engine/ocean/kernels/passes.hpp", files};
inline constexpr fft::KernelSource row_pass{"spindrift::ocean::RowPass",
                                            "engine/ocean/kernels/passes.hpp", files};
inline constexpr fft::KernelSource fill_wave_table{"spindrift::ocean::FillWaveTable",
                                                   "engine/ocean/kernels/wave_table.hpp", files};
inline constexpr fft::KernelSource list_amplitudes{"spindrift::ocean::ListAmplitudes",
                                                   "engine/ocean/kernels/wave_table.hpp", files};
inline constexpr fft::KernelSource sum_variance{"spindrift::ocean::SumVariance",
                                                "engine/ocean/kernels/wave_table.hpp", files};
inline constexpr fft::KernelSource halve{"spindrift::gl::Halve", "engine/gl/kernels/halve.hpp",
                                         files};

}  // namespace spindrift::kernels
