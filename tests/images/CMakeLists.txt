add_executable(spindrift-image-tests array_test.cpp support.cpp ../program/harness.cpp)
target_include_directories(spindrift-image-tests PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift-image-tests PRIVATE spindrift::io fmt::fmt GTest::gtest_main)
if(SPINDRIFT_IMAGE_FILES)
  find_package(nlohmann_json REQUIRED)
  find_package(ZLIB REQUIRED)
  target_sources(spindrift-image-tests PRIVATE by_hand.cpp collection_test.cpp read_test.cpp
                                               write_test.cpp)
  target_link_libraries(spindrift-image-tests PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
endif()
# Unoptimised, it compiles in half the time; the work is done by the library.
target_compile_options(spindrift-image-tests PRIVATE -O0)
spindrift_warnings(spindrift-image-tests)
gtest_discover_tests(spindrift-image-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
