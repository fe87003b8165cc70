# A library, so that the tests can float them with no window.
add_library(spindrift_bodies STATIC boat.cpp buoys.cpp fleet.cpp floating_body.cpp shapes.cpp)
target_include_directories(spindrift_bodies PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift_bodies PUBLIC spindrift::engine glm::glm)
spindrift_warnings(spindrift_bodies)
target_link_libraries(spindrift PRIVATE spindrift_bodies)
