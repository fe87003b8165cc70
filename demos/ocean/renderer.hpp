#pragma once

// The renderer's header and the scene's both define limits::camera_height, so one gives way.
#define camera_height rendered_camera_height  // NOLINT(readability-identifier-naming)
#include "spindrift/renderer.hpp"
#undef camera_height
