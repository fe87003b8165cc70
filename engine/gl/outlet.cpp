#include "engine/gl/outlet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "spindrift/error.hpp"

namespace spindrift::gl {

Outlet::Outlet(const Engine& engine, const Layout& layout, bool try_mapping, LastPass last_pass,
               const fft::ForEach<Halve>& halve)
    : engine_(engine),
      last_pass_(std::move(last_pass)),
      halve_(halve),
      objects_(engine.gl_api(), layout),
      reason_(engine.device().info().reason) {
  const Device& device = engine.device();
  device.timings().declare("mips");
  if (try_mapping) {
    try_to_share();
  } else if (reason_.empty()) {
    reason_ = "Copying was asked for.";
  }
  if (!share_) {
    staging_ = device.executor()->make_staging(layout.bytes());
    device.timings().declare("upload");
  }
}

void Outlet::try_to_share() {
  const Layout& layout = objects_.layout();
  std::vector<fft::GlObject> list;
  list.reserve(layout.planes);
  for (int plane = 0; plane < layout.planes; ++plane) {
    list.push_back({objects_.name(plane), layout.texture ? layout.levels() : 0});
  }
  try {
    if (auto share = engine_.device().executor()->share(list)) {
      share->while_mapped([] {});  // Some drivers register what they cannot map.
      share_ = std::move(share);
    }
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::out_of_memory || error.kind() == ErrorKind::device_lost) {
      throw;
    }
    reason_ = fmt::format("Results are copied to {}. {}", engine_.gl_info().renderer, error.what());
  }
}

fft::Sink Outlet::sink(int plane, int level) const {
  const Layout& layout = objects_.layout();
  fft::Sink result{nullptr, 0, layout.size >> level, layout.size >> level, layout.half};
  if (level >= layout.levels()) {
    return result;
  }
  if (!share_) {
    result.memory = staging_->address() + layout.offset(plane, level);
  } else if (layout.texture) {
    result.surface = share_->surface(plane, level);
  } else {
    result.memory = share_->memory(plane);
  }
  return result;
}

void Outlet::fill() const {
  const Layout& layout = objects_.layout();
  std::array<fft::Sink, most_planes> sinks{};
  for (int plane = 0; plane < layout.planes; ++plane) {
    sinks.at(plane) = sink(plane, 0);
  }
  last_pass_(std::span(sinks).first(layout.planes));
  if (layout.levels() == 1) {
    return;
  }

  const fft::StageScope stage(*engine_.device().executor(), "mips");
  for (int level = 0; level + 1 < layout.levels(); level += 2) {
    Halve body{.planes = {}, .layers = layout.layers};
    for (int plane = 0; plane < layout.planes; ++plane) {
      body.planes[plane] = {sink(plane, level), sink(plane, level + 1), sink(plane, level + 2)};
    }
    const int side = std::max(body.planes[0].quarter.width, 1);
    halve_.run(body, {side, side, layout.planes * layout.layers});
  }
}

void Outlet::prepare() {
  if (staging_) {
    fill();
    staging_->send();
  }
}

void Outlet::publish() {
  engine_.gl_api()->require_context();
  if (share_) {
    share_->while_mapped([this] { fill(); });
    return;
  }
  const std::byte* texels = staging_->receive();
  const fft::StageScope stage(*engine_.device().executor(), "upload", fft::Clock::host);
  objects_.upload(texels);
}

}  // namespace spindrift::gl
