#!/usr/bin/env bash
# sandbox.sh FILE FUNCTION
# Runs one test on a copy of the scripts, in a folder whose name has a space. Shims stand in for
# every command that would install, download or look at a GPU.
set -euo pipefail

source_root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=/dev/null
source "$1"

sandbox=$(realpath "$(mktemp -d)")
trap 'rm -rf "$sandbox"' EXIT
project="$sandbox/my project"
mkdir -p "$project/cmake" "$sandbox/bin"
cp -R "$source_root"/{run,scripts,CMakePresets.json} "$project"
cp "$source_root/cmake/CudaToolkit.cmake" "$project/cmake"
cd "$sandbox"
touch calls

unset "${!SPINDRIFT_@}" "${!CUDA@}" CONDA_PREFIX DISPLAY WAYLAND_DISPLAY
export PATH=$sandbox/bin:$PATH
export SPINDRIFT_OS_RELEASE=$sandbox/os-release CUDAToolkit_ROOT=$sandbox/toolkit

# shim NAME [CODE] makes a command that logs its arguments to `calls`, then runs CODE.
shim() {
  printf '#!/usr/bin/env bash\necho "%s $*" >>%q\n%s\n' "$1" "$sandbox/calls" "${2-}" \
    >"$sandbox/bin/$1"
  chmod +x "$sandbox/bin/$1"
}

distribution() { printf '%s\n' "$@" >"$SPINDRIFT_OS_RELEASE"; }

# Makes every package look installed but those named.
missing_packages() {
  shim dpkg-query "for name in \"\${@:3}\"; do
    [[ ' $* ' == *\" \$name \"* ]] || echo -n \"<\$name installed>\"
  done"
}

needs() {
  command -v "$1" >/dev/null && return
  echo "Skipped: $1 is not installed."
  exit 77
}

failure() {
  echo "FAILED at line ${BASH_LINENO[1]}: $1"
  tail -n 40 "$sandbox"/{out,err,calls}
  exit 1
}

# expect_status N COMMAND... runs the command with no terminal, into the files `out` and `err`.
expect_status() {
  local status=0
  "${@:2}" </dev/null >"$sandbox/out" 2>"$sandbox/err" || status=$?
  ((status == $1)) || failure "exit status $status, not $1"
}

expect_in() { grep -qF -- "$2" "$sandbox/$1" || failure "'$2' is not in $1"; }
expect_not_in() { ! grep -qF -- "$2" "$sandbox/$1" || failure "'$2' is in $1"; }
expect_exactly() { [[ $(<"$sandbox/$1") == "$2" ]] || failure "$1 is not '$2'"; }

distribution ID=debian VERSION_CODENAME=bookworm
missing_packages ""
shim id 'echo 1000'
shim sudo
shim apt-get
shim nvidia-smi 'exit 9'
shim python3 'exit 1'
"$2"
