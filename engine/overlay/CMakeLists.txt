pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

spindrift_add_overlay(spindrift_overlay PkgConfig::imgui)
add_library(spindrift::overlay ALIAS spindrift_overlay)
spindrift_warnings(spindrift_overlay)
