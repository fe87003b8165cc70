# Sourced by the scripts that make the pictures of the docs. It leaves them in a scratch folder.
# shellcheck shell=bash disable=SC2034 # The variables are for those scripts.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

spindrift=$build/bin/spindrift
images=$root/docs/images
[[ -x $spindrift ]] || fail "Build the program first: ./run build"
command -v convert >/dev/null || fail "Install ImageMagick (the package imagemagick)."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
