# Sourced by every script. Their messages go to standard error, which leaves standard output to
# the program.
# shellcheck shell=bash disable=SC2034 # The variables are for those scripts.
set -euo pipefail
unset CDPATH

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build
checks=${SPINDRIFT_CHECK_FOLDER:-$root/build-checks} # What the slow checks keep between runs.

say() { printf '%s\n' "$@" >&2; }

fail() {
  say "$@"
  exit 1
}

usage_error() {
  say "$@"
  exit 2
}

has_terminal() { [[ -t 0 && -t 2 ]]; }

# Unpacks the wheels that pip takes from the further arguments into folder $1.
# A download installs nothing into Python, so it needs no virtual environment (PEP 668).
download_wheels() {
  local wheel
  PIP_REQUIRE_VIRTUALENV=false python3 -m pip download --disable-pip-version-check --no-input \
    --no-cache-dir --no-deps --only-binary :all: --dest "$1" "${@:2}" || return
  for wheel in "$1"/*.whl; do
    python3 -m zipfile --extract "$wheel" "$1" || return
  done
}
