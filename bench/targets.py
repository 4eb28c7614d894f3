#!/usr/bin/env python3
"""Times whole runs of geodesic against single-purpose reference programs.

Every program runs once in each round, so that all meet the same noise, and
medians are compared. The answers are checked against published ones.
"""

import argparse
import csv
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
FOUR_PEGS = ROOT / "configs/hanoi/four-pegs.toml"
Report = dict[str, Any]


@dataclass
class Job:
    """Commands whose times add up, each printing lines of JSON."""

    commands: list[list[str]]
    check: Callable[[list[Report]], bool] = bool
    prepare: Callable[[], object] = object
    times: list[float] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)

    def run(self) -> None:
        self.prepare()
        began = time.perf_counter()
        text = "".join(subprocess.check_output(command, text=True) for command in self.commands)
        self.times.append(time.perf_counter() - began)
        self.reports = [json.loads(line) for line in text.splitlines()]
        if not self.check(self.reports):
            raise SystemExit(f"wrong answer from {' '.join(self.commands[0])}")

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)

    def total(self, key: str) -> float:
        return float(sum(report[key] for report in self.reports))

    def rate(self, key: str) -> float:
        return self.total(key) / self.seconds

    @property
    def bytes_per_state(self) -> float:
        return self.total("peak_memory_bytes") / self.total("states")


@dataclass
class Row:
    name: str
    jobs: list[Job]
    figure: Callable[..., str]  # of the jobs


def boards_in(rows: list[dict[str, str]], cells: int) -> list[tuple[list[int], int]]:
    return [([int(x[f"t{cell}"]) for cell in range(cells)], int(x["optimal"])) for x in rows]


class Bench:
    """Makes the jobs."""

    def __init__(self, geodesic: Path, data: Path, scratch: Path) -> None:
        self.program = str(geodesic)
        self.data = data
        self.scratch = scratch

    def known(self, name: str) -> list[dict[str, str]]:
        lines = (self.data / "known" / name).read_text(encoding="utf-8").splitlines()
        return list(csv.DictReader((x for x in lines if not x.startswith("#")), delimiter="\t"))

    def yardstick(self, *calls: str) -> Job:
        return Job([[str(self.data / "yardstick/run"), *call.split()] for call in calls])

    def geodesic(self, verb: str, configs: list[Path], options: str) -> Job:
        call = [self.program, verb, *map(str, configs), "--format=json", "--quiet"]
        return Job([call + options.split()])

    def four_pegs(self, disks: int, options: str) -> Job:
        job = self.geodesic("explore", [FOUR_PEGS], f"--set disks={disks} {options}")
        layers = [int(x["states"]) for x in self.known("hanoi4-layers.tsv") if int(x["n"]) == disks]
        job.check = lambda reports: bool(
            reports[0]["states"] == 4**disks and (not layers or reports[0]["layers"] == layers)
        )
        return job

    def on_ranks(self, ranks: int, job: Job) -> Job:
        """The same under mpirun, kept to shared memory and loopback."""
        launcher = f"mpirun -n {ranks} --oversubscribe --mca pml ob1 --mca btl self,vader"
        launcher += " --mca oob_tcp_if_include lo" + " --allow-run-as-root" * (os.geteuid() == 0)
        return Job([launcher.split() + command for command in job.commands], job.check)

    def korf_boards(self, step: int) -> list[tuple[list[int], int]]:
        return boards_in(self.known("korf100.tsv")[::step], 16)

    def korf(self, step: int, options: str) -> Job:
        return self.tiles(self.korf_boards(step), options)

    def tiles(self, boards: list[tuple[list[int], int]], options: str) -> Job:
        def grid(tiles: list[int]) -> list[list[int]]:
            side = math.isqrt(len(tiles))
            return [tiles[row : row + side] for row in range(0, len(tiles), side)]

        configs = [self.scratch / f"{'-'.join(map(str, tiles))}.toml" for tiles, _ in boards]
        for config, (tiles, _) in zip(configs, boards):
            text = f'puzzle = "tiles"\nstart = {grid(tiles)}\ngoal = {grid(sorted(tiles))}\n'
            config.write_text(text, encoding="utf-8")
        job = self.geodesic("solve", configs, options)
        job.check = lambda reports: [x["length"] for x in reports] == [x[1] for x in boards]
        return job


def faster(ours: Job, other: Job) -> str:
    mine, theirs = ours.seconds, other.seconds
    return f"{mine:.2f} s against {theirs:.2f} s: {theirs / mine:.2f}x"


def faster_and_smaller(ours: Job, other: Job) -> str:
    return f"{faster(ours, other)}, {ours.bytes_per_state:.3f} bytes a state"


def faster_and_shared(ours: Job, other: Job) -> str:
    share = ours.total("peak_memory_bytes") / other.total("peak_memory_bytes")
    return f"{faster(ours, other)}, {share:.0%} of the memory on the first rank"


def rates(key: str) -> Callable[[Job, Job], str]:
    def figure(ours: Job, other: Job) -> str:
        mine, theirs = ours.rate(key) / 1e6, other.rate(key) / 1e6
        return f"{mine:.0f} against {theirs:.0f} million a second: {mine / theirs:.2f}x"

    return figure


def alone(ours: Job, other: Job) -> str:
    peak = max(report["peak_memory_bytes"] for report in ours.reports) / 1e6
    return f"{ours.seconds:.2f} s, {peak:.0f} MB: {ours.seconds / other.seconds:.2f}x its time"


def all_rows(bench: Bench) -> list[Row]:
    def on_1_and_2(make: Callable[[str], Job], options: str) -> list[Job]:
        return [make(f"{options} --threads {threads}") for threads in (1, 2)]

    def census(options: str, states: int) -> Job:
        job = bench.geodesic("explore", [FOUR_PEGS], f"{options} --threads 2")
        job.check = lambda reports: bool(reports[0]["states"] == states)
        return job

    words = bench.yardstick("words 15")
    prefetch = bench.yardstick("prefetch 13")
    tiles = bench.yardstick(*(f"tiles {' '.join(map(str, x))}" for x, _ in bench.korf_boards(20)))
    bfs = on_1_and_2(partial(bench.four_pegs, 13), "--method bfs --symmetry off")
    symmetric = bench.four_pegs(13, "--method bfs --threads 1")
    ranks, symmetric_ranks = ([bench.on_ranks(n, x) for n in (2, 1)] for x in (bfs[0], symmetric))
    dense = on_1_and_2(partial(bench.four_pegs, 15), "--symmetry off")
    manhattan = on_1_and_2(partial(bench.korf, 20), "--heuristic manhattan")
    five_pegs = census("--set disks=13 --set pegs=5", 5**13)
    linear = census("--set disks=14 --set arcs=linear", 4**14)
    cyclic = census("--set disks=14 --set arcs=cyclic", 4**14)

    twenty = bench.geodesic("solve", [FOUR_PEGS], "--set disks=20 --threads 2")
    twenty.check = lambda reports: len(reports[0]["moves"]) == 289
    three_by_four = [ROOT / "configs/tiles/three-by-four.toml"]
    board_serial, board = on_1_and_2(partial(bench.geodesic, "explore", three_by_four), "")
    known = [x for x in bench.known("tiles-layers.tsv") if {x["rows"], x["cols"]} == {"3", "4"}]
    board.check = lambda reports: bool(reports[0]["layers"] == [int(x["states"]) for x in known])
    cold, warm = (bench.korf(1, "--threads 2") for _ in range(2))
    cold.prepare = partial(shutil.rmtree, bench.scratch / "cache", ignore_errors=True)
    easiest = sorted(bench.known("korf50.tsv"), key=lambda row: int(row["cr_zpdb"]))[:10]
    twenty_four = bench.tiles(boards_in(easiest, 25), "--threads 2")
    seventeen = [bench.four_pegs(17, f"--threads {threads}") for threads in (1, 2)]
    seventeen[0] = bench.on_ranks(2, seventeen[0])

    return [
        Row("dense, 15 disks / words", [bench.four_pegs(15, "--threads 2"), words], faster),
        Row("dense, no symmetry, 1 thread / words", [dense[0], words], faster_and_smaller),
        Row("dense, 2 threads / 1", [dense[1], dense[0]], faster),
        Row("dense, 5 pegs / words", [five_pegs, words], rates("states")),
        Row("dense, linear / words", [linear, words], rates("states")),
        Row("dense, cyclic / words", [cyclic, words], rates("states")),
        Row("large, explore 18 disks / words", [bench.four_pegs(18, "--threads 2"), words], alone),
        Row("large, solve 20 disks / words", [twenty, words], alone),
        Row("large, explore 3x4 tiles / words", [board, words], alone),
        Row("dense, 3x4 tiles, 2 threads / 1", [board, board_serial], faster),
        Row("bfs, 13 disks / prefetch", [bfs[0], prefetch], faster_and_smaller),
        Row("bfs, 2 threads / 1", [bfs[1], bfs[0]], faster),
        Row("bfs, 2 ranks / 1", ranks, faster_and_shared),
        Row("bfs with symmetry, 2 ranks / 1", symmetric_ranks, faster_and_shared),
        Row("dense, 2 ranks / 2 threads", seventeen, faster_and_shared),
        Row("idastar, Manhattan / tiles", [manhattan[0], tiles], rates("generated")),
        Row("idastar, 2 threads / 1", [manhattan[1], manhattan[0]], rates("generated")),
        Row("korf, no cache / words", [cold, words], alone),
        Row("korf, cached / words", [warm, words], alone),
        Row("large, ten 24-puzzles / words", [twenty_four, words], alone),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds yardstick/ and known/")
    parser.add_argument("--geodesic", type=Path, default=ROOT / "build/geodesic")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", default="", help="a regular expression for the rows to run")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        bench = Bench(arguments.geodesic.resolve(), arguments.data.resolve(), Path(scratch))
        rows = [row for row in all_rows(bench) if re.search(arguments.only, row.name)]
        bench.yardstick("words 4").run()  # compiles it
        for _ in range(arguments.rounds):
            for job in {id(job): job for row in rows for job in row.jobs}.values():
                job.run()
    for row in rows:
        print(f"{row.name:40}{row.figure(*row.jobs)}")


if __name__ == "__main__":
    main()
