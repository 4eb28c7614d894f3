#!/usr/bin/env python3
"""Solves seeded token-sliding puzzles of up to 40,000 vertices, and verifies each answer.

A puzzle is named SHAPE-VERTICES-TOKENS-COLOURS. Its gap is the length over the lower bound, less 1.
"""

import argparse
import json
import math
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from planner_cases import Maker, grid

# How many puzzles of each kind, and the kinds.
TIERS = {
    "small": (2, """grid-100-16-1 grid-100-25-1 grid-400-80-1 grid-100-12-12 grid-400-30-30
                    tree-200-40-1 tree-2000-400-1 tree-1000-100-100
                    graph-200-50-1 graph-1000-125-1 graph-200-20-20 graph-1000-80-80"""),
    "mixed": (2, "grid-100-12-3 grid-400-40-4 graph-200-24-4"),
    "large": (3, """grid-729-164-1 grid-1444-230-1 grid-2025-200-1 grid-625-75-75 tree-6000-1200-1
                    graph-500-125-1 graph-3000-375-1 graph-3400-340-340"""),
    "huge": (1, """grid-10000-2250-1 grid-40000-4000-1 grid-10000-1000-1000 tree-20000-4000-1
                   graph-20000-2500-1 graph-10000-1000-1000"""),
}


def config_of(make: Maker, kind: str) -> str:
    """A graph is a random tree with as many edges again. Each token tries 500 random slides."""
    shape, *numbers = kind.split("-")
    vertices, tokens, colours = map(int, numbers)
    if shape == "grid":
        edges = grid(math.isqrt(vertices), math.isqrt(vertices))
    else:
        edges = make.tree(vertices) if shape == "tree" else make.graph(vertices, 2 * vertices)
    return make.tokens(edges, tokens, 500 * tokens, colours)


def gap_of(binary: str, config: Path, seconds: float) -> float:
    answer = config.with_suffix(".json")
    subprocess.run([binary, "solve", config, "--quiet", "--format=json", f"--output={answer}",
                    f"--time-limit={seconds}"])
    report = json.loads(answer.read_text())
    length = report.get("length", math.inf)
    bound = report.get("lower_bound", length)
    if report["status"] != "limit":
        subprocess.run([binary, "verify", config, answer], check=True, stdout=subprocess.DEVNULL)
    print(f"{config.stem:24}{bound:8}{length:8}{report['seconds']:7.2f} s", flush=True)
    return float(length / bound - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the geodesic executable")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=10, help="the limit of each run")
    parser.add_argument("--only", default="", metavar="REGEX", help="picks by TIER/NAME")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        for tier, (copies, kinds) in TIERS.items():
            gaps = []
            for kind in kinds.split():
                make = Maker(args.seed)
                for _ in range(copies if re.search(args.only, f"{tier}/{kind}") else 0):
                    config = Path(folder) / f"{kind}.toml"
                    config.write_text(config_of(make, kind))
                    gaps.append(gap_of(args.binary, config, args.seconds))
            if gaps:
                print(f"{tier}: {gaps.count(0)} of {len(gaps)} proven, "
                      f"mean gap {statistics.mean(gaps):.2%}\n")


if __name__ == "__main__":
    main()
