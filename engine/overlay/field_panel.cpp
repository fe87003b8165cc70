#include "spindrift/overlay/field_panel.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "field_painter.hpp"
#include "spindrift/overlay/text.hpp"
#include "spindrift/spectrum.hpp"

namespace spindrift::overlay {
namespace {

struct Choice {
  Field field;
  const char* name;
  bool in_metres;
  bool chopped;
  const char* help;
};

constexpr std::array<Choice, 10> choices{{
    {Field::height, "Height", true, false, "Above the mean level."},
    {Field::dx, "Dx", true, true, "How far the water is carried east."},
    {Field::dz, "Dz", true, true, "How far the water is carried south."},
    {Field::slope_x, "Slope x", false, false, "The rise in a metre eastwards."},
    {Field::slope_z, "Slope z", false, false, "The rise in a metre southwards."},
    {Field::dxx, "Dxx", false, true, "The stretch from west to east; negative at crests."},
    {Field::dzz, "Dzz", false, true, "The stretch from north to south; negative at crests."},
    {Field::dxz, "Dxz", false, true, "The shear."},
    {Field::jacobian, "Jacobian", false, true,
     "The area that a square metre is squeezed to. Foam starts where it is least."},
    {Field::foam, "Foam", false, false, "1 is a fresh whitecap, which fades in four seconds."},
}};

const Palette& palette_of(const Choice& choice) {
  return choice.field == Field::foam ? rising_palette : signed_palette;
}

double height_variance(const SeaSpectrum& spectrum, Range band) {
  constexpr int steps = 200;
  const double low = spectrum.hertz(band.low);
  const double width = (spectrum.hertz(band.high) - low) / steps;
  double variance = 0;
  for (int i = 0; i < steps; ++i) {
    variance += spectrum.density(low + ((i + 0.5) * width)) * width;
  }
  return variance;
}

/// To two digits.
double rounded(double value) {
  const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
  return std::round(value / unit) * unit;
}

/// As a row of buttons, `columns` of which fill the line.
void pick(const std::string& name, const char* explanation, int index, int columns, int& chosen) {
  const float gap = ems(0.2F);
  const auto count = static_cast<float>(columns);
  const float line = ImGui::GetWindowContentRegionMax().x - ImGui::GetWindowContentRegionMin().x;
  if (index % columns != 0) {
    ImGui::SameLine(0, gap);
  }
  ImGui::PushID(index);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  ImGui::PushStyleColor(
      ImGuiCol_Button,
      ImGui::GetStyleColorVec4(index == chosen ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  if (ImGui::Button(name.c_str(), {(line - (gap * (count - 1))) / count, 0})) {
    chosen = index;
  }
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  ImGui::PopID();
  help(explanation);
}

}  // namespace

FieldPanel::FieldPanel(GlLoader loader) : loader_(loader) {}
FieldPanel::~FieldPanel() = default;

Range FieldPanel::values(const SeaSettings& settings) {
  cascade_ = std::min(cascade_, cascade_count(settings) - 1);
  const Choice& choice = choices.at(choice_);
  if (choice.field == Field::foam) {
    return {0, 1};
  }
  if (!spread_ || spread_->settings != settings || spread_->cascade != cascade_) {
    const SeaSpectrum spectrum(settings);
    const Range band = spectrum.band(cascade_);
    spread_ = {settings, cascade_, std::sqrt(std::max(height_variance(spectrum, band), 0.0)),
               std::sqrt(spectrum.slope_variance(band))};
  }
  const double deviation =
      (choice.in_metres ? spread_->height : spread_->slope) * (choice.chopped ? settings.chop : 1);
  const double reach = rounded(std::max(3 * deviation, 1e-4));
  const double middle = choice.field == Field::jacobian ? 1 : 0;
  return {middle - reach, middle + reach};
}

void FieldPanel::draw(const SeaSettings& settings) {
  drawn_ = true;
  const int cascades = cascade_count(settings);
  const std::vector<double> tiles =
      settings.tiles.empty() ? SeaSpectrum(settings).settings().tiles : settings.tiles;
  note("Cascade, by its tile");
  for (int i = 0; i < cascades; ++i) {
    pick(fmt::format("{:g} m", tiles[i]), "Each cascade holds one band of waves.", i,
         std::min(cascades, 4), cascade_);
  }
  note("Field");
  for (int i = 0; i < std::ssize(choices); ++i) {
    pick(choices.at(i).name, choices.at(i).help, i, 5, choice_);
  }

  // Were it as wide as the window allows, a scroll bar could come and go for ever.
  const float side = ems(20);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max((ImGui::GetContentRegionAvail().x - side) / 2, 0.0F));
  if (painter_) {
    ImGui::Image(std::bit_cast<ImTextureID>(std::uintptr_t{painter_->picture()}), {side, side});
  } else {
    ImGui::Dummy({side, side});
  }
  help("One whole tile at rest, from above. East is to the right, and south is down.");
  const Choice& choice = choices.at(choice_);
  const char* unit = choice.in_metres ? " m" : "";
  const Range ends = values(settings);
  colour_bar(palette_of(choice), fmt::format("{:g}{}", ends.low, unit),
             fmt::format("{:g}{}", ends.high, unit));
  note(choice.help);
}

void FieldPanel::update(const Ocean& ocean, const OceanOutput& output) {
  if (!std::exchange(drawn_, false)) {
    return;
  }
  if (!painter_) {
    painter_ = std::make_unique<FieldPainter>(loader_);
  }
  const Choice& choice = choices.at(choice_);
  const Range ends = values(ocean.settings());
  painter_->paint(ocean, output, cascade_, choice.field, ends, palette_of(choice));
}

}  // namespace spindrift::overlay
