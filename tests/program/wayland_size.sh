#!/usr/bin/env bash
# xvfb-run wayland_size.sh PROGRAM
# On a Wayland monitor of scale 2, --size is in pixels, and the default size doubles. It needs
# GLFW 3.4 and Weston, so scripts/check-debian runs it and CI does not.
set -euo pipefail

XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR WAYLAND_DISPLAY=monitor
# On X, since a headless Weston has no seat, and GLFW 3.4 crashes without one.
weston --backend=x11 --renderer=pixman --scale=2 --socket=monitor &>"$XDG_RUNTIME_DIR/log" &
trap 'kill $!; wait; rm -rf "$XDG_RUNTIME_DIR"' EXIT
unset DISPLAY
for _ in {1..300}; do
  [[ -S $XDG_RUNTIME_DIR/monitor ]] || sleep 0.1
done

program=$1
expect_size() {
  local stats=$XDG_RUNTIME_DIR/stats.json
  "$program" ocean --preset classic --backend cpu --frames 3 --stats "$stats" "${@:2}"
  tr -d ' \n' <"$stats" | grep -qF "\"size\":[$1]" && return
  echo "With '${*:2}', the picture is not of $1 pixels." >&2
  return 1
}
expect_size 320,200 --size 320x200
expect_size 2560,1440
