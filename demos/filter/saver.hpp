#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <string>

#include "spindrift/device.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::demo {

/// Filters a picture into a file on a worker thread, as the command does with an output file.
/// A file that exists is replaced only when the user asks a second time.
class Saver {
 public:
  void propose_name_for(const std::filesystem::path& source);
  void request() { requested_ = true; }
  void widgets();

  /// Whether start() should be called now. Throws what the last save threw.
  [[nodiscard]] bool is_due();
  void start(const Device& device, std::shared_ptr<const io::Image> source,
             const FilterSettings& settings, bool raw);

  /// What it is doing or has done; empty at first.
  [[nodiscard]] std::string status() const;

 private:
  std::string name_;
  bool requested_ = false;
  std::optional<std::string> warned_of_;
  std::string saved_;
  std::future<std::string> saving_;
};

}  // namespace spindrift::demo
