#include "spindrift/overlay/spectrum_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "palette.hpp"
#include "spindrift/overlay/text.hpp"

namespace spindrift::overlay {
namespace {

constexpr int curve_points = 300;
constexpr int rings = 56;
constexpr int spokes = 72;
constexpr double faint_decades = 8;
constexpr double turn = 2 * std::numbers::pi;

double hertz_at(Range axis, double share) {
  return axis.low * std::pow(axis.high / axis.low, share);
}

float share_of(Range axis, double hertz) {
  return static_cast<float>(std::log(std::clamp(hertz, axis.low, axis.high) / axis.low) /
                            std::log(axis.high / axis.low));
}

/// 1 at `most`, and 0 from `decades` below it.
double level_of(double value, double most, double decades) {
  return value > 0 ? std::max(1 + (std::log10(value / most) / decades), 0.0) : 0;
}

ImU32 cascade_colour(std::size_t cascade, float alpha = 1) {
  return ImColor::HSV(std::fmod(0.09F + (0.382F * static_cast<float>(cascade)), 1.0F), 0.5F, 1,
                      alpha);
}

std::string metres(std::optional<double> height) {
  return height ? fmt::format("{:.2f} m", *height) : "...";
}

void figure(const char* name, const std::string& value, const char* explanation) {
  ImGui::TableNextColumn();
  ImGui::BeginGroup();
  ImGui::TextDisabled("%s", name);
  ImGui::TextUnformatted(value.c_str());
  ImGui::EndGroup();
  help(explanation);
}

/// Three digits at most, and no exponent.
std::string brief(double value) {
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

}  // namespace

SpectrumPanel::Samples::Samples(const SeaSettings& sea)
    : settings(sea),
      spectrum(sea),
      height(spectrum.height()),
      peak_period(spectrum.peak_period()),
      peak_direction(spectrum.peak_direction()) {
  const double peak = 1 / std::max(peak_period, 4.0);
  axis = {std::min(peak / 2, 0.05), 1};
  for (int cascade = 0; cascade < cascade_count(sea); ++cascade) {
    const Range band = spectrum.band(cascade);
    bands.push_back({spectrum.hertz(band.low), spectrum.hertz(band.high)});
    axis.high = std::max(axis.high, 1.1 * bands.back().high);
  }
  for (int i = 0; i <= curve_points; ++i) {
    curve.push_back(spectrum.density(hertz_at(axis, static_cast<double>(i) / curve_points)));
  }
  for (int ring = 0; ring <= rings; ++ring) {
    const double hertz = hertz_at(axis, static_cast<double>(ring) / rings);
    for (int spoke = 0; spoke < spokes; ++spoke) {
      polar.push_back(hertz * spectrum.density(hertz, 360.0 * spoke / spokes));
    }
  }
}

void SpectrumPanel::draw(const SeaSettings& settings, const WaveHeights& heights) {
  if (!samples_ || samples_->settings != settings) {
    samples_.emplace(settings);
  }
  draw_figures(*samples_, heights);
  draw_curve(*samples_);
  ImGui::Checkbox("Show faint waves", &faint_);
  help(
      "Makes the curve logarithmic, and both pictures reach down to the ripples, whose density is "
      "millions of times less than the peak's.");
  draw_polar(*samples_);
  draw_legend(*samples_);
}

void SpectrumPanel::draw_figures(const Samples& samples, const WaveHeights& heights) {
  if (!ImGui::BeginTable("figures", 4, ImGuiTableFlags_SizingStretchProp)) {
    return;
  }
  figure("Hs asked", metres(samples.height),
         "The significant wave height of the whole spectrum, or of a buoy's measured bands.");
  figure("resolved", metres(heights.resolved), "That of the waves which the cascades' grids hold.");
  figure("measured", metres(heights.measured),
         "Four standard deviations of the surface itself, at scattered places.");
  figure("Peak period",
         samples.peak_period > 0
             ? fmt::format("{:.1f} s, towards {:.0f}°", samples.peak_period, samples.peak_direction)
             : "none",
         "Where the spectrum is highest, and where those waves go.");
  ImGui::EndTable();
}

void SpectrumPanel::draw_curve(const Samples& samples) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, ems(7.5F));
  const float bottom = corner.y + size.y;
  const auto x_of = [&](double hertz) {
    return corner.x + (size.x * share_of(samples.axis, hertz));
  };

  list.AddRectFilled(corner, {corner.x + size.x, bottom}, colour_at(rising_palette, 0));
  for (std::size_t i = 0; i < samples.bands.size(); ++i) {
    const float left = x_of(samples.bands[i].low);
    const float right = x_of(samples.bands[i].high);
    list.AddRectFilled({left, corner.y}, {right, bottom}, cascade_colour(i, 0.12F));
    list.AddRectFilled({left, bottom}, {right, bottom + ems(0.2F)}, cascade_colour(i));
  }
  for (const double tick : {0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0}) {
    if (x_of(tick) > corner.x + ems(1) && x_of(tick) < corner.x + size.x - ems(2)) {
      list.AddLine({x_of(tick), corner.y}, {x_of(tick), bottom}, IM_COL32(255, 255, 255, 36));
      text_at({x_of(tick), bottom + ems(0.3F)}, {0.5F, 0}, brief(tick));
    }
  }
  text_at({corner.x + size.x, bottom + ems(0.3F)}, {1, 0}, "Hz");

  const double most = std::max(std::ranges::max(samples.curve), 1e-30);
  std::vector<ImVec2> line;
  for (const double density : samples.curve) {
    const double level = faint_ ? level_of(density, most, faint_decades) : density / most;
    line.emplace_back(corner.x + (size.x * static_cast<float>(line.size()) / curve_points),
                      bottom - (0.94F * size.y * static_cast<float>(level)));
  }
  list.AddPolyline(line.data(), static_cast<int>(line.size()), ImGui::GetColorU32(ImGuiCol_Text), 0,
                   ems(0.1F));
  text_at({corner.x + size.x - ems(0.3F), corner.y + ems(0.2F)}, {1, 0},
          fmt::format("peak {:.3g} m²/Hz", std::ranges::max(samples.curve)));

  ImGui::Dummy({size.x, size.y + ems(1.3F)});
  if (ImGui::IsItemHovered()) {
    const double hertz = hertz_at(samples.axis, (ImGui::GetMousePos().x - corner.x) / size.x);
    help(fmt::format("{:.3g} m²/Hz at {:.3g} Hz, a period of {:.3g} s. Each colour is the band of "
                     "one cascade.",
                     samples.spectrum.density(hertz), hertz, 1 / hertz)
             .c_str());
  }
}

void SpectrumPanel::draw_polar(const Samples& samples) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float radius = ems(7.8F);
  const ImVec2 centre(corner.x + (width / 2), corner.y + ems(1.1F) + radius);
  const double most = std::ranges::max(samples.polar);
  const double decades = faint_ ? faint_decades : 3;

  list.PrimReserve(6 * rings * spokes, static_cast<int>(samples.polar.size()));
  const unsigned first = list._VtxCurrentIdx;
  for (int ring = 0; ring <= rings; ++ring) {
    const double reach = static_cast<double>(radius) * ring / rings;
    for (int spoke = 0; spoke < spokes; ++spoke) {
      const double angle = turn * spoke / spokes;
      const double level = level_of(samples.polar[(ring * spokes) + spoke], most, decades);
      list.PrimWriteVtx({centre.x + static_cast<float>(reach * std::cos(angle)),
                         centre.y + static_cast<float>(reach * std::sin(angle))},
                        ImGui::GetFontTexUvWhitePixel(), colour_at(rising_palette, level));
    }
  }
  for (int cell = 0; cell < rings * spokes; ++cell) {
    const int next = cell - (cell % spokes) + ((cell + 1) % spokes);
    for (const int vertex : {cell, next, next + spokes, cell, next + spokes, cell + spokes}) {
      list.PrimWriteIdx(static_cast<ImDrawIdx>(first + vertex));
    }
  }

  list.AddCircle(centre, radius, IM_COL32(255, 255, 255, 50), spokes, ems(0.1F));
  for (std::size_t i = 0; i < samples.bands.size(); ++i) {
    list.AddCircle(centre, radius * share_of(samples.axis, samples.bands[i].high),
                   cascade_colour(i, 0.85F), spokes, ems(0.08F));
  }
  text_at({centre.x + radius + ems(0.3F), centre.y}, {0, 0.5F}, "E +x");
  text_at({centre.x - radius - ems(0.3F), centre.y}, {1, 0.5F}, "W");
  text_at({centre.x, centre.y - radius}, {0.5F, 1}, "N");
  text_at({centre.x, centre.y + radius + ems(0.1F)}, {0.5F, 0}, "S +z");
  ImGui::Dummy({width, (2 * radius) + ems(2.2F)});
  help(
      "Where the waves go, seen from above. Frequency rises outwards as along the curve, and each "
      "ring is where a cascade's band ends.");
  colour_bar(rising_palette, fmt::format("-{:.0f} dB", 10 * decades), "the peak");
  help("The variance in an octave and a degree, on a logarithmic scale.");
}

void SpectrumPanel::draw_legend(const Samples& samples) {
  const std::vector<double> tiles = samples.spectrum.settings().tiles;
  for (int i = 0; i < std::ssize(samples.bands); ++i) {
    const Range band = samples.spectrum.band(i);
    const double tile = tiles[i];
    ImGui::BeginGroup();
    ImGui::TextColored(ImColor(cascade_colour(i)), "Tile of %s m", brief(tile).c_str());
    ImGui::SameLine(ems(7));
    note(band.high > band.low ? fmt::format("waves of {} to {} m", brief(turn / band.high),
                                            brief(turn / std::max(band.low, turn / tile)))
                              : "no waves");
    ImGui::EndGroup();
    help("A cascade, and the wavelengths that it holds.");
  }
}

}  // namespace spindrift::overlay
