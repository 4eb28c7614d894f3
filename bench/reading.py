#!/usr/bin/env python3
"""Measures the reading of large token puzzles, and prints the table of docs/performance.md.

Usage: bench/reading.py build/geodesic
"""

import itertools
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

Edges = list[tuple[int, int]]

RUNS = 3


def grid(side: int) -> Edges:
    cells = side * side
    across = [(cell, cell + 1) for cell in range(cells) if (cell + 1) % side != 0]
    return across + [(cell, cell + side) for cell in range(cells - side)]


def queens(side: int) -> Edges:
    lines: dict[tuple[int, int], list[int]] = {}
    for y, x in itertools.product(range(side), repeat=2):
        for line in enumerate((x, y, x + y, x - y)):
            lines.setdefault(line, []).append(y * side + x)
    return [edge for line in lines.values() for edge in itertools.combinations(line, 2)]


def ends_on(vertices: int, edges: Edges) -> tuple[list[int], list[int]]:
    """Deals a greedy independent set to the start and the goal in turn."""
    earlier: list[list[int]] = [[] for _ in range(vertices)]
    for edge in edges:
        earlier[max(edge)].append(min(edge))
    chosen: set[int] = set()
    for vertex in range(vertices):
        if chosen.isdisjoint(earlier[vertex]):
            chosen.add(vertex)
    dealt = sorted(chosen)
    return dealt[:-1:2], dealt[1::2]


def write_forms(folder: Path, vertices: int, edges: Edges) -> list[list[str]]:
    """Writes one puzzle in three forms, and returns the files that name each."""
    start, goal = ends_on(vertices, edges)

    def write(name: str, lines: Iterable[str]) -> str:
        with open(folder / name, "w", encoding="utf-8") as file:
            file.writelines(line + "\n" for line in lines)
        return str(folder / name)

    def config(name: str, board: str, name_of: Callable[[int], object]) -> str:
        ends = (f"{key} = {json.dumps([name_of(vertex) for vertex in end])}"
                for key, end in (("start", start), ("goal", goal)))
        return write(name, ['puzzle = "tokens"', 'rule = "jump"', board, *ends])

    graph = write("g.col", itertools.chain([f"p {vertices} {len(edges)}"],
                                           (f"e {a + 1} {b + 1}" for a, b in edges)))
    tokens = write("g.dat", (" ".join([key, *(str(vertex + 1) for vertex in end)])
                             for key, end in (("s", start), ("t", goal))))
    write("g.csv", (f"room {a},room {b}" for a, b in edges))
    return [[graph, tokens],
            [config("list.toml", 'graph = "g.csv"', lambda vertex: f"room {vertex}")],
            [config("inline.toml", "edges = " + json.dumps(edges), int)]]


def measure(command: list[str]) -> tuple[float, int]:
    """CPU seconds and peak kilobytes. A child of this large process would inherit its peak."""
    done = subprocess.run(["time", "--format=%U %S %M", *command], capture_output=True, text=True)
    if "depth limit" not in done.stdout:
        sys.exit(done.stdout + done.stderr)
    user, system, peak = done.stderr.split()[-3:]
    return float(user) + float(system), int(peak)


def main(program: str) -> None:
    print("| Graph | Vertices | Edges | Pair | Edge list | TOML |\n|---|--:|--:|--:|--:|--:|")
    for shape, sides in ((grid, (200, 347, 633)), (queens, (60, 87, 129))):
        for side in sides:
            edges = shape(side)
            cells = [f"{shape.__name__} {side}", f"{side * side:,}", f"{len(edges):,}"]
            with tempfile.TemporaryDirectory() as folder:
                for files in write_forms(Path(folder), side * side, edges):
                    command = [program, "solve", *files, "--max-depth=0", "--threads=1"]
                    seconds, peak = min(measure(command) for _ in range(RUNS))
                    cells.append(f"{seconds:.2f} s, {peak // 1024} MiB")
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(os.path.abspath(sys.argv[1]))
