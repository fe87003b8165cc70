# Finds CUDA's headers, and the folder of NVRTC and cuFFT. Nothing is linked and nvcc is not needed,
# so FindCUDAToolkit, which wants both, is not used. No result is cached, so a build folder follows
# a change of toolkit.
#
# Reads CUDAToolkit_ROOT. Sets SPINDRIFT_HAS_CUDA, SPINDRIFT_CUDA_INCLUDE_DIR and
# SPINDRIFT_CUDA_LIBRARY_DIR. scripts/choose-cuda runs this file with `cmake -P` and reads its line.
cmake_policy(VERSION 3.25)

# Sets `folder` to the first of the further arguments that holds the file `name`, else to nothing.
function(spindrift_folder_with name)
  foreach(candidate IN LISTS ARGN)
    if(EXISTS "${candidate}/${name}")
      set(folder "${candidate}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(folder "" PARENT_SCOPE)
endfunction()

# Sets `version`, `headers` and `libraries` for the toolkit in `root`, and `problem` where it is
# unfit. `headers` is empty where there is no toolkit at all.
function(spindrift_examine_toolkit root)
  # NVIDIA's installer and conda keep the files under targets/; distributions use /usr's folders.
  cmake_host_system_information(RESULT cpu QUERY OS_PLATFORM)
  set(prefixes "${root}/targets/${cpu}-linux" "${root}/targets/sbsa-linux" "${root}")
  list(TRANSFORM prefixes APPEND /include OUTPUT_VARIABLE folders)
  spindrift_folder_with(cuda.h ${folders})
  set(headers "${folder}")
  if(NOT headers)
    set(problem "there is no CUDA toolkit in ${root}")
    return(PROPAGATE headers problem)
  endif()

  file(STRINGS "${headers}/cuda.h" line REGEX "^#define CUDA_VERSION [0-9]+" LIMIT_COUNT 1)
  string(REGEX MATCH "[0-9]+" number "${line}")
  math(EXPR major "0${number} / 1000")
  math(EXPR minor "0${number} % 1000 / 10")
  set(version ${major}.${minor})
  if(major LESS 12)
    set(problem "the toolkit in ${root} is CUDA ${version}, and 12 is the oldest that works")
    return(PROPAGATE headers problem)
  endif()

  cmake_path(GET headers PARENT_PATH prefix)
  spindrift_folder_with(libnvrtc.so.${major} "${prefix}/lib/${cpu}-linux-gnu" "${prefix}/lib64"
                        "${prefix}/lib")
  set(libraries "${folder}")

  set(missing "")
  foreach(name cudaTypedefs.h cudaGL.h cudaGLTypedefs.h nvrtc.h cufft.h crt/host_defines.h)
    if(NOT EXISTS "${headers}/${name}")
      list(APPEND missing ${name})
    endif()
  endforeach()
  math(EXPR cufft_major "${major} - 1")
  if(NOT libraries)
    list(APPEND missing libnvrtc.so.${major})
  elseif(NOT EXISTS "${libraries}/libcufft.so.${cufft_major}")
    list(APPEND missing libcufft.so.${cufft_major})
  endif()
  set(problem "")
  if(missing)
    list(JOIN missing ", " missing)
    set(problem "the toolkit in ${root} lacks ${missing}")
  endif()
  return(PROPAGATE version headers libraries problem)
endfunction()

function(spindrift_find_toolkit)
  # A toolkit that was asked for is never swapped for another.
  set(named "${CUDAToolkit_ROOT}")
  if(NOT named)
    set(named "$ENV{CUDAToolkit_ROOT}")
  endif()
  if(named)
    set(roots "${named}")
  else()
    set(roots "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../build/cuda" $ENV{CUDA_PATH} $ENV{CUDA_HOME}
              $ENV{CONDA_PREFIX} /usr/local/cuda /opt/cuda /usr)
  endif()

  set(problems "")
  foreach(root IN LISTS roots)
    file(REAL_PATH "${root}" root)
    spindrift_examine_toolkit("${root}")
    if(NOT problem)
      message(STATUS "Spindrift: CUDA ${version} in ${root}")
      set(SPINDRIFT_HAS_CUDA ON PARENT_SCOPE)
      set(SPINDRIFT_CUDA_INCLUDE_DIR "${headers}" PARENT_SCOPE)
      set(SPINDRIFT_CUDA_LIBRARY_DIR "${libraries}" PARENT_SCOPE)
      return()
    elseif(headers OR named)
      list(APPEND problems "${problem}")
    endif()
  endforeach()
  list(APPEND problems "no CUDA toolkit was found")
  list(GET problems 0 problem)
  message(STATUS "Spindrift: this build is CPU-only: ${problem}")
endfunction()

set(SPINDRIFT_HAS_CUDA OFF)
set(SPINDRIFT_CUDA_INCLUDE_DIR "")
set(SPINDRIFT_CUDA_LIBRARY_DIR "")
if(SPINDRIFT_CUDA OR CMAKE_SCRIPT_MODE_FILE)
  spindrift_find_toolkit()
else()
  message(STATUS "Spindrift: this build is CPU-only: SPINDRIFT_CUDA is off")
endif()
