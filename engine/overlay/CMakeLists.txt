pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

add_library(spindrift_overlay STATIC
  break_it.cpp
  error_log.cpp
  field_painter.cpp
  field_panel.cpp
  height_meter.cpp
  panels.cpp
  spectrum_panel.cpp
  text.cpp)
add_library(spindrift::overlay ALIAS spindrift_overlay)
target_include_directories(spindrift_overlay PUBLIC include)
target_link_libraries(spindrift_overlay PUBLIC spindrift::engine PkgConfig::imgui PRIVATE fmt::fmt)
spindrift_embed(spindrift_overlay spindrift::overlay::shader_files field.comp)
spindrift_warnings(spindrift_overlay)
