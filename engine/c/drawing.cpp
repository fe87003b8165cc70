#include <algorithm>

#include "engine/c/handles.hpp"
#include "spindrift/renderer.hpp"
#include "spindrift/sea_sampler.hpp"

using namespace spindrift;
using namespace spindrift::c;

namespace {

struct Sampler {
  SeaSampler sampler;
  std::string glsl{SeaSampler::glsl()};  // A copy that ends in a zero.
};

constexpr SpindriftView default_view() {
  constexpr Camera camera;
  SpindriftView view{};
  std::ranges::copy(camera.position, view.position);
  std::ranges::copy(camera.view, view.view);
  view.encoding = SPINDRIFT_ENCODING_SRGB;
  return view;
}

Camera camera_of(const SpindriftView& given) {
  return {
      .position = std::to_array(given.position),
      .view = std::to_array(given.view),
      .projection = std::to_array(given.projection),
      .clip_depth = choice("depth_zero_to_one", given.depth_zero_to_one, ClipDepth::zero_to_one)};
}

RenderTarget target_of(const SpindriftView& given) {
  return {.framebuffer = given.framebuffer,
          .width = given.width,
          .height = given.height,
          .x = given.x,
          .y = given.y,
          .encoding = choice("encoding", given.encoding, Encoding::srgb),
          .keep_nearer = given.keep_nearer != 0};
}

const Wake* wake_of(Call& call, const SpindriftWake* wake) {
  return wake != nullptr ? &call.open("wake", wake) : nullptr;
}

}  // namespace

SPINDRIFT_HANDLE(SpindriftRenderer, Renderer);
SPINDRIFT_HANDLE(SpindriftSampler, Sampler);

void spindrift_view_init(SpindriftView* view, uint32_t size) {
  write_struct(default_view(), view, size);
}

SpindriftStatus spindrift_renderer_create(const SpindriftDevice* device, int32_t quality,
                                          SpindriftRenderer** renderer, SpindriftError* error) {
  Call call(error);
  return call.create("renderer", renderer, [&] {
    const Engine& engine = call.open("device", device).engine();
    require_choice("quality", quality, SPINDRIFT_QUALITY_AUTO, SPINDRIFT_QUALITY_HIGH);
    return Renderer(engine, quality == SPINDRIFT_QUALITY_AUTO
                                ? quality_for(engine)
                                : static_cast<RenderQuality>(quality));
  });
}

void spindrift_renderer_destroy(SpindriftRenderer* renderer) { destroy(renderer); }

SpindriftStatus spindrift_renderer_draw(SpindriftRenderer* renderer, const SpindriftOcean* ocean,
                                        const SpindriftWake* wake, const SpindriftView* view,
                                        const SpindriftLook* look, SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    Renderer& opened = call.open("renderer", renderer);
    const SpindriftView given = read_struct("view", &required("view", view), default_view());
    opened.draw(call.open("ocean", ocean), camera_of(given), target_of(given),
                {.look = look_of(look), .wake = wake_of(call, wake)});
  });
}

SpindriftStatus spindrift_sampler_create(const SpindriftDevice* device, SpindriftSampler** sampler,
                                         SpindriftError* error) {
  Call call(error);
  return call.create("sampler", sampler,
                     [&] { return Sampler{SeaSampler(call.open("device", device).engine())}; });
}

void spindrift_sampler_destroy(SpindriftSampler* sampler) { destroy(sampler); }

SpindriftStatus spindrift_sampler_glsl(const SpindriftSampler* sampler, const char** glsl,
                                       SpindriftError* error) {
  Call call(error);
  return call.run([&] { required("glsl", glsl) = call.open("sampler", sampler).glsl.c_str(); });
}

SpindriftStatus spindrift_sampler_bind(SpindriftSampler* sampler, uint32_t gl_program,
                                       const SpindriftOcean* ocean, const SpindriftWake* wake,
                                       double origin_x, double origin_z, uint32_t first_unit,
                                       SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    call.open("sampler", sampler)
        .sampler.bind(gl_program, call.open("ocean", ocean),
                      {.origin_x = origin_x,
                       .origin_z = origin_z,
                       .wake = wake_of(call, wake),
                       .first_unit = first_unit});
  });
}
