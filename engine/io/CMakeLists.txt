find_package(ZLIB REQUIRED)

add_library(spindrift_io STATIC
  atomic_file.cpp
  buoy/buoy.cpp
  buoy/foreign_format.cpp
  buoy/ndbc_names.cpp
  buoy/ndbc_table.cpp
  npy_header.cpp
  npy_reader.cpp
  npy_writer.cpp
  picture.cpp
  scene_file.cpp
  spectrum_table.cpp
  text_file.cpp)
add_library(spindrift::io ALIAS spindrift_io)
target_include_directories(spindrift_io PUBLIC include PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift_io PUBLIC spindrift::engine PRIVATE fmt::fmt Threads::Threads ZLIB::ZLIB)
spindrift_warnings(spindrift_io)
add_subdirectory(image)

if(SPINDRIFT_IMAGE_FILES)
  # Debian's CMake package for OpenImageIO insists on its command-line tools; pkg-config does not.
  pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET OpenImageIO)
  target_link_libraries(spindrift_io PRIVATE PkgConfig::OpenImageIO)
  target_compile_definitions(spindrift_io PUBLIC SPINDRIFT_IMAGE_FILES)
endif()
