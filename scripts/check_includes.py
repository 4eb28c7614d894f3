#!/usr/bin/env python3
"""Fails if folders under ROOT/engine, puzzles and cli include each other, even by way of others.

Usage: check_includes.py ROOT
"""

import graphlib
import re
import sys
from collections import defaultdict
from pathlib import Path

INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


def includes_between_folders(root: Path) -> dict[Path, dict[Path, str]]:
    """For each folder, the others that it includes, each with one line that does so."""
    found: dict[Path, dict[Path, str]] = defaultdict(dict)
    for top in ("engine", "puzzles", "cli"):
        for path in sorted((root / top).rglob("*")):
            if path.suffix not in (".h", ".cpp"):
                continue
            source = path.relative_to(root)
            for header in map(Path, INCLUDE.findall(path.read_text(encoding="utf-8"))):
                if header.parent != source.parent:
                    found[source.parent][header.parent] = f"{source} includes {header}"
    return found


def main() -> int:
    includes = includes_between_folders(Path(sys.argv[1]))
    try:
        graphlib.TopologicalSorter(includes).prepare()
    except graphlib.CycleError as error:
        circle: list[Path] = error.args[1]
        print("these folders include each other:", file=sys.stderr)
        for included, folder in zip(circle, circle[1:]):
            print("  " + includes[folder][included], file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
