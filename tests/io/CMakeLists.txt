find_package(ZLIB REQUIRED)

add_executable(spindrift-io-tests buoy_data_test.cpp buoy_test.cpp mutation_test.cpp scene_test.cpp
                                  spectrum_table_test.cpp)
target_include_directories(spindrift-io-tests PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift-io-tests PRIVATE spindrift::io fmt::fmt GTest::gmock_main ZLIB::ZLIB)
target_link_options(spindrift-io-tests PRIVATE LINKER:--as-needed)
spindrift_embed(spindrift-io-tests spindrift::test::fixtures version-1.toml)
spindrift_test_code(spindrift-io-tests)
gtest_discover_tests(spindrift-io-tests DISCOVERY_MODE PRE_TEST)
