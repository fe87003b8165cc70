#pragma once

#include <gtest/gtest.h>
#include <sys/types.h>

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spindrift::test {

/// A shell command, running in a folder, with its output kept in files there.
class Process {
 public:
  Process(const std::filesystem::path& folder, const std::string& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Ends it if it still runs.
  ~Process();

  /// Unset while it runs; 128 and more after a signal.
  std::optional<int> status();
  /// Throws if it does not end within the patience of eventually().
  int wait();
  [[nodiscard]] std::string out() const;
  [[nodiscard]] std::string err() const;

 private:
  std::filesystem::path stem_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// A screenshot that was saved as .npy.
struct Screenshot {
  using Colour = std::array<double, 3>;

  explicit Screenshot(const std::filesystem::path& path);

  [[nodiscard]] float at(int x, int y, int channel) const {
    return rgba[(4 * ((y * width) + x)) + channel];
  }
  /// Over a rectangle, whose right and bottom edges are left out.
  [[nodiscard]] Colour mean(int left, int top, int right, int bottom) const;
  /// The share of the pixels that differ from those of another picture of this size.
  [[nodiscard]] double share_unlike(const Screenshot& other) const;

  int width = 0;
  int height = 0;
  std::vector<float> rgba;
};

/// Gives each test an empty folder, which is also where its commands run.
class InFolder : public testing::Test {
 public:
  InFolder();
  ~InFolder() override;

 protected:
  [[nodiscard]] std::filesystem::path file(const std::string& name) const { return folder_ / name; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  [[nodiscard]] Outcome shell(const std::string& command) const;
  /// Runs the program with no display. `environment` is like "A=1 B=2".
  [[nodiscard]] Outcome spindrift(const std::string& arguments,
                                  const std::string& environment = "") const;
  /// The same, and fails the test unless it exits with 0.
  void succeed(const std::string& arguments) const;

 private:
  std::filesystem::path folder_;
};

/// The program's path, quoted for the shell.
std::string program();
/// The environment that puts a folder of the CUDA double, and a fault such as "GPUS=0", in the
/// place of the machine's own libraries.
std::string with_double(const std::string& folder, const std::string& fault = "");
bool has_double();
/// Why CUDA does not work here; empty if it does. With SPINDRIFT_REQUIRE_GPU set it throws instead.
std::string gpu_obstacle();

#define SPINDRIFT_NEEDS_DOUBLE()                                               \
  if (!has_double()) {                                                         \
    GTEST_SKIP() << "needs the CUDA double, which a build without CUDA lacks"; \
  }

#define SPINDRIFT_NEEDS_GPU()                                 \
  if (const std::string why = gpu_obstacle(); !why.empty()) { \
    GTEST_SKIP() << "needs a GPU. " << why;                   \
  }

std::string read_text(const std::filesystem::path& path);
std::ptrdiff_t count_lines(std::string_view text);
testing::AssertionResult contains(std::string_view text, std::string_view part);
/// Polls until the condition holds. False after two minutes, which only a fault should reach.
bool eventually(const std::function<bool()>& condition);

}  // namespace spindrift::test
