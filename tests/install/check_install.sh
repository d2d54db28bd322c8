#!/bin/bash
# Installs into a scratch folder, moves it, and runs the main job from there.
#
#   check_install.sh CMAKE BUILD_FOLDER PVPYTHON
set -euo pipefail

tests=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$1" --install "$2" --prefix "$scratch/first"
mv first prefix
# bin/plugins is where ParaView looks when the prefix is its own.
PV_PLUGIN_PATH=$scratch/prefix/bin/plugins "$3" --dr "$tests/main_job.py" "$scratch/prefix"
PYTHONPATH=$scratch/prefix/lib/python3/dist-packages "$3" --dr "$tests/plain_vtk.py"
