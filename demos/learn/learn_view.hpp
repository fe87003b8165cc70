#pragma once

#include <memory>

#include "demos/view/view.hpp"

namespace spindrift::learn {

struct Start {
  int lesson = 0;
  int stage = 0;
  bool picture_only = false;
  bool scripted = false;  ///< Frames count only once the measurements are there.
};

std::unique_ptr<demo::View> make_learn_view(const EngineOptions& options, const Start& start);

}  // namespace spindrift::learn
