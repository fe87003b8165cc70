#include "tests/program/harness.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <random>
#include <stdexcept>
#include <thread>

#include "spindrift/device.hpp"
#include "spindrift/io/npy.hpp"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;

std::string unique_name() { return fmt::format("spindrift-{:08x}", std::random_device()()); }

fs::path own_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

std::string quoted_for_shell(const fs::path& path) {
  std::string text = "'";
  for (const char letter : path.string()) {
    text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  }
  return text + "'";
}

}  // namespace

Process::Process(const fs::path& folder, const std::string& command)
    : stem_(folder / unique_name()) {
  // `exec` leaves no shell between us and the command.
  std::string script = fmt::format("cd {0} && exec env {1} >{2}.out 2>{2}.err",
                                   quoted_for_shell(folder), command, quoted_for_shell(stem_));
  std::string shell = "/bin/sh";
  std::string option = "-c";
  std::array<char*, 4> arguments{shell.data(), option.data(), script.data(), nullptr};
  if (posix_spawn(&id_, shell.c_str(), nullptr, nullptr, arguments.data(), environ) != 0) {
    throw std::runtime_error("cannot start: " + command);
  }
}

Process::~Process() {
  if (!status()) {
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
  }
}

std::optional<int> Process::status() {
  int raw = 0;
  if (!status_ && waitpid(id_, &raw, WNOHANG) == id_) {
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
  }
  return status_;
}

int Process::wait() {
  eventually([&] { return status().has_value(); });
  if (!status_) {
    throw std::runtime_error("a command did not end; it said: " + err());
  }
  return *status_;
}

std::string Process::out() const { return read_text(stem_.string() + ".out"); }
std::string Process::err() const { return read_text(stem_.string() + ".err"); }

Screenshot::Screenshot(const fs::path& path) {
  io::NpyReader reader(path);
  const io::NpyHeader& header = reader.header();
  if (header.type != io::number_type<std::uint8_t> || header.shape.size() != 3 ||
      header.shape[2] != 4) {
    throw std::runtime_error("the screenshot is not uint8 RGBA");
  }
  height = static_cast<int>(header.shape[0]);
  width = static_cast<int>(header.shape[1]);
  rgba = reader.read<float>();
}

Screenshot::Colour Screenshot::mean(int left, int top, int right, int bottom) const {
  Colour colour{};
  const double pixels = (right - left) * (bottom - top);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      for (int channel = 0; channel < 3; ++channel) {
        colour.at(channel) += at(x, y, channel) / pixels;
      }
    }
  }
  return colour;
}

double Screenshot::share_unlike(const Screenshot& other) const {
  int unlike = 0;
  for (std::size_t i = 0; i < rgba.size(); i += 4) {
    unlike += std::equal(&rgba[i], &rgba[i] + 4, &other.rgba.at(i)) ? 0 : 1;
  }
  return static_cast<double>(unlike) / (width * height);
}

InFolder::InFolder() : folder_(fs::temp_directory_path() / unique_name()) {
  fs::create_directory(folder_);
}

InFolder::~InFolder() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

Outcome InFolder::shell(const std::string& command) const {
  Process process(folder_, command);
  const int status = process.wait();
  return {status, process.out(), process.err()};
}

Outcome InFolder::spindrift(const std::string& arguments, const std::string& environment) const {
  return shell(
      fmt::format("-u DISPLAY -u WAYLAND_DISPLAY {} {} {}", environment, program(), arguments));
}

void InFolder::succeed(const std::string& arguments) const {
  const Outcome outcome = spindrift(arguments);
  EXPECT_EQ(outcome.status, 0) << arguments << "\n" << outcome.err;
}

std::string program() { return quoted_for_shell(own_folder() / "spindrift"); }

std::string with_double(const std::string& folder, const std::string& fault) {
  return fmt::format("XDG_CACHE_HOME=\"$PWD\" SPINDRIFT_CUDA_PATH={} {}{}",
                     quoted_for_shell(own_folder() / "double" / folder),
                     fault.empty() ? "" : "SPINDRIFT_DOUBLE_", fault);
}

bool has_double() { return fs::exists(own_folder() / "double/complete/libcuda.so.1"); }

std::string gpu_obstacle() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no test changes its own environment.
  const bool required = std::getenv("SPINDRIFT_REQUIRE_GPU") != nullptr;
  return Device({.backend = required ? Backend::cuda : Backend::automatic}).info().reason;
}

std::string read_text(const fs::path& path) {
  std::ifstream stream(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

std::ptrdiff_t count_lines(std::string_view text) { return std::ranges::count(text, '\n'); }

testing::AssertionResult contains(std::string_view text, std::string_view part) {
  return testing::AssertionResult(text.find(part) != std::string_view::npos)
         << "looked for \"" << part << "\" in: " << text;
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace spindrift::test
