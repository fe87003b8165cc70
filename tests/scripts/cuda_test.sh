# shellcheck shell=bash disable=SC2154 # sandbox.sh sets the variables.

choose_cuda() { "$project/scripts/choose-cuda"; }

# Each argument is a line of nvidia-smi: "DRIVER, COMPUTE_CAPABILITY".
gpus() { shim nvidia-smi "printf '%s\n' ${*@Q}"; }

# toolkit MAJOR MINOR [HEADER_FOLDER LIBRARY_FOLDER] makes a hollow toolkit in `toolkit`.
toolkit() {
  local headers=toolkit/${3:-include} libraries=toolkit/${4:-lib64}
  rm -rf toolkit
  mkdir -p "$headers/crt" "$libraries"
  echo "#define CUDA_VERSION $(($1 * 1000 + $2 * 10))" >"$headers/cuda.h"
  touch "$headers"/{cudaTypedefs,cudaGL,cudaGLTypedefs,nvrtc,cufft,crt/host_defines}.h \
    "$libraries"/lib{nvrtc,nvrtc-builtins,nvJitLink}.so."$1" "$libraries/libcufft.so.$(($1 - 1))"
}

# Makes pip deliver a hollow CUDA 13.
working_pip() {
  toolkit 13 0 include lib
  mv toolkit wheel
  shim python3 "case \$2:\$3 in
    pip:download) touch cuda.whl ;;
    zipfile:*) mkdir nvidia cuda.dist-info && cp -R '$sandbox/wheel' nvidia/cu13 ;;
  esac"
}

# Runs choose-cuda on a terminal, and types $1.
answer() { script -qec "'$project/scripts/choose-cuda'" /dev/null <<<"$1"; }

# Configures a project that only looks for the toolkit, always in the same build folder.
configure() {
  cat >"$project/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.25)
project(Probe NONE)
set(SPINDRIFT_CUDA ON)
include(cmake/CudaToolkit.cmake)
message(STATUS "${SPINDRIFT_HAS_CUDA} <${SPINDRIFT_CUDA_INCLUDE_DIR}> <${SPINDRIFT_CUDA_LIBRARY_DIR}>")
END
  cmake -S "$project" --preset default "$@"
}

test_cmake_knows_each_layout() {
  needs ninja
  local cpu layout headers libraries
  cpu=$(uname -m)
  for layout in "include lib64" "include lib" "include lib/$cpu-linux-gnu" \
    "targets/$cpu-linux/include targets/$cpu-linux/lib"; do
    read -r headers libraries <<<"$layout"
    toolkit 12 4 "$headers" "$libraries"
    expect_status 0 configure
    expect_in out "ON <$sandbox/toolkit/$headers> <$sandbox/toolkit/$libraries>"
  done
}

test_cmake_follows_a_new_root_and_refuses_cuda_11() {
  needs ninja
  toolkit 11 8
  mv toolkit old
  toolkit 13 0
  expect_status 0 configure "-DCUDAToolkit_ROOT=$sandbox/toolkit"
  expect_in out "ON <$sandbox/toolkit/include>"
  expect_status 0 configure "-DCUDAToolkit_ROOT=$sandbox/old"
  expect_in out "CPU-only: the toolkit in $sandbox/old is CUDA 11.8"
  expect_in out "OFF <> <>"
}

test_no_driver_means_no_offer() {
  expect_status 0 choose_cuda
  expect_exactly err ""
}

test_a_suitable_toolkit_means_no_offer() {
  toolkit 12 4
  gpus "580.65.06, 8.9"
  expect_status 0 choose_cuda
  expect_exactly out "$sandbox/toolkit"
  expect_exactly err ""
}

test_the_offer_suits_driver_and_card() {
  local installed driver card offer reason
  while read -r installed driver card offer reason; do
    rm -rf toolkit
    [[ $installed == none ]] || toolkit "${installed%.*}" "${installed#*.}"
    gpus "$driver, $card"
    expect_status 0 choose_cuda
    expect_in err "packages for CUDA $offer ("
    expect_in err "$reason"
    expect_in err SPINDRIFT_FETCH_CUDA=yes
  done <<'END'
none 580.65.06 7.5  13.0 there is no CUDA toolkit
none 575.57.08 8.6  12.9 there is no CUDA toolkit
none 581.15    6.1  12.9 there is no CUDA toolkit
11.8 525.60.13 8.6  12.9 is CUDA 11.8
13.0 550.54.14 8.6  12.9 needs driver 580
13.0 580.65.06 7.0  12.9 does not support this card (sm_70)
12.0 580.65.06 12.0 13.0 does not support this card (sm_120)
14.0 580.65.06 8.9  13.0 CUDA 14.0 is newer
END
  expect_not_in calls python3
}

test_the_offer_suits_every_card() {
  gpus "580.65.06, 8.9" "580.65.06, 6.1"
  expect_status 0 choose_cuda
  expect_in err "packages for CUDA 12.9"
}

test_a_toolkit_without_nvrtc_gets_an_offer() {
  toolkit 13 0
  rm toolkit/lib64/libnvrtc.so.13
  gpus "580.65.06, 8.9"
  expect_status 0 choose_cuda
  expect_in err "lacks libnvrtc.so.13"
  expect_in err "packages for CUDA 13.0"
}

test_a_driver_too_old_for_any_offer_is_named() {
  gpus "515.43.04, 8.6"
  expect_status 0 choose_cuda
  expect_in err "needs driver 525, and this one is 515.43.04"
  expect_not_in err SPINDRIFT_FETCH_CUDA
}

test_a_no_is_remembered_until_overruled() {
  needs script
  gpus "580.65.06, 8.9"
  working_pip
  expect_status 0 answer n
  expect_in out "Download them?"
  expect_status 0 answer y
  expect_not_in out "Download them?"
  expect_not_in calls python3
  SPINDRIFT_FETCH_CUDA=yes expect_status 0 choose_cuda
  expect_exactly out "$project/build/cuda"
}

test_a_no_without_a_terminal_is_remembered() {
  gpus "580.65.06, 8.9"
  SPINDRIFT_FETCH_CUDA=no expect_status 0 choose_cuda
  expect_status 0 choose_cuda
  expect_exactly err ""
  expect_not_in calls python3
}

test_a_yes_fetches_a_toolkit_that_later_runs_use() {
  needs script
  gpus "580.65.06, 8.9"
  working_pip
  expect_status 0 answer y
  expect_in calls nvidia-cuda-nvrtc==13.
  expect_status 0 choose_cuda
  expect_exactly out "$project/build/cuda"
  expect_exactly err ""
}

test_a_failed_download_leaves_nothing_and_the_build_goes_on() {
  gpus "550.54.14, 8.6"
  SPINDRIFT_FETCH_CUDA=yes expect_status 0 choose_cuda
  expect_in calls nvidia-cuda-nvrtc-cu12==12.
  expect_in err "could not be downloaded"
  expect_status 0 ls -A "$project/build"
  expect_exactly out ""
}
