#pragma once

#include <map>
#include <string>
#include <vector>

#include "demos/cli/command_line.hpp"
#include "spindrift/filter_settings.hpp"

namespace spindrift::demo {

/// The operations of a command line, the flags that qualify them, and the boundary.
class FilterFlags {
 public:
  /// This object must outlive the parsing.
  void add_to(Flags& flags);
  /// Reads the kernels' files. Anything wrong is an Error that names its flag or file.
  [[nodiscard]] FilterSettings settings() const;

 private:
  struct Given {
    Operation usual;
    FlagValue value;
  };

  template <class Value, class Read>
  void qualify(FilterSettings& settings, const std::string& flag, const char* owners,
               Value* (*place_in)(Operation&), const Read& read) const;

  std::vector<Given> operations_;
  std::map<std::string, std::vector<FlagValue>> qualifiers_;
  Boundary boundary_ = Boundary::mirror;
};

}  // namespace spindrift::demo
