#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "demos/learn/trace/block_trace.hpp"
#include "demos/learn/trace/line_trace.hpp"

// Runs the lessons' kernels on a CUDA device. All of this compiles and waits.

namespace spindrift::learn {

fft::SourceFiles kernel_files();  // Embedded by the build.

/// The type of a pass's hooks, inside `wrapper`, such as "Inverse", if one is given.
std::string hooks_type(const PassChoice& pass, std::string_view wrapper = "");
fft::KernelSource pass_source(std::string_view type);
/// Unless the wrapper adds to them, its hooks are Arrays.
std::unique_ptr<fft::Kernel> make_pass(const Device& gpu, const PassChoice& pass,
                                       std::string_view wrapper = "");

/// Microseconds for one `work`: the least of several tries, since drawing shares the GPU.
double best_time(const Device& device, const std::function<void()>& work);

/// What a block holds after each stage, as [stage][line][index]. `rows` are its lines, one after
/// another, and go to every channel.
std::vector<Sighting> watch_block(const Device& gpu, const PassChoice& pass, const Values& rows);

/// Microseconds for a million points that stay in the GPU's cache.
double time_pass(const Device& gpu, const PassChoice& pass);

}  // namespace spindrift::learn
