#include "demos/ocean/scene_controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "demos/view/widgets.hpp"
#include "demos/view/worker.hpp"
#include "spindrift/io/spectrum_table.hpp"

namespace spindrift::demo {
namespace {

Range record_numbers(const io::Buoy& buoy) { return {1, static_cast<double>(buoy.times().size())}; }

/// The record's place among the buoy's, from 1.
int record_number(const io::Buoy& buoy, const io::LoadedScene& scene) {
  return static_cast<int>(buoy.find(scene.record.value_or(buoy.times().back()))) + 1;
}

void step_record(io::LoadedScene& scene, int steps) {
  if (scene.buoy) {
    const int number = record_number(*scene.buoy, scene) + steps;
    scene.choose_record(static_cast<std::size_t>(within(number, record_numbers(*scene.buoy))) - 1);
  }
}

void record_widgets(io::LoadedScene& scene, const io::Buoy& buoy) {
  const int shown = record_number(buoy, scene);
  int number = shown;
  heading("Buoy");
  overlay::note(scene.buoy_file.filename().string());
  slider({"Record", "The buoy's records that have densities, from the oldest."}, number,
         record_numbers(buoy), record_numbers(buoy),
         fmt::format("%d of {}", buoy.times().size()).c_str());
  ImGui::PushButtonRepeat(true);
  number -= button({"Earlier", "The record before this one."}) ? 1 : 0;
  ImGui::SameLine();
  number += button({"Later", "The record after this one."}) ? 1 : 0;
  ImGui::PopButtonRepeat();
  ImGui::SameLine();
  overlay::wrapped(to_string(buoy.times()[shown - 1]) + " UTC");
  overlay::note(fmt::format("The buoy measured Hs {:.2f} m", spectrum_height(scene.settings)));
  for (const std::string& gap : buoy.gaps(shown - 1)) {
    overlay::wrapped(gap, overlay::warning_colour);
  }
  if (number != shown) {
    step_record(scene, number - shown);
  }
}

std::string preset_beside(const std::string& name, int steps) {
  const std::span<const std::string_view> names = preset_names();
  const auto place = std::ranges::find(names, name) - names.begin();
  return std::string(names[(place + steps + std::ssize(names)) % std::ssize(names)]);
}

/// A scene file replaces all of `scene`, and a spectrum table or a buoy's file its waves.
io::LoadedScene open_file(const std::filesystem::path& file, io::LoadedScene scene) {
  if (file.extension() == ".toml") {
    return io::load_scene(file);
  }
  SeaSettings& sea = scene.settings;
  sea.amplitudes.reset();
  sea.measured.reset();
  sea.directional.reset();
  scene.amplitudes_file = scene.buoy_file = scene.spectrum_file = "";
  scene.resolution_given = true;
  if (file.extension() == ".csv") {
    sea.directional = std::make_shared<const DirectionalSpectrum>(io::read_spectrum_table(file));
    scene.spectrum_file = file;
    scene.buoy.reset();
    scene.record.reset();
  } else {
    scene.buoy_file = file;
    scene.choose_record(scene.buoy.emplace(file).times().size() - 1);
  }
  return scene;
}

}  // namespace

std::vector<Key> SceneControls::keys() {
  return {{"v  V", "next and previous preset"},
          {"r  R", "a buoy's earlier and later record"},
          {"Ctrl s", "save the scene"}};
}

SceneControls::SceneControls(const std::filesystem::path& file) {
  save_field_.propose(file.empty() ? "scene.toml" : file.string());
}

void SceneControls::handle(const Input& input, io::LoadedScene& scene) {
  for (const char key : input.typed) {
    if (key == 'v' || key == 'V') {
      wanted_preset_ = preset_beside(wanted_preset_.value_or(scene.preset), key == 'v' ? 1 : -1);
    } else if (key == 'r' || key == 'R') {
      step_record(scene, key == 'r' ? -1 : 1);
    } else if (key == save_key) {
      save_field_.request();
    }
  }
  if (input.dropped) {
    wanted_file_ = input.dropped;
  }
}

void SceneControls::source_widgets(io::LoadedScene& scene) {
  std::string_view preset = scene.preset;
  if (combo({"Preset", "Replaces the sea, the light and the camera."}, preset,
            {preset_names().begin(), preset_names().end()},
            [](std::string_view name) { return name; })) {
    wanted_preset_ = preset;
  }
  if (scene.buoy) {
    record_widgets(scene, *scene.buoy);
  } else if (scene.settings.directional) {
    heading("Directional spectrum");
    overlay::note(scene.spectrum_file.filename().string());
  }
}

void SceneControls::file_widgets() {
  if (path_field({"Open",
                  "Type the name of a scene (.toml), a spectrum table (.csv) or an NDBC density "
                  "file, then Enter."},
                 "type or drop a scene, spectrum or buoy file", typed_name_) &&
      !typed_name_.empty()) {
    wanted_file_ = typed_name_;
  }
  save_field_.widgets("Saves the sea, the light and the camera as a scene file.");
}

std::optional<io::LoadedScene> SceneControls::next_scene(const io::LoadedScene& scene) {
  if (wanted_file_ && !opening_.valid()) {
    opening_ = std::async(std::launch::async, open_file, *wanted_file_, scene);
    wanted_file_.reset();
  }
  if (has_finished(opening_)) {
    return opening_.get();
  }
  if (const std::optional<std::string> name = std::exchange(wanted_preset_, {})) {
    io::LoadedScene next{preset_scene(*name)};
    if (scene.resolution_given) {
      next.resolution_given = true;
      next.settings.resolution = scene.settings.resolution;
    }
    return next;
  }
  return std::nullopt;
}

void SceneControls::save(const SeaScene& scene) {
  if (const std::optional<std::string> name = save_field_.take_request()) {
    io::save_scene(*name, scene);
    save_field_.done(*name);
  }
}

}  // namespace spindrift::demo
