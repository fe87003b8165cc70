set(SPINDRIFT_INSTRUCTION_SETS scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND SPINDRIFT_INSTRUCTION_SETS avx2 avx512)
endif()
# Highway takes its vector width from these flags.
set(SPINDRIFT_FLAGS_avx2 -march=haswell -maes -mtune=generic)
set(SPINDRIFT_FLAGS_avx512 -march=skylake-avx512 -maes -mtune=generic)

find_package(hwy CONFIG REQUIRED)

# spindrift_cpu_kernels(TARGET SOURCES...) compiles SOURCES into TARGET once for each instruction
# set. The widest that the processor has is chosen at run time.
function(spindrift_cpu_kernels target)
  foreach(set IN LISTS SPINDRIFT_INSTRUCTION_SETS)
    set(objects ${target}_${set})
    add_library(${objects} OBJECT ${ARGN})
    target_include_directories(${objects} PRIVATE ${PROJECT_SOURCE_DIR}
                                                  ${PROJECT_SOURCE_DIR}/fft/include)
    target_link_libraries(${objects} PRIVATE hwy::hwy)
    target_compile_definitions(${objects} PRIVATE SPINDRIFT_INSTRUCTION_SET=${set})
    target_compile_options(${objects} PRIVATE ${SPINDRIFT_FLAGS_${set}} -ffp-contract=fast
                                              -fno-math-errno)
    set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    spindrift_warnings(${objects})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
    set_property(GLOBAL APPEND PROPERTY SPINDRIFT_KERNEL_OBJECTS_${set}
                                        $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()
