#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "spindrift/io/image.hpp"

namespace spindrift::demo {

/// A picture that the program makes itself. Its name stands wherever a file's may.
struct Sample {
  const char* name;
  io::Image (*make)();  ///< Null for the ocean, which only the view can draw.
  std::vector<Operation> suggested;
};

inline constexpr std::string_view sample_prefix = "sample:";

std::span<const Sample> samples();
/// Null for a file's name. Throws for a name that has the prefix and is no sample's.
const Sample* find_sample(const std::filesystem::path& name);
/// Reads a file, or makes a still sample.
io::Image open_picture(const std::filesystem::path& name, bool raw);

}  // namespace spindrift::demo
