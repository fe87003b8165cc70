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
    list.push_back({objects.name(plane), layout.texture ? layout.levels() : 0,
                    !layout.has_pairs(plane) && layout.lent.at(plane) == 0});
  }
  return list;
}

}  // namespace

Outlet::Outlet(const Engine& engine, const Layout& layout, Sharing sharing, LastPass last_pass,
               const fft::ForEach<Halve>& halve, StageNames stages)
    : engine_(engine),
      last_pass_(std::move(last_pass)),
      halve_(halve),
      stages_(stages),
      objects_(engine.gl_api(), layout),
      route_(choose_route(engine, list_of(objects_), sharing)),
      unpublished_planes_(layout.planes) {
  const Device& device = engine.device();
  device.timings().declare(stages_.mips);
  if (!route_.share) {
    staging_ = device.executor()->make_staging(layout.bytes(), stages_.download);
    device.timings().declare(stages_.upload);
  }
}

fft::Sink Outlet::sink(int plane, int level) const {
  const Layout& layout = objects_.layout();
  fft::Sink result{
      nullptr, 0, layout.size >> level, layout.size >> level, layout.half, layout.has_pairs(plane)};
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

void Outlet::fill(int planes) const {
  const Layout& layout = objects_.layout();
  std::array<fft::Sink, most_planes> sinks{};
  for (int plane = 0; plane < planes; ++plane) {
    sinks.at(plane) = sink(plane, 0);
  }
  last_pass_(std::span(sinks).first(planes));
  if (layout.levels() == 1) {
    return;
  }

  const fft::StageScope stage(*engine_.device().executor(), stages_.mips);
  for (int level = 0; level + 1 < layout.levels(); level += 2) {
    Halve body{.planes = {}, .layers = layout.layers};
    for (int plane = 0; plane < planes; ++plane) {
      body.planes[plane] = {sink(plane, level), sink(plane, level + 1), sink(plane, level + 2)};
    }
    const int side = std::max(body.planes[0].quarter.width, 1);
    halve_.run(body, {side, side, planes * layout.layers});
  }
}

void Outlet::prepare(int planes) {
  unpublished_planes_ = std::max(unpublished_planes_, planes);
  if (staging_) {
    fill(unpublished_planes_);
    staging_->send(objects_.layout().offset(unpublished_planes_, 0));
  }
}

void Outlet::publish() {
  engine_.require_context();
  objects_.require_lent();
  if (route_.share) {
    route_.share->while_mapped([this] { fill(unpublished_planes_); });
  } else {
    const std::byte* texels = staging_->receive();
    const fft::StageScope stage(*engine_.device().executor(), stages_.upload, fft::Clock::host);
    objects_.upload(texels, unpublished_planes_);
  }
  unpublished_planes_ = objects_.layout().steady_planes();
}

}  // namespace spindrift::gl
