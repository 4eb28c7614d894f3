#!/usr/bin/env python3
"""Times geodesic on seeded puzzles, beside any public solvers that are given.

All run on one thread, in turns, and must find the same lengths. An untimed run goes first, so
that each has its tables on disk.
"""

import argparse
import contextlib
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Solver = Callable[[], list[int]]


@dataclass
class Contest:
    work: str
    ours: Solver
    peer: str
    theirs: Callable[[str], list[int]]  # of the peer's executable


def output_of(*command: object, text: str = "") -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, input=text, capture_output=True, text=True, check=True).stdout


def numbers(pattern: str, text: str) -> list[int]:
    return [int(found) for found in re.findall(pattern, text, re.MULTILINE)]


def scrambled_tiles(side: int, slides: int, seed: int) -> list[int]:
    chance = random.Random(seed)
    tiles, blank, before = list(range(side * side)), 0, 0
    for _ in range(slides):
        beside = [
            cell
            for cell in range(side * side)
            if abs(cell // side - blank // side) + abs(cell % side - blank % side) == 1
        ]
        before, blank = blank, chance.choice([cell for cell in beside if cell != before])
        tiles[before], tiles[blank] = tiles[blank], 0
    return tiles


def parked_cars(seed: int) -> str:
    chance = random.Random(seed)
    board = list("." * 16 + "AA" + "." * 18)
    for car in "BCDEFGHIJKLM" * 20:
        length, step, first = chance.choice([2, 2, 3]), chance.choice([1, 6]), chance.randrange(36)
        cells = range(first, first + length * step, step)
        is_inside = cells[-1] < 36 and (step == 6 or first // 6 == cells[-1] // 6 != 2)
        if car not in board and is_inside and all(board[cell] == "." for cell in cells):
            for cell in cells:
                board[cell] = car
    return "".join(board)


class Contests:
    def __init__(self, geodesic: Path, scratch: Path) -> None:
        self.geodesic = geodesic
        self.scratch = scratch

    def ask(self, key: str, *words: object) -> Solver:
        call = (self.geodesic, *words, "--threads=1", "--format=json", "--quiet")
        return lambda: [json.loads(line)[key] for line in output_of(*call).splitlines()]

    def write(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text, encoding="utf-8")
        return self.scratch / name

    def tiles(self, side: int, boards: list[list[int]], *options: str) -> Solver:
        def rows(tiles: list[int]) -> list[list[int]]:
            return [tiles[first : first + side] for first in range(0, side * side, side)]

        head = f"puzzle = 'tiles'\ngoal = {rows(sorted(boards[0]))}\nstart = "
        configs = [self.write(f"{side}-{n}.toml", f"{head}{rows(x)}") for n, x in enumerate(boards)]
        return self.ask("length", "solve", *configs, *options)

    def fifteen(self) -> Iterator[Contest]:
        boards = [scrambled_tiles(4, 100, seed) for seed in range(10)]

        def theirs(program: str) -> list[int]:
            texts = (
                "4 4 starting positions for each tile: {} goal positions: {}".format(
                    " ".join(str(board.index(tile)) for tile in range(16)),
                    " ".join(map(str, range(16))),
                )
                for board in boards
            )
            reports = "".join(output_of(program, "idastar", text=text) for text in texts)
            return numbers(r'"final sol cost"\s+"(\d+)', reports)

        yield Contest("ten 15-puzzles", self.tiles(4, boards), "eaburns", theirs)
        manhattan = self.tiles(4, boards, "--heuristic=manhattan")
        yield Contest("the same by Manhattan distance", manhattan, "eaburns", theirs)

    def twenty_four(self) -> Iterator[Contest]:
        boards = [scrambled_tiles(5, 160, seed) for seed in range(5)]
        groups = "0,1,2,5,6,7,12 0,3,4,8,9,13,14 0,10,11,15,16,20,21 0,17,18,19,22,23,24"
        catalogue = self.write("groups.cat", groups.replace(" ", "\n") + "\n")

        def theirs(program: str) -> list[int]:
            text = "".join(",".join(map(str, board)) + "\n" for board in boards)
            jobs = os.cpu_count()  # for building its tables
            report = output_of(program, "-t", "-j", jobs, "-d", self.scratch, catalogue, text=text)
            return [path.count(",") + 1 for path in re.findall("Solution found: (.*)", report)]

        ours = self.tiles(5, boards, "--heuristic=large-patterns")
        yield Contest("five 24-puzzles", ours, "clausecker", theirs)

    def rush_hour(self) -> Iterator[Contest]:
        """The hardest starts for seeded sets of cars."""
        boards: list[str] = []
        for seed in range(300):
            config = self.write("cars.toml", f"puzzle = 'rush-hour'\nstart = '{parked_cars(seed)}'")
            with contextlib.suppress(subprocess.CalledProcessError):  # if A is locked in
                made = tomllib.loads(output_of(self.geodesic, "generate", config))
                boards.append("".join(made["start"]))
        head = "puzzle = 'rush-hour'\nstart = "
        configs = [self.write(f"cars-{n}.toml", f"{head}'{x}'") for n, x in enumerate(boards)]

        def theirs(program: str) -> list[int]:
            return numbers(r"^(\d+)", output_of(program, text="\n".join(boards)))

        ours = self.ask("length", "solve", *configs)
        yield Contest(f"{len(boards)} Rush Hour boards", ours, "fogleman", theirs)

    def pancakes(self) -> Iterator[Contest]:
        for work, count, sides in [("all of 11 pancakes", 11, 1), ("all of 9 burnt ones", 9, 2)]:
            text = f"Set P {count} {sides}\nSolved\nEnd\n"
            for flipped in range(3 - sides, count + 1):
                order = [*range(flipped, 0, -1), *range(flipped + 1, count + 1)]
                twists = [(sides - 1) * (place < flipped) for place in range(count)]
                rows = "\n".join(" ".join(map(str, row)) for row in (order, twists))
                text += f"Move F{chr(ord('A') + flipped)}\nP\n{rows}\nEnd\n"
            definition = self.write(f"{count}.tws", text)

            def theirs(program: str, file: Path = definition) -> list[int]:
                report = output_of(program, "-g", "-t", 1, file)
                return numbers(r"^Dist \d+ cnt \d+ tot (\d+)", report)[-1:]

            yield Contest(work, self.ask("states", "explore", definition), "twsearch", theirs)

    def __iter__(self) -> Iterator[Contest]:
        yield from self.fifteen()
        yield from self.twenty_four()
        yield from self.rush_hour()
        yield from self.pancakes()


def median_seconds(solvers: list[Solver], rounds: int) -> list[float]:
    answers = [solver() for solver in solvers]
    if answers[0] != answers[-1]:
        raise SystemExit(f"the answers differ: {answers}")
    times: list[list[float]] = [[] for _ in solvers]
    for _ in range(rounds):
        for solver, seconds in zip(solvers, times):
            began = time.perf_counter()
            solver()
            seconds.append(time.perf_counter() - began)
    return [statistics.median(seconds) for seconds in times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--geodesic", type=Path, default=ROOT / "build/geodesic")
    parser.add_argument("--eaburns", help="15md_solver, of eaburns/search")
    parser.add_argument("--clausecker", help="pdbsearch, of clausecker/24puzzle")
    parser.add_argument("--fogleman", help="fogleman/rush: from a board a line to a length")
    parser.add_argument("--twsearch", help="twsearch, of rokicki/twsearch")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="a regular expression for the work to run")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        for contest in Contests(arguments.geodesic, Path(scratch)):
            if not re.search(arguments.only, contest.work):
                continue
            program = getattr(arguments, contest.peer)
            peers: list[Solver] = [partial(contest.theirs, program)] if program else []
            ours, *others = median_seconds([contest.ours, *peers], arguments.rounds)
            beside = "".join(f", {contest.peer} {x:.2f} s: {x / ours:.1f}x" for x in others)
            print(f"{contest.work:40}{ours:.2f} s{beside}", flush=True)


if __name__ == "__main__":
    main()
