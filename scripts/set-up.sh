# shellcheck shell=bash
# Sourced by the other scripts. Nothing here writes to stdout, reads stdin or changes directory:
# those belong to the program that runs afterwards.

root=$(cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." >/dev/null && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

build_packages=(
  g++ cmake ninja-build pkgconf libabsl-dev libboost-dev libboost-program-options-dev
  libnauty2-dev libtbb-dev libtomlplusplus-dev nlohmann-json3-dev libgtest-dev libgmock-dev
  libexpat1-dev libutf8proc-dev zlib1g-dev libzstd-dev graphviz librsvg2-bin fonts-dejavu-core
)
# To play the rendered pages, to run ranks, and to check what is installed and packed.
test_packages=(
  chromium chromium-sandbox nodejs libopenmpi-dev openmpi-bin groff-base zsh git dpkg-dev file
  python3-dev pybind11-dev python3-networkx firefox-esr node-ws poppler-utils
)
# Only Debian's own Python sees its packages.
# shellcheck disable=SC2034
python_settings=(GEODESIC_PYTHON=ON "Python_EXECUTABLE=$(PATH=/usr/bin:$PATH command -v python3 || echo /usr/bin/python3)")
# shellcheck disable=SC2034
test_commands=(chromium firefox-esr node neato rsvg-convert pdftotext mpirun groff zsh)
# shellcheck disable=SC2034
clang_packages=(clang-16 libclang-rt-16-dev llvm-16)
# Clang 14, Debian 12's default, cannot parse GCC 12's ranges.
lint_commands=(clang-format-16 clang-tidy-16 shellcheck flake8 mypy eslint)
# shellcheck disable=SC2034
lint_packages=("${lint_commands[@]}" libbenchmark-dev libopenmpi-dev node-css-tree node-typescript
  python3-dev pybind11-dev)

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

# Code 3, as when the machine fails geodesic itself: 1 would read as "proven unsolvable".
give_up() {
  say "$@"
  exit 3
}

# stage NAME COMMAND...: runs the command and says how long it took.
stage() {
  local name=$1 began=$SECONDS code=0
  shift
  "$@" || code=$?
  say "$name took $((SECONDS - began)) s"
  return "$code"
}

# Installs those of the named Debian packages that are missing. Where it may not, it names them and
# goes on, since the same software may be there by other means.
install_packages() {
  command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null || ! { sudo -n true 2>/dev/null || sudo -v; }; then
      say "packages are missing; as root, run: apt-get install ${missing[*]}"
      return 0
    fi
    apt=(sudo "${apt[@]}")
  fi
  say "installing ${missing[*]}"
  "${apt[@]}" update </dev/null >&2 || say "could not refresh the package lists; trying the old ones"
  "${apt[@]}" -o DPkg::Lock::Timeout=120 install -y --no-install-recommends "${missing[@]}" \
    </dev/null >&2 || give_up "could not install ${missing[*]}"
}

name_missing_commands() {
  local name missing=()
  for name in "$@"; do command -v "$name" >/dev/null || missing+=("$name"); done
  ((${#missing[@]} == 0)) || { say "please install ${missing[*]}" && false; }
}

need_commands() { name_missing_commands "$@" || exit 3; }

# configure FOLDER NAME=VALUE...: makes FOLDER a release build with these CMake settings, and is
# quick if it is one already.
configure() {
  local folder=$1 setting current=true options=()
  local cache=$folder/CMakeCache.txt
  shift
  local compiler=${CXX:-c++}
  need_commands cmake "${compiler%% *}"  # it may come with flags

  # A cache that came along with a moved checkout, or from a failed attempt, is of no use.
  if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache" ||
    [[ ! -f $folder/build.ninja && ! -f $folder/Makefile ]]; then
    current=false
    options+=(--fresh)
    if command -v ninja >/dev/null; then options+=(-G Ninja); fi
  fi
  for setting in CMAKE_BUILD_TYPE=Release "$@"; do
    grep -qsx "${setting%%=*}:[A-Z]*=${setting#*=}" "$cache" || current=false
    options+=("-D$setting")
  done
  if $current || cmake -S "$root" -B "$folder" "${options[@]}" </dev/null >&2; then return; fi
  rm -f "$cache"  # its settings would make every later build fail too
  give_up "CMake failed, and says why above. On Debian the build needs: ${build_packages[*]};" \
    "the tests also need: ${test_packages[*]}"
}

# build TARGET NAME=VALUE...: installs, configures and builds in build/.
build() {
  local target=$1
  shift
  need_commands flock
  mkdir -p "$root/build" || give_up "cannot create $root/build"
  {
    flock 9  # both ends of a pipeline may come here at once
    install_packages "${build_packages[@]}"
    configure "$root/build" "$@"
    cmake --build "$root/build" --target "$target" --parallel "$jobs" </dev/null >&2 9>&- ||
      give_up "the build failed"
  } 9>>"$root/build/.lock"
}

# build_preset PRESET BUILD-OPTIONS...: configures and builds in build/PRESET.
build_preset() {
  local preset=$1
  shift
  need_commands cmake ninja clang++-16
  cmake -S "$root" --preset "${preset%-quick}" </dev/null >&2 ||
    give_up "CMake failed, and says why above"
  (cd "$root" && cmake --build --preset "$preset" --parallel "$jobs" "$@") </dev/null >&2 ||
    give_up "the build failed"
}
