find_package(GTest REQUIRED)
include(GoogleTest)
pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3 fftw3f fftw3l)

# Unoptimised, tests compile in half the time; the library and the references do the work.
function(spindrift_test_code target)
  target_compile_options(${target} PRIVATE -O0)
  spindrift_warnings(${target})
endfunction()

add_library(spindrift_test_support STATIC
  support/devices.cpp
  support/direct_sum.cpp
  support/filter_reference.cpp
  support/odd_state.cpp
  support/plan_check.cpp
  support/sea_reference.cpp
  support/sea_statistics.cpp)
target_include_directories(spindrift_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift_test_support PUBLIC spindrift_platform GTest::gmock fmt::fmt
                                                    PkgConfig::FFTW)
spindrift_warnings(spindrift_test_support)

add_executable(spindrift-tests
  support/heap_count.cpp
  unit/device_test.cpp
  unit/filter_accuracy_test.cpp
  unit/filter_faults_test.cpp
  unit/filter_use_test.cpp
  unit/foam_test.cpp
  unit/gauge_test.cpp
  unit/kinematics_test.cpp
  unit/measured_test.cpp
  unit/plan_test.cpp
  unit/plan_refusal_test.cpp
  unit/sea_state_test.cpp
  unit/sea_test.cpp
  unit/spectrum_test.cpp
  unit/stage_test.cpp
  unit/system_test.cpp
  unit/wake_test.cpp)
target_link_libraries(spindrift-tests PRIVATE spindrift_test_support GTest::gtest_main)
spindrift_test_code(spindrift-tests)
add_subdirectory(gl)
# The tests that need no program, for a quick build with a sanitizer.
add_custom_target(library-tests DEPENDS spindrift-tests)
if(SPINDRIFT_HAS_CUDA)
  target_sources(spindrift-tests PRIVATE unit/kernel_compile_test.cpp)
  target_include_directories(spindrift-tests SYSTEM PRIVATE ${SPINDRIFT_CUDA_INCLUDE_DIR})
  add_subdirectory(double)
  add_subdirectory(gpu)
  add_subdirectory(kernels)
else()
  add_test(NAME cuda_layer COMMAND ${CMAKE_COMMAND} -E echo "Skipped: this build has no CUDA")
  set_tests_properties(cuda_layer PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
endif()
gtest_discover_tests(spindrift-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

foreach(set IN LISTS SPINDRIFT_INSTRUCTION_SETS)
  get_property(objects GLOBAL PROPERTY SPINDRIFT_KERNEL_OBJECTS_${set})
  if(NOT set STREQUAL scalar)
    add_test(NAME symbols_of_${set}_are_its_own
             COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DSET=${set} "-DOBJECTS=${objects}"
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/unit/own_symbols.cmake)
  endif()
endforeach()

# Each public header compiles alone, with no include path but the public ones.
file(GLOB headers ${PROJECT_SOURCE_DIR}/fft/include/spindrift/*.hpp
                  ${PROJECT_SOURCE_DIR}/engine/include/spindrift/*.hpp)
file(GLOB io_headers ${PROJECT_SOURCE_DIR}/engine/io/include/spindrift/io/*.hpp)
set(includes fft/include engine/include engine/io/include)
list(TRANSFORM includes PREPEND ${PROJECT_SOURCE_DIR}/)
add_test(NAME public_headers_compile_alone
         COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} "-DINCLUDES=${includes}"
                 "-DHEADERS=${headers};${io_headers}"
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/unit/catch_error.cmake)
list(TRANSFORM headers PREPEND -include)
add_test(NAME public_headers_compile_together
         COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${PROJECT_SOURCE_DIR}/fft/include
                 -I${PROJECT_SOURCE_DIR}/engine/include ${headers} -x c++ /dev/null)

add_subdirectory(bench)
add_subdirectory(docs)
add_subdirectory(embed)
add_subdirectory(images)
add_subdirectory(io)
add_subdirectory(learn)
add_subdirectory(program)
add_subdirectory(render)
add_subdirectory(scripts)
