#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "spindrift/error.hpp"
#include "spindrift/io/atomic_file.hpp"
#include "tests/bench/rig.hpp"

namespace spindrift::bench {
namespace {

/// Opens each back end when a case first needs it.
class Rigs {
 public:
  /// Null if this machine cannot run the case.
  const Rig* for_case(const std::string& name) {
    const std::string backend = name.substr(0, name.find('/'));
    const auto [entry, is_new] = rigs_.try_emplace(backend);
    if (is_new) {
      open(backend, entry->second);
    }
    return entry->second.get();
  }

  [[nodiscard]] const std::string& devices() const { return devices_; }

 private:
  void open(const std::string& backend, std::unique_ptr<Rig>& rig) {
    try {
      rig = backend == "gpu" ? make_gpu_rig() : make_cpu_rig();
      devices_ += (devices_.empty() ? "" : "; ") + rig->device().info().name;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::unavailable) {
        throw;
      }
      fmt::print(stderr, "Skipping the {} cases. {}\n", backend, error.what());
    }
  }

  std::map<std::string, std::unique_ptr<Rig>> rigs_;
  std::string devices_;
};

/// Nothing if this machine lacks what the case needs, such as OpenGL on the GPU.
std::optional<Measurement> try_case(const Case& each, const Rig* rig) try {
  return rig != nullptr ? std::optional(each.run(*rig)) : std::nullopt;
} catch (const Error& error) {
  if (error.kind() != ErrorKind::unavailable) {
    throw;
  }
  fmt::print(stderr, "Skipping {}. {}\n", each.name, error.what());
  return std::nullopt;
}

void print(const std::string& name, const Measurement& result) {
  fmt::print("{:<26}{:>10.1f} us", name, result.us);
  for (const auto& [peer, us] : result.peers) {
    fmt::print("   {} {:>9.1f} us, {:.2f}x", peer, us, us / result.us);
  }
  fmt::print("   error {:.1e}\n", result.rel_error);
  std::fflush(stdout);
}

int run(const std::string& filter, const std::string& json_file) {
  if (!json_file.empty()) {
    io::require_writable(json_file);
  }
  Rigs rigs;
  auto rows = nlohmann::json::array();
  bool matched = false;
  bool agreed = true;
  std::vector<Case> cases = ocean_cases();
  std::ranges::move(water_cases(), std::back_inserter(cases));
  std::ranges::move(buoy_cases(), std::back_inserter(cases));
  std::ranges::move(draw_cases(), std::back_inserter(cases));
  std::ranges::move(frame_cases(), std::back_inserter(cases));
  std::ranges::move(wide_cases(), std::back_inserter(cases));
  std::ranges::move(fft_cases(), std::back_inserter(cases));
  std::ranges::move(convolve_cases(), std::back_inserter(cases));
  for (const Case& each : cases) {
    if (each.name.find(filter) == std::string::npos) {
      continue;
    }
    matched = true;
    if (const std::optional<Measurement> result = try_case(each, rigs.for_case(each.name))) {
      print(each.name, *result);
      agreed = agreed && result->rel_error <= largest_error;
      rows.push_back({{"case", each.name},
                      {"us", result->us},
                      {"peers", result->peers},
                      {"heats", result->heats},
                      {"rel_error", result->rel_error}});
    }
  }
  if (!matched) {
    fmt::print(stderr, "No case has \"{}\" in its name. Names are like gpu/ocean/4x1024.\n",
               filter);
    return 2;
  }
  fmt::print("{}\n", rigs.devices());
  if (!json_file.empty()) {
    const nlohmann::json report{{"device", rigs.devices()}, {"rows", rows}};
    io::write_text(json_file, report.dump(2) + "\n");
  }
  if (!agreed) {
    fmt::print(stderr, "An output differs from its peer's by more than {}.\n", largest_error);
  }
  return agreed ? 0 : 1;
}

}  // namespace
}  // namespace spindrift::bench

int main(int argc, char** argv) try {
  CLI::App app("Times Spindrift against the usual pipelines on cuFFT, VkFFT and FFTW.",
               "spindrift-bench");
  app.footer("Example: spindrift-bench --filter gpu/ocean --json times.json");
  std::string filter;
  std::string json_file;
  app.add_option("--filter", filter, "Run only the cases whose name holds this text");
  app.add_option("--json", json_file, "Also write the times, in microseconds, to this file");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return spindrift::bench::run(filter, json_file);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
