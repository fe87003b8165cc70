#pragma once

#include <memory>
#include <optional>

#include "spindrift/ocean.hpp"

namespace spindrift::overlay {

class FieldPainter;

/// A picture of any field of any cascade, straight from the ocean's OpenGL objects. It needs Dear
/// ImGui's OpenGL back end. Use it where the ocean's GL context is current.
class FieldPanel {
 public:
  explicit FieldPanel(GlLoader loader);
  ~FieldPanel();

  /// Into the current Dear ImGui window.
  void draw(const SeaSettings& settings);
  /// Call it after each Ocean::publish(), with the output that the ocean was made with. It paints
  /// only if draw() was called since the last time, which changes image unit 0 and texture units 0
  /// to 3. It needs OpenGL 4.5.
  void update(const Ocean& ocean, const OceanOutput& output);

 private:
  /// Standard deviations in one cascade.
  struct Spread {
    SeaSettings settings;
    int cascade;
    double height;
    double slope;
  };

  /// The values at the ends of the palette.
  [[nodiscard]] Range values(const SeaSettings& settings);

  GlLoader loader_;
  std::unique_ptr<FieldPainter> painter_;  // Made when it is first needed.
  std::optional<Spread> spread_;
  int cascade_ = 0;
  int choice_ = 0;
  bool drawn_ = false;
};

}  // namespace spindrift::overlay
