find_package(OpenGL REQUIRED COMPONENTS EGL)

spindrift_glad(spindrift_program_glad)

# What the program, the GL tests and the benchmarks need from the machine.
add_library(spindrift_platform STATIC platform/headless_context.cpp platform/system.cpp)
target_include_directories(spindrift_platform PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift_platform PUBLIC spindrift::engine spindrift_program_glad
                                         PRIVATE OpenGL::EGL)
spindrift_warnings(spindrift_platform)
