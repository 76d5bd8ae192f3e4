# shellcheck shell=bash
# Installing what the other scripts lack. Sourced, not run.

cache_root=${XDG_CACHE_HOME:-$HOME/.cache}/apdkit
# shellcheck disable=SC2034  # for the scripts that boot the emulated board
board_packages=(qemu-system-arm mtools dosfstools e2fsprogs device-tree-compiler cpio kmod)

# install_packages PACKAGE...: installs those that are missing. COMMAND:PACKAGE is satisfied by any such command.
install_packages() {
  local wanted missing=() as_root=()
  for wanted in "$@"; do
    if [[ $wanted == *:* ]]; then
      command -v "${wanted%%:*}" >/dev/null || missing+=("${wanted#*:}")
    elif [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$wanted" 2>/dev/null) != installed* ]]; then
      missing+=("$wanted")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. Install your system's equivalents of these, then use cmake: ${missing[*]}" >&2
    return 1
  fi
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "${missing[@]}" >&2
}

# foreign ARCH APT_COMMAND ARG...: apt for a board's architecture, with its own state. The host's packages stay untouched.
foreign() {
  local state=$cache_root/$1/apt
  mkdir -p "$state"/{lists,archives}/partial
  "$2" -oAPT::Architecture="$1" -oAPT::Architectures="$1" -oAPT::Sandbox::User="$(id -un)" \
    -oDir::State::Lists="$state/lists" -oDir::State::status=/dev/null -oDir::Cache="$state" "${@:3}"
}

# foreign_lists ARCH: fetches the package lists, at most once an hour.
foreign_lists() {
  local stamp=$cache_root/$1/apt/updated
  [[ -z $(find "$stamp" -mmin -60 2>/dev/null) ]] || return 0
  if ! foreign "$1" apt-get -qq update; then
    echo "apt's sources have no packages for $1. Add a source that has (on Ubuntu, its ports archive)." >&2
    return 1
  fi
  touch "$stamp"
}

# unpack_foreign ARCH NAME PACKAGE...: unpacks the packages, without their dependencies, once into the cache's
# folder NAME, and prints its path.
unpack_foreign() (
  set -e
  local target=$1 folder=$cache_root/$1/$2 debs deb
  shift 2
  mkdir -p "$folder"
  exec 9>"$cache_root/$target/lock"
  flock 9
  if [[ $(cat "$folder.packages" 2>/dev/null) != "$*" ]]; then
    echo "Unpacking $target packages into $folder: $*" >&2
    foreign_lists "$target" || exit
    debs=$(mktemp -d)
    trap 'rm -rf "$debs"' EXIT
    (cd "$debs" && foreign "$target" apt-get -qq download "$@") >&2 || exit
    for deb in "$debs"/*.deb; do dpkg -x "$deb" "$folder" || exit; done
    echo "$*" >"$folder.packages"
  fi
  echo "$folder"
)

# install_node_packages: the linters and the browser driver of package.json, in the current folder.
install_node_packages() {
  install_packages npm:npm
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --silent --no-audit --no-fund
}
