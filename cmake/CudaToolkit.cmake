# Finds CUDA's headers, and the folder of NVRTC and cuFFT. Nothing is linked and nvcc is not needed,
# so FindCUDAToolkit, which wants both, is not used.
#
# Reads CUDAToolkit_ROOT. Sets SPINDRIFT_HAS_CUDA, SPINDRIFT_CUDA_INCLUDE_DIR and
# SPINDRIFT_CUDA_LIBRARY_DIR.
set(SPINDRIFT_HAS_CUDA OFF)
if(SPINDRIFT_CUDA)
  set(roots ${CUDAToolkit_ROOT} $ENV{CUDAToolkit_ROOT} $ENV{CUDA_PATH} /usr/local/cuda /opt/cuda)
  find_path(SPINDRIFT_CUDA_INCLUDE_DIR cudaTypedefs.h HINTS ${roots} PATH_SUFFIXES include)
endif()
if(SPINDRIFT_CUDA AND SPINDRIFT_CUDA_INCLUDE_DIR)
  set(SPINDRIFT_HAS_CUDA ON)
  set(SPINDRIFT_CUDA_LIBRARY_DIR ${SPINDRIFT_CUDA_INCLUDE_DIR}/../lib)
  message(STATUS "Spindrift: CUDA headers in ${SPINDRIFT_CUDA_INCLUDE_DIR}")
else()
  message(STATUS "Spindrift: no CUDA toolkit, so this build is CPU-only")
endif()
