// A program of its own, since a host's build runs it, and has none of the libraries of `spindrift`.

#include <charconv>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "spindrift/error.hpp"
#include "spindrift/precompile.hpp"

namespace {

using spindrift::Error;
using spindrift::ErrorKind;

constexpr const char* usage = R"(Usage: spindrift-precompile FOLDER ARCHITECTURES [RESOLUTIONS]

Compiles the kernels of the ocean into FOLDER, so that a program that ships it needs no NVRTC.
It needs no GPU. Without RESOLUTIONS, of seas and wakes, it compiles for all.

Example: spindrift-precompile spindrift-kernels 75,86,89,120 256,512
)";

std::vector<int> numbers_in(const std::string& list) {
  std::vector<int> numbers;
  std::istringstream items(list);
  for (std::string item; std::getline(items, item, ',');) {
    const char* end = item.data() + item.size();
    const auto [stop, error] = std::from_chars(item.data(), end, numbers.emplace_back());
    if (error != std::errc() || stop != end) {
      throw Error(ErrorKind::invalid_input, "'" + item + "' is not a whole number.",
                  "Give a list such as 86,89.");
    }
  }
  return numbers;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 1 && (words[0] == "--help" || words[0] == "-h")) {
      std::cout << usage;
      return 0;
    }
    if (words.size() < 2 || words.size() > 3 || words[0].starts_with('-')) {
      std::cerr << usage;
      return 2;
    }
    spindrift::precompile({.folder = words[0],
                           .architectures = numbers_in(words[1]),
                           .resolutions = numbers_in(words.size() > 2 ? words[2] : "")});
    return 0;
  } catch (const std::exception& exception) {
    std::cerr << "spindrift-precompile: " << exception.what() << '\n';
    const auto* error = dynamic_cast<const Error*>(&exception);
    return error != nullptr && error->kind() == ErrorKind::invalid_input ? 2 : 1;
  }
}
