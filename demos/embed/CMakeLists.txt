# Four hosts of Spindrift. To build them against an installed one:
#
#   cmake -S demos/embed -B hosts -DCMAKE_PREFIX_PATH=PREFIX && cmake --build hosts
cmake_minimum_required(VERSION 3.25)
project(SpindriftHosts LANGUAGES C CXX)

if(NOT TARGET spindrift::engine)
  find_package(Spindrift REQUIRED)
endif()
find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)
find_package(Threads REQUIRED)
find_package(SDL2 CONFIG QUIET)

add_executable(ocean-host ocean.cpp)
target_link_libraries(ocean-host PRIVATE spindrift::engine glfw glm::glm)

add_executable(bloom-host bloom.cpp)
target_link_libraries(bloom-host PRIVATE spindrift::engine glfw OpenGL::OpenGL)

add_executable(worker-host worker.cpp)
target_link_libraries(worker-host PRIVATE spindrift::engine glfw glm::glm Threads::Threads)

if(SDL2_FOUND)
  add_executable(sdl-host sdl.c)
  target_link_libraries(sdl-host PRIVATE spindrift::shared SDL2::SDL2)
  set_target_properties(sdl-host PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
else()
  message(STATUS "No SDL2: the host in C is left out.")
endif()
