#pragma once

#include <string>
#include <vector>

#include "spindrift/filter_settings.hpp"

namespace spindrift::demo {

/// The operations that the user adds, tunes, switches off and removes, and the boundary.
class OperationList {
 public:
  explicit OperationList(const FilterSettings& settings);

  /// Replaces the list, unless the user has made it their own.
  void suggest(const std::vector<Operation>& operations);
  /// Digits switch an operation off and on; b takes the next boundary.
  void apply_key(char key);
  void widgets();
  /// Reads the files that were entered since the last call.
  void load_tables();

  /// Those that are on, and have their table if they need one.
  [[nodiscard]] FilterSettings settings() const;

 private:
  struct Step {
    Operation operation;
    bool on = true;
    std::string file{};
    bool file_entered = false;

    bool operator==(const Step&) const = default;
  };

  static void step_widgets(Step& step);
  void assign(const std::vector<Operation>& operations);

  std::vector<Step> steps_;
  std::vector<Step> suggested_;
  Boundary boundary_;
};

}  // namespace spindrift::demo
