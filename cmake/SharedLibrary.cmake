# libspindrift.so is made of the two archives. It is one library, since the engine calls what is
# private to fft, and only the public API is exported.
set(exports ${PROJECT_BINARY_DIR}/exports.map)
set(script ${CMAKE_CURRENT_LIST_DIR}/ExportsScript.cmake)
set(archives $<TARGET_FILE:spindrift_engine> $<TARGET_FILE:spindrift_fft>)
set(includes $<TARGET_PROPERTY:spindrift_engine,INTERFACE_INCLUDE_DIRECTORIES>)
add_custom_command(
  OUTPUT ${exports}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${exports} -DNM=${CMAKE_NM} "-DARCHIVES=${archives}"
          "-DINCLUDES=${includes}" -P ${script}
  DEPENDS spindrift_engine spindrift_fft ${script}
  COMMENT "Listing the exports of libspindrift"
  VERBATIM)

add_library(spindrift_shared SHARED ${exports})
# Before 1.0, each minor version may change the C++ ABI.
set_target_properties(spindrift_shared PROPERTIES
  OUTPUT_NAME spindrift LINKER_LANGUAGE CXX LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,spindrift_engine,spindrift_fft")
target_link_libraries(spindrift_shared PRIVATE spindrift_engine)
target_link_options(spindrift_shared PRIVATE LINKER:--version-script=${exports})
target_include_directories(spindrift_shared INTERFACE "$<BUILD_INTERFACE:${includes}>")
target_compile_features(spindrift_shared INTERFACE cxx_std_20)

add_library(spindrift::shared ALIAS spindrift_shared)
# The tests and the lessons reach past the API, so a build that has them keeps to the archives.
if(BUILD_SHARED_LIBS AND NOT SPINDRIFT_PROGRAM AND NOT SPINDRIFT_TESTS)
  add_library(spindrift::fft ALIAS spindrift_shared)
  add_library(spindrift::engine ALIAS spindrift_shared)
else()
  add_library(spindrift::fft ALIAS spindrift_fft)
  add_library(spindrift::engine ALIAS spindrift_engine)
endif()
