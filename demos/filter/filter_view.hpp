#pragma once

#include <filesystem>
#include <memory>

#include "demos/view/view.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::demo {

/// What the view filters.
struct Source {
  std::filesystem::path name;
  std::shared_ptr<const io::Image> picture;  ///< Null for the ocean.
};

/// Takes a file's name or a sample's. It needs no OpenGL.
Source open_source(const std::filesystem::path& name, bool raw);

std::unique_ptr<View> make_filter_view(const EngineOptions& engine, Source source,
                                       const FilterSettings& settings, bool raw);

}  // namespace spindrift::demo
