#include "demos/platform/headless_context.hpp"
#include "demos/view/framebuffer.hpp"
#include "demos/view/surface.hpp"

namespace spindrift::demo {
namespace {

class Offscreen final : public Surface {
 public:
  explicit Offscreen(glm::ivec2 size) : target_(size) {}

  [[nodiscard]] GlLoader loader() const override { return HeadlessContext::loader(); }
  [[nodiscard]] glm::ivec2 size() const override { return target_.size(); }
  [[nodiscard]] unsigned framebuffer() const override { return target_.name(); }
  [[nodiscard]] GLFWwindow* window() const override { return nullptr; }

  Input poll() override { return {}; }
  /// With no swap to wait for, frames would pile up in the driver and their times mean nothing.
  void present(const std::string& /*title*/) override { glFinish(); }

 private:
  HeadlessContext context_;
  Framebuffer target_;
};

}  // namespace

std::unique_ptr<Surface> open_offscreen(glm::ivec2 size) {
  return std::make_unique<Offscreen>(size);
}

}  // namespace spindrift::demo
