#!/usr/bin/env bash
# Plants a fault in every C++ file of a copy of the tree, and expects scripts/lint to name each.
set -euo pipefail

source=$(cd -- "$(dirname -- "$0")/../.." && pwd)
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
tar -C "$source" --exclude='./build*' --exclude=./.git -cf - . | tar -C "$copy" -xf -
cd "$copy"

mapfile -t files < <(find . \( -name '*.cpp' -o -name '*.h' \) -printf '%P\n')
for index in "${!files[@]}"; do
  echo "inline int* planted_$index() { return 0; }" >>"${files[index]}"
done

if scripts/lint >findings 2>&1; then
  echo "the linter passed a tree full of faults" >&2
  exit 1
fi
missed=0
for file in "${files[@]}"; do
  grep -q "/$file:.*modernize-use-nullptr" findings && continue
  echo "the linter missed the fault in $file" >&2
  missed=$((missed + 1))
done
echo "the linter found $((${#files[@]} - missed)) of ${#files[@]} planted faults"
((missed == 0))
