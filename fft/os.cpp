#include "fft/os.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace spindrift::fft::os {

std::optional<Library> Library::open(const std::filesystem::path& file, std::string& why) {
  if (void* handle = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
    return Library(handle);
  }
  why = dlerror();  // NOLINT(concurrency-mt-unsafe): each thread has its own in glibc and musl.
  return std::nullopt;
}

void* Library::symbol(const char* name) const { return dlsym(handle_, name); }

std::string library_name(std::string_view stem, std::string_view version) {
  return fmt::format("lib{}.so.{}", stem, version);
}

std::filesystem::path own_folder() {
  Dl_info info{};
  link_map* module = nullptr;
  dladdr1(reinterpret_cast<void*>(&own_folder), &info, reinterpret_cast<void**>(&module),
          RTLD_DL_LINKMAP);
  // The loader has no name for the program itself.
  const bool in_program = module == nullptr || *module->l_name == '\0';
  std::error_code ignored;
  return std::filesystem::canonical(in_program ? "/proc/self/exe" : module->l_name, ignored)
      .parent_path();
}

std::string environment(const char* name) {
  const char* value = secure_getenv(name);
  return value != nullptr ? value : "";
}

std::filesystem::path user_cache_folder() {
  if (std::filesystem::path folder = environment("XDG_CACHE_HOME"); folder.is_absolute()) {
    return folder;
  }
  const std::filesystem::path home = environment("HOME");
  return home.empty() ? home : home / ".cache";
}

std::size_t usable_memory(const std::filesystem::path& root) {
  std::size_t least = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) {
      continue;
    }
    std::filesystem::path group = root / "sys/fs";
    for (const std::filesystem::path& name : std::filesystem::path("cgroup" + line.substr(3))) {
      group /= name;
      if (std::size_t limit = 0; std::ifstream(group / "memory.max") >> limit) {
        least = std::min(least, limit);
      }
    }
  }
  return least;
}

void* allocate(std::size_t bytes) {
  constexpr std::size_t huge_page = 2 << 20;
  const bool large = bytes >= 2 * huge_page;
  void* address = nullptr;
  if (posix_memalign(&address, large ? huge_page : 64, bytes) != 0) {
    return nullptr;
  }
  if (large) {
    madvise(address, bytes, MADV_HUGEPAGE);
  }
  return address;
}

void release(void* address) { std::free(address); }

}  // namespace spindrift::fft::os
