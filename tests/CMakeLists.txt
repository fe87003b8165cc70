find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(program)
add_subdirectory(scripts)
