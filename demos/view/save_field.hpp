#pragma once

#include <optional>
#include <string>

namespace spindrift::demo {

/// A file's name and a Save button. A file that exists is replaced only when the user asks a second
/// time.
class SaveField {
 public:
  void propose(std::string name);
  void request() { requested_ = true; }
  /// `help` says what is saved.
  void widgets(const char* help);

  /// The name to write now, if the user has asked. Call done() when it is written.
  [[nodiscard]] std::optional<std::string> take_request();
  void done(const std::string& name);
  /// What has happened; empty at first.
  [[nodiscard]] std::string status() const;

 private:
  std::string name_;
  bool requested_ = false;
  std::optional<std::string> warned_of_;
  std::string saved_;
};

}  // namespace spindrift::demo
