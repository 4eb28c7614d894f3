#!/usr/bin/env python3
"""Holds `--method auto` against the best named method, on seeded puzzles of every kind.

The target is 1.5 times that method's time plus 0.3 s. All methods must give the same answer.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from planner_cases import Case, all_cases

METHODS = {
    "solve": ["anytime", "astar", "symbolic", "bidirectional", "dense", "stubborn", "idastar",
              "bfs"],
    "explore": ["symbolic", "dense", "bfs"],
}


@dataclass
class Run:
    seconds: float
    method: str
    answer: tuple[object, ...]


@dataclass
class Runner:
    binary: str
    threads: int
    folder: Path

    def run(self, case: Case, method: str, limit: float) -> Run | None:
        """None unless it settles the question. No run finds the tables of an earlier one."""
        config = self.folder / "puzzle.toml"
        config.write_text(case.config)
        command = [self.binary, *case.words.split(), str(config), "--format=json", "--quiet",
                   f"--method={method}", f"--threads={self.threads}", f"--time-limit={limit:.3f}"]
        with tempfile.TemporaryDirectory() as cache:
            began = time.perf_counter()
            done = subprocess.run(command, capture_output=True,
                                  env={**os.environ, "XDG_CACHE_HOME": cache})
            seconds = time.perf_counter() - began
        report = json.loads(done.stdout) if done.returncode < 2 else {"optimal": False}
        if report.get("optimal") is False:
            return None
        return Run(seconds, report["method"], (report.get("length"), report.get("states")))

    def best_named(self, case: Case, auto: Run | None, limit: float) -> Run | None:
        """Each method gets as long as the best so far, and the one that auto took goes first."""
        best: Run | None = None
        methods = METHODS[case.words.split()[0]]
        for method in sorted(methods, key=lambda name: not auto or name != auto.method):
            run = self.run(case, method, best.seconds if best else limit)
            if run and auto and run.answer != auto.answer:
                raise SystemExit(f"{case.name}: {method} gives {run.answer}, not {auto.answer}")
            if run and (not best or run.seconds < best.seconds):
                best = Run(run.seconds, method, run.answer)
        return best

    def median(self, case: Case, method: str, first: Run, rounds: int, limit: float) -> float:
        more = (self.run(case, method, limit) for _ in range(rounds - 1))
        return statistics.median([first.seconds, *(run.seconds if run else limit for run in more)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the geodesic executable")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3, help="for the medians")
    parser.add_argument("--seconds", type=float, default=40, help="the limit of each run")
    parser.add_argument("--only", default="", metavar="REGEX", help="picks puzzles by name")
    args = parser.parse_args()

    cases = [case for case in all_cases(args.seed) if re.search(args.only, case.name)]
    met = 0
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(args.binary, args.threads, Path(folder))
        for case in cases:
            auto = runner.run(case, "auto", args.seconds)
            best = runner.best_named(case, auto, 2 * auto.seconds + 0.1 if auto else args.seconds)
            own, named = (
                runner.median(case, method, run, args.rounds, args.seconds) if run else float("inf")
                for method, run in (("auto", auto), (best.method if best else "", best)))
            is_met = own <= 1.5 * named + 0.3
            met += is_met
            print(f"{case.words.split()[0]:8}{case.name:30}{own:6.2f} s "
                  f"{auto.method if auto else '-':14}{named:6.2f} s "
                  f"{best.method if best else '-':14}{'' if is_met else 'MISSED'}", flush=True)
    print(f"{met} of {len(cases)} within 1.5 x the best named method, plus 0.3 s")
    return 0 if met == len(cases) else 1


if __name__ == "__main__":
    raise SystemExit(main())
