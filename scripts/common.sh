# Sourced by every script. Their messages go to standard error, which leaves standard output to
# the program.
# shellcheck shell=bash disable=SC2034 # The variables are for those scripts.
set -euo pipefail
unset CDPATH

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build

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
