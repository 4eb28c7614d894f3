"""Seeded puzzles of every family, size and shape, for planner.py."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

CONFIGS = Path(__file__).resolve().parent.parent / "configs"
Edges = list[tuple[int, int]]


@dataclass
class Case:
    name: str
    config: str
    words: str = "solve"


def toml(**keys: object) -> str:
    """JSON spells these values as TOML does."""
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def shipped(name: str) -> str:
    return (CONFIGS / f"{name}.toml").read_text()


def grid(rows: int, columns: int) -> Edges:
    cells = range(rows * columns)
    across = [(at - 1, at) for at in cells if at % columns]
    return across + [(at - columns, at) for at in cells[columns:]]


def path(vertices: int) -> Edges:
    return grid(1, vertices)


class Maker:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)

    def tree(self, vertices: int) -> Edges:
        return [(self.chance.randrange(at), at) for at in range(1, vertices)]

    def graph(self, vertices: int, edges: int) -> Edges:
        joined = set(self.tree(vertices))
        while len(joined) < edges:
            first, second = sorted(self.chance.sample(range(vertices), 2))
            joined.add((first, second))
        return sorted(joined)

    def tokens(self, edges: Edges, count: int, steps: int, colours: int = 1, rule: str = "slide",
               blocking: bool = True) -> str:
        """The goal is some random moves from a random start."""
        near: list[list[int]] = [[] for _ in range(max(max(edge) for edge in edges) + 1)]
        for first, second in edges:
            near[first].append(second)
            near[second].append(first)
        taken: set[int] = set()

        def fits(vertex: int) -> bool:
            return vertex not in taken and not (blocking and taken.intersection(near[vertex]))

        for vertex in self.chance.sample(range(len(near)), len(near)):
            if len(taken) < count and fits(vertex):
                taken.add(vertex)
        start = sorted(taken)
        goal = list(start)
        for _ in range(steps):
            token = self.chance.randrange(len(goal))
            taken.remove(goal[token])
            target = self.chance.choice(near[goal[token]] if rule == "slide" else range(len(near)))
            if fits(target):
                goal[token] = target
            taken.add(goal[token])

        def spelt(places: list[int]) -> str:
            lists = ", ".join(f"c{colour} = {places[colour::colours]}" for colour in range(colours))
            return str(places) if colours == 1 else f"{{ {lists} }}"

        return (toml(puzzle="tokens", rule=rule, blocking=blocking, edges=edges) +
                f"start = {spelt(start)}\ngoal = {spelt(goal)}\n")

    def scattered(self, disks: int, pegs: int, arcs: str = "all") -> str:
        start, goal = (self.chance.choices("ABCDEFGHIJ"[:pegs], k=disks) for _ in range(2))
        return toml(puzzle="hanoi", pegs=pegs, arcs=arcs, start=start, goal=goal)

    def shuffled_tower(self, disks: int, pegs: int, steps: int) -> str:
        names = "ABCDEFGHIJ"[:pegs]
        start = self.chance.choices(names, k=disks)
        goal = list(start)
        for _ in range(steps):
            pair = self.chance.sample(names, 2)
            disk = next((at for at, peg in enumerate(goal) if peg in pair), None)
            if disk is not None:
                goal[disk] = pair[pair[0] == goal[disk]]
        return toml(puzzle="hanoi", pegs=pegs, start=start, goal=goal)

    def tiles(self, rows: int, columns: int, steps: int) -> str:
        board = [*range(1, rows * columns), 0]
        blank = before = len(board) - 1
        edges = grid(rows, columns)
        for _ in range(steps):
            beside = [sum(edge) - blank for edge in edges if blank in edge and before not in edge]
            cell = self.chance.choice(beside or [blank - 1])
            board[blank], board[cell] = board[cell], 0
            before, blank = blank, cell
        lines = [board[row * columns:(row + 1) * columns] for row in range(rows)]
        return toml(puzzle="tiles", start=lines)


def tower(disks: int, pegs: int, arcs: str = "all") -> str:
    return toml(puzzle="hanoi", disks=disks, pegs=pegs, arcs=arcs)


def hanoi_cases(make: Maker) -> Iterator[Case]:
    length = "solve --no-moves"
    yield Case("3 pegs, 500 scattered disks", make.scattered(500, 3), length)
    yield Case("3 cyclic pegs, 200 disks", tower(200, 3, "cyclic"), length)
    yield Case("4 cyclic pegs, 20 disks", tower(20, 4, "cyclic"), length)
    yield Case("4 cyclic pegs, 16 disks", tower(16, 4, "cyclic"), "explore")
    yield Case("4 pegs, 17 disks", tower(17, 4))
    yield Case("4 pegs, 16 disks", tower(16, 4), "explore")
    yield Case("4 pegs, 15 scattered disks", make.scattered(15, 4))
    yield Case("4 linear pegs, 14 disks", tower(14, 4, "linear"))
    yield Case("4 pegs in a star, 15 disks", tower(15, 4, "star"))
    yield Case("5 cyclic pegs, 12 disks", tower(12, 5, "cyclic"))
    yield Case("6 pegs, 13 disks", tower(13, 6))
    yield Case("8 pegs, 11 disks", tower(11, 8))
    yield Case("8 pegs, 9 disks", tower(9, 8), "explore")
    yield Case("4 pegs, 100 disks, shuffled", make.shuffled_tower(100, 4, 50_000))
    yield Case("6 pegs, 30 disks, shuffled", make.shuffled_tower(30, 6, 300))
    yield Case("magnetic, 14 disks", shipped("hanoi/magnetic"), length + " --set disks=14")
    yield Case("bicolor, 12 sizes", shipped("hanoi/bicolor"), length + " --set disks=12")
    yield Case("bottleneck, 14 disks", shipped("hanoi/bottleneck"), length + " --set disks=14")
    yield Case("Antwerp, 5 sizes", shipped("hanoi/antwerp"), "solve --set disks=5")


def token_cases(make: Maker) -> Iterator[Case]:
    star = [(0, leaf) for leaf in range(1, 100_000)]
    jump = toml(puzzle="tokens", rule="jump")
    yield Case("a jump on a star of 100,000", jump + toml(edges=star, start=[1], goal=[2]))
    yield Case("30,000 jumps along a path", jump + toml(
        edges=path(90_000), start=[*range(0, 90_000, 3)], goal=[*range(1, 90_000, 3)]))
    yield Case("9 tokens, 7 by 7 grid", make.tokens(grid(7, 7), 9, 0), "explore")
    yield Case("7 tokens, graph of 50", make.tokens(make.graph(50, 100), 7, 0), "explore")
    yield Case("20 tokens, path of 120", make.tokens(path(120), 20, 0), "explore")
    yield Case("9 tokens, tree of 50", make.tokens(make.tree(50), 9, 0), "explore")
    yield Case("3 colours, 5 by 6 grid", make.tokens(grid(5, 6), 6, 0, 3), "explore")
    yield Case("13 tokens, 8 by 8 grid", make.tokens(grid(8, 8), 13, 5000))
    yield Case("7 colours, 6 by 6 grid", make.tokens(grid(6, 6), 7, 5000, 7))
    yield Case("15 tokens, graph of 60", make.tokens(make.graph(60, 100), 15, 5000))
    yield Case("20 tokens, tree of 80", make.tokens(make.tree(80), 20, 5000))
    yield Case("40 tokens, path of 200", make.tokens(path(200), 40, 50_000))
    yield Case("10 tokens, 2 by 30 grid", make.tokens(grid(2, 30), 10, 20_000))
    yield Case("100 tokens, 100 by 100 grid", make.tokens(grid(100, 100), 100, 1000))
    yield Case("300 jumps, graph of 2,000",
               make.tokens(make.graph(2000, 6000), 300, 3000, rule="jump"))
    yield Case("11 pebbles, 4 by 4 grid", make.tokens(grid(4, 4), 11, 5000, 11, blocking=False))
    yield Case("record of 59 vertices", shipped("records/jump-59"), "solve --no-moves")
    yield Case("record of 31 vertices", shipped("records/slide-31"))
    yield Case("coin triangle", shipped("tokens/coin-triangle"))


def tile_cases(make: Maker) -> Iterator[Case]:
    yield Case("3 by 4 tiles", make.tiles(3, 4, 1000))
    yield Case("2 by 6 tiles", make.tiles(2, 6, 5000))
    yield Case("4 by 4 tiles", make.tiles(4, 4, 1000))
    yield Case("6 by 6 tiles, 50 slides", make.tiles(6, 6, 50))
    yield Case("2 by 5 tiles", make.tiles(2, 5, 0), "explore")


def all_cases(seed: int) -> list[Case]:
    make = Maker(seed)
    return [*hanoi_cases(make), *token_cases(make), *tile_cases(make)]
