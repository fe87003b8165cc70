#include "demos/filter/pane_painter.hpp"

#include <imgui.h>
#include <glm/common.hpp>

#include <cmath>

namespace spindrift::demo {

void PanePainter::draw(const Panes& panes, const LiveFilter& live, const PaintedMask& mask,
                       const Tone& tone, glm::ivec2 size) const {
  const PixelFormat& format = live.format();
  const bool has_alpha = format.alpha == Alpha::straight || format.alpha == Alpha::premultiplied;
  picture_.set("colours", format.colours());
  picture_.set("alpha_channel", has_alpha ? format.channels - 1 : -1);
  picture_.set("straight", format.alpha == Alpha::straight ? 1 : 0);
  picture_.set("encoded", tone.encoded ? 1 : 0);
  picture_.set("gain", static_cast<float>(std::exp2(tone.exposure)));
  spectrum_.set("zero_frequency", glm::vec2(panes.zero_frequency()));
  glBindTextureUnit(1, mask.texture());
  glBindVertexArray(no_vertices_.name());
  glDisable(GL_DEPTH_TEST);

  // A dense screen has several pixels to a unit.
  const float density = static_cast<float>(size.x) / std::max(ImGui::GetIO().DisplaySize.x, 1.0F);
  const auto fill = [&](const Pane& pane, float left, float right, GLuint texture) {
    const glm::vec2 first(left, pane.place.corner.y);
    const glm::vec2 last(right, first.y + pane.place.size.y);
    const glm::ivec2 from(glm::round(density * first));
    const glm::ivec2 to(glm::round(density * last));
    glViewport(from.x, size.y - to.y, to.x - from.x, to.y - from.y);
    const glm::vec2 corner = panes.point_at(pane, first);
    const glm::vec2 span = glm::vec2(panes.point_at(pane, last)) - corner;
    const Shader& shader = pane.content == Content::spectrum ? spectrum_ : picture_;
    shader.set("corner", corner);
    shader.set("span", span);
    shader.set("pixel", span / glm::vec2(glm::max(to - from, 1)));
    shader.use();
    glBindTextureUnit(0, texture);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  };
  for (const Pane& pane : panes.all()) {
    const float left = pane.place.corner.x;
    const float right = left + pane.place.size.x;
    if (pane.content == Content::wipe) {
      fill(pane, left, panes.wipe_x(), live.input());
      fill(pane, panes.wipe_x(), right, live.result());
    } else {
      const GLuint textures[] = {live.input(), live.spectrum(), live.result()};
      fill(pane, left, right, textures[static_cast<int>(pane.content)]);
    }
  }
}

}  // namespace spindrift::demo
