# One library plays the driver, cuFFT and NVRTC: see cuda_double.hpp. It has a name of its own, so
# that only a path leads to it, never a search for libcuda.so.1.
add_library(spindrift_cuda_double SHARED driver.cpp machine.cpp toolkit.cpp)
set(folders ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/double)
if(NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  set(folders ${CMAKE_CURRENT_BINARY_DIR}/double)
endif()
set_target_properties(spindrift_cuda_double PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folders})
target_include_directories(spindrift_cuda_double PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(spindrift_cuda_double SYSTEM PUBLIC ${SPINDRIFT_CUDA_INCLUDE_DIR})
spindrift_test_code(spindrift_cuda_double)

# Makes a folder in which the further arguments lead to the double and all else fails to load.
function(spindrift_double_folder name)
  file(MAKE_DIRECTORY ${folders}/${name})
  foreach(file libcuda.so.1 libnvrtc.so.12 libnvrtc.so.13 libcufft.so.11 libcufft.so.12)
    if(file IN_LIST ARGN)
      file(CREATE_LINK ../libspindrift_cuda_double.so ${folders}/${name}/${file} SYMBOLIC)
    else()
      file(TOUCH ${folders}/${name}/${file})
    endif()
  endforeach()
endfunction()

spindrift_double_folder(complete libcuda.so.1 libnvrtc.so.13 libcufft.so.12)
spindrift_double_folder(no-driver libnvrtc.so.13 libcufft.so.12)
spindrift_double_folder(no-nvrtc libcuda.so.1 libcufft.so.12)
spindrift_double_folder(no-cufft libcuda.so.1 libnvrtc.so.13)
spindrift_double_folder(cuda-12 libcuda.so.1 libnvrtc.so.12 libcufft.so.11)
file(REMOVE ${folders}/cuda-12/libnvrtc.so.13 ${folders}/cuda-12/libcufft.so.12)

# A program of its own, so that no other test can take the double for a driver.
add_executable(spindrift-double-tests device_test.cpp fallback_test.cpp sharing_test.cpp
                                      shipped_test.cpp)
target_link_libraries(spindrift-double-tests PRIVATE spindrift_cuda_double spindrift_test_host
                                                     GTest::gtest_main)
spindrift_test_code(spindrift-double-tests)
add_dependencies(library-tests spindrift-double-tests)
gtest_discover_tests(spindrift-double-tests DISCOVERY_MODE PRE_TEST TEST_PREFIX double.)
