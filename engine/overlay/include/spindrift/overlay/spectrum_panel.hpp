#pragma once

#include <optional>
#include <vector>

#include "spindrift/spectrum.hpp"

namespace spindrift::overlay {

/// Significant wave heights in metres. One that is unset shows as not known yet.
struct WaveHeights {
  std::optional<double> resolved{};  ///< Sea::resolved_height().
  std::optional<double> measured{};  ///< Of the surface itself.
};

/// A sea's heights and peak, and its spectrum as a curve and as a polar picture, on which the
/// cascades' bands are marked. It samples the spectrum again only when the settings change.
class SpectrumPanel {
 public:
  /// Into the current Dear ImGui window.
  void draw(const SeaSettings& settings, const WaveHeights& heights);

 private:
  struct Samples {
    explicit Samples(const SeaSettings& sea);

    SeaSettings settings;
    SeaSpectrum spectrum;
    double height;
    double peak_period;
    double peak_direction;
    std::vector<Range> bands;  ///< In hertz, for each cascade.
    Range axis{};              ///< In hertz. Both pictures have it, on a logarithmic scale.
    std::vector<double> curve;
    std::vector<double> polar;  ///< [frequency][direction]
  };

  static void draw_figures(const Samples& samples, const WaveHeights& heights);
  void draw_curve(const Samples& samples) const;
  void draw_polar(const Samples& samples) const;
  static void draw_legend(const Samples& samples);

  std::optional<Samples> samples_;
  bool faint_ = false;
};

}  // namespace spindrift::overlay
