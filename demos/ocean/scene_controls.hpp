#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <string>

#include "demos/view/save_field.hpp"
#include "demos/view/view.hpp"
#include "spindrift/io/scene_file.hpp"

namespace spindrift::demo {

/// The keys and widgets for where a scene comes from and goes: presets, a buoy's records and files.
/// They edit the scene's record at once, and leave the rest to next_scene() and save().
class SceneControls {
 public:
  [[nodiscard]] static std::vector<Key> keys();

  /// `file` is the scene file that was opened, if any.
  explicit SceneControls(const std::filesystem::path& file);

  void handle(const Input& input, io::LoadedScene& scene);
  void source_widgets(io::LoadedScene& scene);
  void file_widgets();

  /// What is to replace `scene`, once the user has chosen it and a worker thread has read it.
  [[nodiscard]] std::optional<io::LoadedScene> next_scene(const io::LoadedScene& scene);
  /// If the user has asked for it.
  void save(const SeaScene& scene);

  [[nodiscard]] bool busy() const { return wanted_file_ || opening_.valid(); }
  [[nodiscard]] std::string status() const { return save_field_.status(); }

 private:
  std::optional<std::string> wanted_preset_;
  std::optional<std::filesystem::path> wanted_file_;
  std::future<io::LoadedScene> opening_;
  std::string typed_name_;
  SaveField save_field_;
};

}  // namespace spindrift::demo
