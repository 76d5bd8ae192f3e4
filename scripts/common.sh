# shellcheck shell=bash
# What every script starts with. Sourced, not run. Given --help, the script prints the comment at its top and ends.
set -euo pipefail

if [[ ${1:-} == --help || ${1:-} == -h ]]; then
  sed -n '1d; /^#/!q; s/^# \?//p' "$0"
  exit
fi

source_root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
# shellcheck source=scripts/packages.sh
source "$source_root/scripts/packages.sh"

wrong_usage() {
  echo "$0: $*; see $0 --help" >&2
  exit 2
}

# Makes Clang use the C++ library of the g++ on the PATH, not the system's.
gcc_library_option() { echo "--gcc-install-dir=$(realpath "$(dirname "$(g++ -print-libgcc-file-name)")")"; }

# build PRESET TARGET...: in build/PRESET, which is configured already.
build() { cmake --build "build/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:2}"; }
