# shellcheck shell=bash
# Shared by the scripts beside it, which source it.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034  # Used by the scripts that source this one.
build_dir=${MANIFOLD_BUILD_DIR:-$root/build}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages GROUP...: installs what is missing from those groups of packages.txt.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian: assuming the equivalents of scripts/packages.txt are installed." >&2
    return
  fi
  local group packages package missing=()
  while read -r group packages; do
    [[ " $* " == *" $group "* ]] || continue
    for package in $packages; do
      if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
        missing+=("$package")
      fi
    done
  done <"$root/scripts/packages.txt"
  if ((${#missing[@]} > 0)); then
    echo "Installing ${missing[*]}"
    as_root apt-get update
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install --yes --no-install-recommends "${missing[@]}"
  fi
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1 generator=()
  shift
  # A folder that is already configured keeps its generator.
  [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@"
}

# build FOLDER [TARGET...]
build() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:-all}"
}
