#!/usr/bin/env bash
# Usage: SOURCE=CHECKOUT BUILD=FOLDER check.sh FUNCTION
# Each check works in a new folder outside the checkout, whose name has a space.
set -euo pipefail

scratch=$(mktemp -d -t 'geodesic package.XXXXXX')
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch/cache

fail() {
  echo "failed: $*" >&2
  exit 1
}
expect() { [[ $1 == "$2" ]] || fail "expected '$2', not '$1'"; }
expect_in() { [[ $1 == *"$2"* ]] || fail "'$2' is not in '$1'"; }

# It is moved afterwards, since a tarball may be unpacked anywhere.
install_here() {
  cmake --install "$BUILD" --prefix "$scratch/staged" >/dev/null
  mv staged prefix
}

check_program() {
  local prefix=$1 config code
  local geodesic=$prefix/bin/geodesic configs=$prefix/share/geodesic/configs
  diff -r "$SOURCE/configs" "$configs"
  expect_in "$("$geodesic" solve -q "$configs/tokens/martin-gardner.toml")" 'Solved in 25 moves'
  for config in "$configs"/{hanoi,tokens}/*.toml "$configs"/tiles/{eight,fourteen-fifteen}.toml; do
    code=0
    "$geodesic" solve -q --no-moves "$config" >/dev/null || code=$?
    ((code <= 1)) || fail "$config gave code $code"
  done
  "$geodesic" render -q "$configs/tokens/four-colours.toml" --output page.html
  expect_in "$(<page.html)" '</html>'
}

solves_and_renders() {
  install_here
  check_program "$scratch/prefix"
  expect "$(grep -rlIF -e "$SOURCE/" -e "$BUILD/" prefix/lib* prefix/include)" ''
}

# The real one works only while bash completes a line.
compopt() { COMPREPLY=("$2"); }

# What bash offers for the last of these words.
completions() {
  local COMP_WORDS=(geodesic "$@") COMP_CWORD=$# COMPREPLY=()
  _geodesic geodesic "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
}

documents_itself() {
  install_here
  local page command option
  page=$(groff -man -ww -Tascii -P-cbou -rLL=200n prefix/share/man/man1/geodesic.1 2>warnings)
  expect "$(<warnings)" ''
  zsh -n prefix/share/zsh/site-functions/_geodesic
  # shellcheck source=/dev/null
  source prefix/share/bash-completion/completions/geodesic
  for command in solve explore verify generate render scale; do
    expect_in "$(completions '')" "$command"
    expect_in "$page" "geodesic $command "
    for option in $(prefix/bin/geodesic "$command" --help | grep -oP '^  (-. \[ )?\K--[a-z-]+'); do
      expect_in "$(completions "$command" --) " "$option "
      expect_in "$page" "$option"
      expect_in "$(<prefix/share/zsh/site-functions/_geodesic)" "$option"
    done
  done
  expect "$(completions solve --method b)" 'bfs bidirectional bfhs'
  expect "$(completions explore --method b)" bfs
  expect "$(completions solve --symmetry = of)" off
  expect "$(completions verify --no-m)" ''
  expect "$(completions solve --threads '')" ''
  expect "$(completions solve --work-dir '')" dirnames
  expect "$(completions solve --count '')" default
}

# The code of a page's blocks in one language, without blank lines.
code_in() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$2" | grep -v -e '^```' -e '^$'; }

# run_example PAGE NAME
run_example() {
  local docs=prefix/share/doc/geodesic/docs
  diff <(code_in cpp "$docs/$1") <(grep . "$docs/$2/$2.cpp")
  diff <(code_in cmake "$docs/$1") <(grep . "$docs/$2/CMakeLists.txt")
  cmake -S "$docs/$2" -B "$2" -DCMAKE_PREFIX_PATH="$scratch/prefix"
  cmake --build "$2"
  "$2/$2" >steps
}

builds_tutorial() {
  install_here
  run_example tutorial.md rings
  expect "$(<steps)" "$(printf '%s: 43690 moves\n' dense symbolic astar)"
  run_example own-moves.md klotski
  expect "$(head -n 1 steps)" '25955 states, 116 steps'
  expect "$(wc -l <steps)" 118
  [[ $(tail -n 1 steps) =~ ^(.{4}\ ){3}.L ]] || fail "the last position is not a goal"
}

# build_user CMAKE-OPTIONS...
build_user() {
  cmake -S "$SOURCE/tests/package/user" -B build "$@"
  cmake --build build --parallel "$(nproc)"
  expect "$(build/promises)" kept
}

keeps_promises() {
  install_here
  build_user -DCMAKE_PREFIX_PATH="$scratch/prefix"

  # The engine needs none of the puzzles' libraries, and the puzzles say what they lack.
  local without=(-DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_DISABLE_FIND_PACKAGE_tomlplusplus=ON)
  cmake -S "$SOURCE/docs/klotski" -B engine "${without[@]}"
  expect_in "$(cmake -S "$SOURCE/tests/package/user" -B puzzles "${without[@]}" 2>&1)" toml++
}

packs() {
  cpack --config "$BUILD/CPackConfig.cmake" -B .
  local needed depends
  depends=$(dpkg-deb --field geodesic_*.deb Depends)
  for needed in graphviz libabsl libboost-program-options libnauty libtbb libzstd; do
    expect_in "$depends" $needed
  done
  dpkg-deb --extract geodesic_*.deb deb
  check_program "$scratch/deb/usr"
  expect "$(grep -rlF -e "$SOURCE/" -e "$BUILD/" deb/usr/bin)" ''
  mkdir tarball
  tar -xf geodesic-*.tar.gz -C tarball --strip-components 1
  check_program "$scratch/tarball"
}

expect_only_libraries() {
  expect_in "$(ctest --test-dir "$1" --show-only)" 'Total Tests: 0'
  expect "$(grep -iE '^(GTest|benchmark|boost_program_options)_DIR' "$1/CMakeCache.txt")" ''
  expect_in "$(<"$1/CMakeCache.txt")" $'CMAKE_BUILD_TYPE:STRING=\n'
}

# FetchContent ends in add_subdirectory, so one build serves for both.
nests() {
  cmake -S "$SOURCE/tests/package/user" -B nested -DSUBDIRECTORY="$SOURCE"
  expect_only_libraries nested

  git init --quiet repository
  cp -r "$SOURCE"/{CMakeLists.txt,cmake,configs,engine,puzzles} repository
  git -C repository add .
  git -C repository -c user.name=test -c user.email= commit --quiet --message 'The libraries'
  build_user -DREPOSITORY="file://$scratch/repository" -DCOMMIT="$(git -C repository rev-parse HEAD)"
  expect_only_libraries build
}

"$1"
