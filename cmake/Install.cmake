# What cmake --install and CPack lay out. Nothing in it names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Spindrift)
set(sources ${CMAKE_INSTALL_DATADIR}/spindrift)

# Installs spindrift_NAME as spindrift::NAME, in a file that the package loads only when asked.
function(spindrift_install_library name)
  set_target_properties(spindrift_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS spindrift_${name} EXPORT ${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${name} NAMESPACE spindrift:: DESTINATION ${package} FILE ${name}-target.cmake)
endfunction()

function(spindrift_install_pkg_config name requires libraries)
  file(RELATIVE_PATH includes ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/spindrift.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

function(spindrift_install_program target)
  file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  if(BUILD_SHARED_LIBS)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${libraries})
  endif()
  install(TARGETS ${target} ${ARGN})
endfunction()

install(DIRECTORY fft/include/ engine/include/ engine/c/include/ TYPE INCLUDE)
spindrift_install_library(shared)
spindrift_install_pkg_config(spindrift "" -lspindrift)
if(BUILD_SHARED_LIBS)
  spindrift_install_pkg_config(spindrift-fft spindrift "")
  spindrift_install_pkg_config(spindrift-engine spindrift "")
else()
  spindrift_install_library(fft)
  spindrift_install_library(engine)
  spindrift_install_pkg_config(spindrift-fft "fmt libhwy tbb"
                               "-lspindrift_fft -lstdc++ -lm -ldl -pthread")
  spindrift_install_pkg_config(spindrift-engine "spindrift-fft tomlplusplus" -lspindrift_engine)
endif()

if(TARGET spindrift_io)
  # The package adds whichever engine was installed.
  get_target_property(libraries spindrift_io INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM libraries REPLACE "^spindrift::engine$" $<BUILD_INTERFACE:spindrift::engine>)
  set_target_properties(spindrift_io PROPERTIES
    INTERFACE_LINK_LIBRARIES "${libraries}"
    INTERFACE_INCLUDE_DIRECTORIES $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/io/include>)
  install(DIRECTORY engine/io/include/ TYPE INCLUDE)
  spindrift_install_library(io)
endif()
spindrift_install_program(spindrift_precompile EXPORT shared)
if(SPINDRIFT_PROGRAM)
  spindrift_install_program(spindrift)
  # So that a build of the program alone can be installed.
  add_dependencies(spindrift spindrift_shared spindrift_precompile)
endif()

install(DIRECTORY engine/overlay DESTINATION ${sources}/engine PATTERN CMakeLists.txt EXCLUDE)
install(FILES cmake/Embed.cmake cmake/EmbedScript.cmake cmake/Overlay.cmake cmake/ShipKernels.cmake
        DESTINATION ${sources}/cmake)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/spindrift)

configure_package_config_file(cmake/SpindriftConfig.cmake.in config/SpindriftConfig.cmake
                              INSTALL_DESTINATION ${package} PATH_VARS sources)
write_basic_package_version_file(config/SpindriftConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/config/ DESTINATION ${package})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME spindrift-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_SOURCE_GENERATOR "")
  include(CPack)
endif()
