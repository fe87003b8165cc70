# A host with no window, of each part of the package. Each program checks itself.
cmake_minimum_required(VERSION 3.25)
project(SpindriftTestHost LANGUAGES C CXX)

if(NOT TARGET spindrift::engine)
  find_package(Spindrift 0.1 REQUIRED COMPONENTS ${PARTS})
endif()

add_executable(fft-host fft.cpp)
target_link_libraries(fft-host PRIVATE spindrift::fft)

if(ARCHITECTURES)
  spindrift_ship_kernels(fft-host ARCHITECTURES ${ARCHITECTURES} RESOLUTIONS 16)
endif()

if(TARGET spindrift::io)
  if(NOT TARGET spindrift::overlay)
    # Upstream packages of ImGui have a CMake config, and Debian's has pkg-config.
    find_package(imgui CONFIG QUIET)
    if(NOT imgui_FOUND)
      find_package(PkgConfig REQUIRED)
      pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
      add_library(imgui::imgui ALIAS PkgConfig::imgui)
    endif()
    spindrift_add_overlay(panels imgui::imgui)
    add_library(spindrift::overlay ALIAS panels)
  endif()
  add_executable(panels-host panels.cpp)
  target_link_libraries(panels-host PRIVATE spindrift::io spindrift::overlay)
endif()
