cmake_minimum_required(VERSION 3.25)
project(SpindriftFetchingHost LANGUAGES C CXX)

include(FetchContent)
FetchContent_Declare(spindrift GIT_REPOSITORY ${URL} GIT_TAG main)
block(PROPAGATE spindrift_SOURCE_DIR)
  # What only the program and the tests need must not be asked for.
  foreach(package CLI11 glfw3 GTest nlohmann_json OpenGL PkgConfig ZLIB)
    set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
  endforeach()
  FetchContent_MakeAvailable(spindrift)
endblock()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(${spindrift_SOURCE_DIR}/demos/embed examples)
add_subdirectory(../host host)
