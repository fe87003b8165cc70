add_executable(spindrift_precompile main.cpp)
add_executable(spindrift::precompile ALIAS spindrift_precompile)
set_target_properties(spindrift_precompile PROPERTIES OUTPUT_NAME spindrift-precompile
                                                      EXPORT_NAME precompile)
target_link_libraries(spindrift_precompile PRIVATE spindrift::engine)
spindrift_warnings(spindrift_precompile)
