#include "engine/filter/pipeline.hpp"

#include <algorithm>

#include "engine/filter/sources.hpp"
#include "spindrift/error.hpp"

namespace spindrift::filter {
namespace {

/// Leaves out the steps of a conversion that would only undo each other, and lose bits doing so.
Convert directly(Convert job) {
  const PixelCode from = job.source.code;
  const PixelCode to = job.target.code;
  const bool same_alpha =
      (from.alpha() == PixelCode::straight) == (to.alpha() == PixelCode::straight);
  const bool opaque = from.alpha() == PixelCode::none || from.alpha() == PixelCode::ignored;
  const bool same_curve = from.srgb() == to.srgb() && (same_alpha || opaque);
  for (PixelCode* code : {&job.source.code, &job.target.code}) {
    const bool straight = code->alpha() == PixelCode::straight;
    *code = PixelCode::of(code->number(), code->channels(), code->srgb() && !same_curve,
                          straight && same_alpha ? PixelCode::premultiplied : code->alpha(),
                          code->surface());
  }
  return job;
}

/// Even a small picture can run out of memory, if the operations reach far.
Error with_padded_size(const Error& error, const std::vector<Blueprint>& blueprints) {
  const Blueprint largest = std::ranges::max(blueprints, {}, [](const Blueprint& blueprint) {
    return std::int64_t{blueprint.x.length} * blueprint.y.length;
  });
  return {error.kind(),
          fmt::format("{} The picture is padded to {} x {}.", error.cause(), largest.x.length,
                      largest.y.length),
          "Use a smaller picture, operations that reach less far, or the wrap boundary.",
          error.call(), error.code()};
}

}  // namespace

std::vector<Blueprint> blueprints_for(const Canvas& canvas, const FilterSettings& settings) {
  std::vector<Blueprint> blueprints;
  for (const std::span<const Operation> operations : split_into_stages(settings)) {
    blueprints.push_back(draw_up(canvas, operations, settings.boundary));
  }
  return blueprints;
}

Pipeline::Pipeline(const Canvas& canvas, Codes codes, const FilterSettings& settings)
    : settings_(settings), blueprints_(blueprints_for(canvas, settings)) {
  if (blueprints_.empty()) {
    convert_.emplace(canvas.device, sources::convert);
  }
  if (blueprints_.size() > 1) {
    between_ = FloatPicture(canvas);
  }
  const PixelCode own = FloatPicture::code_for(canvas);
  try {
    for (const Blueprint& blueprint : blueprints_) {
      stages_.push_back(make_stage(canvas, blueprint,
                                   {&blueprint == &blueprints_.front() ? codes.input : own,
                                    &blueprint == &blueprints_.back() ? codes.output : own}));
    }
    tune_stages(settings);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::out_of_memory) {
      throw;
    }
    throw with_padded_size(error, blueprints_);
  }
}

void Pipeline::tune_stages(const FilterSettings& settings) {
  auto stage = stages_.begin();
  for (const std::span<const Operation> operations : split_into_stages(settings)) {
    (*stage++)->tune(operations, settings.boundary);
  }
}

void Pipeline::retune(const FilterSettings& settings) {
  try {
    tune_stages(settings);
    settings_ = settings;
  } catch (...) {
    tune_stages(settings_);
    throw;
  }
}

void Pipeline::run(const Pixels& source, const Pixels& target, unsigned* replaced) {
  if (convert_) {
    convert_->run(directly({source, target, replaced}), {source.width, source.height, 1});
  }
  for (const std::unique_ptr<Stage>& stage : stages_) {
    const bool first = stage == stages_.front();
    stage->run(first ? source : between_.pixels(),
               stage == stages_.back() ? target : between_.pixels(), first ? replaced : nullptr);
  }
}

}  // namespace spindrift::filter
