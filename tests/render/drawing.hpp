#pragma once

#include "tests/render/studio.hpp"
#include "tests/support/in_opengl.hpp"

namespace spindrift::test {

inline constexpr std::array all_qualities{RenderQuality::low, RenderQuality::medium,
                                          RenderQuality::high};

/// No clouds and no glare: quick, and each pixel stands alone.
inline constexpr Look plain_look{.cloud_cover = 0, .bloom = 0};

class Drawing : public InOpenGl {
 protected:
  void TearDown() override {
    if (!IsSkipped()) {
      EXPECT_EQ(glGetError(), GL_NO_ERROR);
    }
  }

  static Ocean ocean_at(const Engine& engine, const SeaSettings& settings, double seconds = 3) {
    Ocean ocean(engine, settings);
    ocean.update(seconds);
    return ocean;
  }
};

}  // namespace spindrift::test
