#include "engine/gl/outlet.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace spindrift::gl {

namespace {

std::vector<fft::GlObject> list_of(const Objects& objects) {
  const Layout& layout = objects.layout();
  std::vector<fft::GlObject> list;
  list.reserve(layout.planes);
  for (int plane = 0; plane < layout.planes; ++plane) {
    list.push_back({objects.name(plane), layout.texture ? layout.levels() : 0, true});
  }
  return list;
}

}  // namespace

Outlet::Outlet(const Engine& engine, const Layout& layout, Sharing sharing, LastPass last_pass,
               const fft::ForEach<Halve>& halve)
    : engine_(engine),
      last_pass_(std::move(last_pass)),
      halve_(halve),
      objects_(engine.gl_api(), layout),
      route_(choose_route(engine, list_of(objects_), sharing)) {
  const Device& device = engine.device();
  device.timings().declare("mips");
  if (!route_.share) {
    staging_ = device.executor()->make_staging(layout.bytes());
    device.timings().declare("upload");
  }
}

fft::Sink Outlet::sink(int plane, int level) const {
  const Layout& layout = objects_.layout();
  fft::Sink result{nullptr, 0, layout.size >> level, layout.size >> level, layout.half};
  if (level >= layout.levels()) {
    return result;
  }
  if (!route_.share) {
    result.memory = staging_->address() + layout.offset(plane, level);
  } else if (layout.texture) {
    result.surface = route_.share->surface(plane, level);
  } else {
    result.memory = route_.share->memory(plane);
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
  if (route_.share) {
    route_.share->while_mapped([this] { fill(); });
    return;
  }
  const std::byte* texels = staging_->receive();
  const fft::StageScope stage(*engine_.device().executor(), "upload", fft::Clock::host);
  objects_.upload(texels);
}

}  // namespace spindrift::gl
