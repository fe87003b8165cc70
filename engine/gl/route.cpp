#include "engine/gl/route.hpp"

#include <fmt/format.h>

#include "engine/gl/api.hpp"
#include "fft/executor.hpp"
#include "spindrift/error.hpp"

namespace spindrift::gl {

void Unregister::operator()(fft::GlShare* share) const noexcept {
  gl->release(std::unique_ptr<fft::GlShare>(share));
}

Route choose_route(const Engine& engine, std::span<const fft::GlObject> objects, Sharing wanted) {
  const std::string& not_cuda = engine.device().info().reason;
  if (wanted == Sharing::copied) {
    return {nullptr, not_cuda.empty() ? "Copying was asked for." : not_cuda};
  }
  try {
    Route route{{engine.device().executor()->share(objects).release(), {engine.gl_api()}},
                not_cuda};
    if (route.share) {
      route.share->while_mapped([] {});  // Some drivers register what they cannot map.
    }
    return route;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::out_of_memory || error.kind() == ErrorKind::device_lost) {
      throw;
    }
    return {nullptr,
            fmt::format("Results are copied to {}. {}", engine.gl_info().renderer, error.what())};
  }
}

}  // namespace spindrift::gl
