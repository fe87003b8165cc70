target_sources(spindrift PRIVATE
  framebuffer.cpp
  hud.cpp
  offscreen.cpp
  run_report.cpp
  save_field.cpp
  shader.cpp
  theme.cpp
  view_loop.cpp
  view_options.cpp
  widgets.cpp
  window.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/font.cpp)

find_file(SPINDRIFT_FONT Roboto-Regular.ttf
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF truetype
          DOC "The TrueType font that the overlay embeds")
set(font_bytes "")
if(SPINDRIFT_FONT)
  file(READ ${SPINDRIFT_FONT} font_bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" font_bytes "${font_bytes}")
else()
  message(STATUS "No Roboto: the overlay has Dear ImGui's font. SPINDRIFT_FONT can name another.")
endif()
configure_file(font.cpp.in font.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/font.cpp TARGET_DIRECTORY spindrift
                            PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
