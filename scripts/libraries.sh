#!/bin/sh
# On Debian and Ubuntu, installs the system packages that Qt and OpenGL need, and any that are
# named as arguments. It does nothing on other systems, or if all are there.
set -eu
command -v apt-get >/dev/null || exit 0

packages="fonts-dejavu-core libdbus-1-3 libegl1 libegl-mesa0 libfontconfig1 libgl1 libgl1-mesa-dri
    libglib2.0-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0
    libxcb-render-util0 libxcb-shape0 libxcb-xkb1 libxkbcommon0 libxkbcommon-x11-0 $*"
python3 -c 'import ensurepip' 2>/dev/null || packages="$packages python3-venv"
# With a C compiler, Python's headers are all that `pip install .` needs to compile the engine.
headers=$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')
if [ ! -e "$headers/Python.h" ] && command -v gcc >/dev/null; then packages="$packages python3-dev"; fi

missing=""
for package in $packages; do
    # Newer releases have some libraries under a name that ends in t64.
    dpkg-query -W -f '${Status}\n' "$package" "${package}t64" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
[ "$(id -u)" = 0 ] && as_root="" || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
