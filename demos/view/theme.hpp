#pragma once

namespace spindrift::demo {

/// Gives Dear ImGui the overlay's font, colours and sizes, between frames. `scale` is the pixels
/// to one of an ordinary screen, and `density` the pixels to a screen unit.
void apply_theme(float scale, float density);

/// A length that suits an ordinary screen, in whole units of this one.
float scaled(float length);

}  // namespace spindrift::demo
