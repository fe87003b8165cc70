target_sources(spindrift_engine PRIVATE arguments.cpp call.cpp device.cpp drawing.cpp filter.cpp
                                        look.cpp plan.cpp sea.cpp water.cpp)
set_property(SOURCE call.cpp TARGET_DIRECTORY spindrift_engine
             PROPERTY COMPILE_DEFINITIONS SPINDRIFT_VERSION="${PROJECT_VERSION}")
target_include_directories(spindrift_engine
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
