#pragma once

// What the examples in the docs take for granted.

#include <glad/gl.h>
#include <gtest/gtest.h>

#include <cassert>
#include <cmath>
#include <thread>

#include "demos/platform/headless_context.hpp"

/// An example that names this runs with an OpenGL context current.
inline const spindrift::GlLoader load_gl = spindrift::demo::HeadlessContext::loader();
