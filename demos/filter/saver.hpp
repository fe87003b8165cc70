#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <string>

#include "demos/view/save_field.hpp"
#include "spindrift/device.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::demo {

/// Filters a picture into a file on a worker thread, as the command does with an output file.
class Saver {
 public:
  void propose_name_for(const std::filesystem::path& source);
  void request() { field_.request(); }
  void widgets();

  /// Whether start() should be called now. Throws what the last save threw.
  [[nodiscard]] bool is_due();
  void start(const Device& device, std::shared_ptr<const io::Image> source,
             const FilterSettings& settings, bool raw);

  /// What it is doing or has done; empty at first.
  [[nodiscard]] std::string status() const;

 private:
  SaveField field_;
  std::string name_;  // Of the save that is due or under way.
  std::future<void> saving_;
};

}  // namespace spindrift::demo
