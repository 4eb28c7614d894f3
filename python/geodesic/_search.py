"""The commands. Each takes the limits threads, time_limit (seconds) and memory_limit (bytes)."""

from __future__ import annotations

import decimal
import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _core
from ._core import InputError
from ._puzzles import Move, Path, Puzzle, _checked


def _exact(digits: str) -> int:
    return int(digits) if len(digits) < 4000 else int(decimal.Decimal(digits))  # int() has a limit


_DECODER = json.JSONDecoder(parse_int=_exact)


class Result:
    """What a command found, by the fields of its JSON. One that does not apply is None."""

    status: str
    limit: str | None = None
    method: str | None = None
    message: str | None = None

    length: int | None = None
    optimal: bool | None = None
    lower_bound: int | None = None
    proof: str | None = None
    solutions: int | None = None
    next_moves: list[Move] | None = None

    states: int | None = None
    layers: list[int] | None = None
    radius: int | None = None
    mean_distance: float | None = None
    farthest: list[Any] | None = None
    all_states: int | None = None
    components: int | None = None
    strong_components: int | None = None
    diameter: int | None = None
    diameter_start: Any = None
    diameter_goal: Any = None

    legal_moves: int | None = None
    hardest: bool | None = None
    puzzle: Puzzle | None = None

    expanded: int | None = None
    generated: int | None = None
    seconds: float | None = None

    def __init__(
        self, summary: str, puzzle: Puzzle | None, core: _core.Result | None = None
    ) -> None:
        fields = _DECODER.decode(summary)
        vars(self).update(fields, puzzle=puzzle)
        self._core = core
        self._nodes = puzzle._nodes if puzzle else {}
        if self.next_moves:
            self.next_moves = [self._move_of(move) for move in fields["next_moves"]]
        if self._nodes and self.farthest:
            self.farthest = [self._in_nodes(state) for state in self.farthest]
        if self._nodes and self.diameter is not None:
            self.diameter_start = self._in_nodes(self.diameter_start)
            self.diameter_goal = self._in_nodes(self.diameter_goal)

    @property
    def moves(self) -> Iterator[Move]:
        """The solution from its beginning, made as it is read."""
        batches = self._core.moves() if self._core else None
        while batches and (batch := batches.next()):
            for source, target, piece, name in batch:
                yield Move(self._node(source), self._node(target), piece or None, name or None)

    def _node(self, name: str | None) -> Any:
        return self._nodes.get(name, name) if name else None

    def _move_of(self, fields: dict[str, Any]) -> Move:
        source, target, name = (fields.pop(key, None) for key in ("from", "to", "name"))
        piece = next(map(str, fields.values()), None)
        return Move(self._node(source), self._node(target), piece, name)

    def _in_nodes(self, state: Any) -> Any:
        if isinstance(state, dict):
            return {colour: self._in_nodes(names) for colour, names in state.items()}
        return [self._nodes[name] for name in state]

    def __repr__(self) -> str:
        keys = ("limit", "length", "optimal", "solutions", "states", "radius", "proof", "message")
        values = ((key, getattr(self, key)) for key in keys)
        shown = (
            f", {key}={decimal.Decimal(x) if type(x) is int else x}"
            for key, x in values
            if x is not None
        )
        return f"<geodesic.Result: {self.status}{''.join(shown)}>"


def _core_of(puzzle: Puzzle) -> _core.Puzzle:
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"expected a puzzle, not {type(puzzle).__name__}; see geodesic.load")
    return puzzle._core


def _search(puzzle: Puzzle, explores: bool, keywords: dict[str, Any]) -> Result:
    if isinstance(keywords.get("work_dir"), os.PathLike):
        keywords["work_dir"] = os.fspath(keywords["work_dir"])
    core = _core.search(_core_of(puzzle), explores, keywords)
    return Result(core.summary, puzzle, core)


def solve(puzzle: Puzzle, **keywords: Any) -> Result:
    """A shortest solution, or a proof that there is none.

    It also takes method, heuristic, symmetry, max_depth, work_dir, moves=False and next_moves=True.
    """
    return _search(puzzle, False, keywords)


def count(puzzle: Puzzle, **keywords: Any) -> Result:
    """Like solve, and the result's `solutions` is the number of shortest ones."""
    return _search(puzzle, False, {**keywords, "count": True})


def explore(puzzle: Puzzle, **keywords: Any) -> Result:
    """Every state that the start reaches, by depth.

    It also takes method, symmetry, max_depth, work_dir, farthest, components and diameter.
    """
    return _search(puzzle, True, keywords)


def _tuple_of(move: Any, names: Mapping[Any, str]) -> tuple[str, str, str, str]:
    try:
        source, target, piece, name = Move(name=move) if isinstance(move, str) else Move(*move)
        ends = ["" if end is None else names.get(end, str(end)) for end in (source, target)]
    except TypeError:
        raise InputError(f"a move is a pair of places or a name, not {move!r}") from None
    words = ends[0], ends[1], "" if piece is None else str(piece), str(name or "")
    _checked(" ".join(words))
    return words


def verify(puzzle: Puzzle, solution: Iterable[Any] | Path) -> Result:
    """Checks moves by the plain rules, or a certificate's text, or a file with either."""
    core = _core_of(puzzle)
    if isinstance(solution, str) and solution.startswith("geodesic certificate 1\n"):
        with tempfile.NamedTemporaryFile() as file:
            file.write(_checked(solution).encode())
            file.flush()
            return verify(puzzle, file.name)
    if isinstance(solution, (str, os.PathLike)):
        return Result(_core.verify_file(core, _checked(os.fsdecode(solution))), puzzle)
    if not isinstance(solution, Iterable):
        raise InputError("expected moves, or the name of a file")
    names = {node: name for name, node in puzzle._nodes.items()}
    return Result(_core.verify_moves(core, (_tuple_of(x, names) for x in solution)), puzzle)


def certificate(puzzle: Puzzle, **limits: Any) -> str | None:
    """Evidence that there is no solution, as the text of a file; None if it finds none."""
    return _core.certificate(_core_of(puzzle), limits)


def generate(puzzle: Puzzle | None = None, **keywords: Any) -> Result:
    """New ends for a puzzle, or else a board of tokens. The result's `puzzle` is the new one.

    It takes vertices, tokens, colours, rule, moves (a number or a range), unique, connected,
    planar, max_degree, seed and steps, as in generate(vertices=11, tokens=4, moves=25).
    """
    if isinstance(lengths := keywords.get("moves"), range):
        if lengths.step != 1:
            raise InputError("a range of moves cannot have a step")
        keywords.update(fewest_moves=lengths.start, moves=lengths.stop - 1)
    with tempfile.TemporaryDirectory() as folder:
        if puzzle is not None and _core_of(puzzle) and isinstance(puzzle._source, str):
            keywords["files"] = [os.path.join(folder, "puzzle.toml")]
            with open(keywords["files"][0], "w", encoding="utf-8") as file:
                file.write(puzzle.to_toml())
        elif puzzle is not None:
            keywords["files"], keywords["overrides"] = puzzle._source[0], puzzle._source[1]
        lines, shortfall = _core.generate(keywords)
    if not lines:
        return Result(json.dumps({"status": "limit", "message": shortfall}), None)
    # The recorded command is that of the program, and would not make this puzzle again.
    text = _DECODER.decode(lines[0])["text"].rpartition("\ncommand = ")[0] + "\n"
    return Result(lines[0], Puzzle(_core.from_toml(text), text, puzzle._nodes if puzzle else None))
