add_executable(spindrift-c-tests c_boundary_test.cpp c_gl_test.cpp c_results_test.cpp
                                 shipped_gpu_test.cpp)
target_link_libraries(spindrift-c-tests PRIVATE spindrift_test_support GTest::gtest_main)
spindrift_test_code(spindrift-c-tests)
gtest_discover_tests(spindrift-c-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

# Padding is what other languages lay out differently.
add_test(NAME c_header_is_c99_without_padding
         COMMAND ${CMAKE_C_COMPILER} -std=c99 -pedantic-errors -Wall -Wextra -Wpadded -Werror
                 -fsyntax-only -x c ${PROJECT_SOURCE_DIR}/engine/c/include/spindrift.h)

# The examples are built here too, for the warnings and the lint.
add_subdirectory(${PROJECT_SOURCE_DIR}/demos/embed examples)
add_subdirectory(host)
foreach(folder ${PROJECT_SOURCE_DIR}/demos/embed host)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    spindrift_test_code(${target})
  endforeach()
endforeach()

find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT Python3_FOUND OR NOT SPINDRIFT_INSTALL OR NOT SPINDRIFT_PROGRAM
   OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME package COMMAND ${CMAKE_COMMAND} -E echo
           "Skipped: needs Python, and an installable build of the program with no sanitizer")
  set_tests_properties(package PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
  return()
endif()

# Each function test_NAME in the script is the test package.NAME.
set(script ${CMAKE_CURRENT_SOURCE_DIR}/package_test.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
file(STRINGS ${script} names REGEX "^def test_")
list(TRANSFORM names REPLACE "^def test_([a-z0-9_]+).*" "\\1")
set(environment SPINDRIFT_BUILD=${PROJECT_BINARY_DIR} SPINDRIFT_HAS_CUDA=${SPINDRIFT_HAS_CUDA}
                SPINDRIFT_LIBDIR=${CMAKE_INSTALL_LIBDIR} CMAKE=${CMAKE_COMMAND}
                CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} CMAKE_GENERATOR=${CMAKE_GENERATOR}
                CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER})
foreach(name IN LISTS names)
  add_test(NAME package.${name} COMMAND Python3::Interpreter -B ${script} test_${name})
  set_tests_properties(package.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800 RESOURCE_LOCK install
                                                  ENVIRONMENT "${environment}")
endforeach()
