#pragma once

#include <string_view>

#include "spindrift/look.hpp"
#include "spindrift/renderer.hpp"

// The keys and widgets that edit the light and the quality. Every edit leaves them valid.
namespace spindrift::demo {

void apply_look_keys(std::string_view typed, Look& look, RenderQuality& quality);
void look_widgets(Look& look, RenderQuality& quality);

}  // namespace spindrift::demo
