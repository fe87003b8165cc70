find_package(OpenGL REQUIRED COMPONENTS EGL)

spindrift_glad(spindrift_program_glad)

# What the program, the GL tests and the benchmarks need from the machine.
add_library(spindrift_platform STATIC platform/headless_context.cpp platform/system.cpp)
target_include_directories(spindrift_platform PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift_platform PUBLIC spindrift::engine spindrift_program_glad
                                         PRIVATE OpenGL::EGL)
spindrift_warnings(spindrift_platform)

find_package(CLI11 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(spindrift main.cpp)
foreach(folder IN ITEMS bake bodies cli doctor fft filter gauge learn ocean sea view)
  add_subdirectory(${folder})
endforeach()
target_link_libraries(
  spindrift PRIVATE spindrift_platform spindrift::io spindrift::overlay CLI11::CLI11 fmt::fmt glfw
                    glm::glm nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(spindrift PRIVATE GLFW_INCLUDE_NONE
                                             SPINDRIFT_VERSION="${PROJECT_VERSION}")
# pkg-config also names libraries that the program never calls.
target_link_options(spindrift PRIVATE LINKER:--as-needed)
spindrift_warnings(spindrift)

set(shaders classic.frag classic.vert pane.glsl pane.vert picture.frag spectrum.frag)
list(TRANSFORM shaders PREPEND ${PROJECT_SOURCE_DIR}/shaders/)
spindrift_embed(spindrift spindrift::demo::shader_files ${shaders})
