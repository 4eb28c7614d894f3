"""Puzzles from plain values. Their keywords are the keys of a config."""

from __future__ import annotations

import json
import os
import unicodedata
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple, Union

from . import _core
from ._core import InputError

Path = Union[str, "os.PathLike[str]"]


class Move(NamedTuple):
    """A piece goes from a place to a place, or else the move has a name."""

    source: Any = None
    target: Any = None
    piece: str | None = None
    name: str | None = None


class Puzzle:
    """Made by the functions of this package, and never changed."""

    def __init__(
        self,
        core: _core.Puzzle,
        source: str | tuple[list[str], list[str]],  # a config, or files and overrides
        nodes: Mapping[str, Hashable] | None = None,  # by the names that the config has for them
    ) -> None:
        self._core = core
        self._source = source
        self._nodes = nodes or {}

    @property
    def family(self) -> str:
        return self._core.family

    def to_toml(self) -> str:
        """A config for the command line."""
        if not isinstance(self._source, str):
            raise InputError("this puzzle has a file already")
        return _core.toml_of(self._source) if self._source.startswith("{") else self._source

    def svg(self) -> str:
        """A picture of the start and the goal."""
        return _core.draw(self._core, False)

    def html(self) -> str:
        """A page on which to play it."""
        return _core.draw(self._core, True)

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except InputError:  # it has no picture
            return None

    def __repr__(self) -> str:
        return f"<geodesic.Puzzle: {self.family}>"


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # as NumPy's arrays and numbers do
        return value.tolist()
    return dict(value) if isinstance(value, Mapping) else list(value)


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False, ensure_ascii=False)


def _distinct(pairs: Iterable[tuple[Any, Any]]) -> dict[str, Any]:
    """A config's keys are texts, so it cannot tell 1 from '1'."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if str(key) in table:
            raise InputError(f"two keys of a dict are both written {key}")
        table[str(key)] = value
    return table


def _checked(text: str) -> str:
    try:
        text.encode()
    except UnicodeError:
        raise InputError(f"{ascii(text[:80])} is not valid Unicode") from None
    return text


def _json_of(value: Any) -> str:
    try:
        text = _ENCODER.encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"a puzzle is made of numbers, texts, lists and dicts: {error}") from None
    if "{" in text[1:]:  # the outermost keys are keywords
        json.loads(text, object_pairs_hook=_distinct)
    return _checked(text)


def _build(
    family: str, keys: Mapping[str, Any], nodes: Mapping[str, Hashable] | None = None
) -> Puzzle:
    text = _json_of({"puzzle": family, **{k: v for k, v in keys.items() if v is not None}})
    return Puzzle(_core.from_json(text), text, nodes)


def _names_for(nodes: list[Hashable]) -> dict[Hashable, str]:
    names = [str(node) for node in nodes]
    is_fit = all(
        x and x.isprintable() and x == unicodedata.normalize("NFKC", " ".join(x.split()))
        for x in names
    )
    if not is_fit or len(set(names)) < len(names):
        names = [f"{ascii(node)} ({number})" for number, node in enumerate(nodes)]
    return dict(zip(nodes, names))


def tokens(graph: Any, start: Any = None, goal: Any = None, **keys: Any) -> Puzzle:
    """Tokens on a NetworkX graph or a list of edges, whose nodes may be any hashable values.

    `start` and `goal` are nodes, or dicts of them by colour. An edge of a directed graph is
    one-way. For a lattice, `graph` is None.
    """
    if graph is None:
        return _build("tokens", {"start": start, "goal": goal, **keys})
    try:
        return _tokens_on(graph, {"start": start, "goal": goal, **keys})
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"the graph has no node {error}") from None
    except (TypeError, ValueError, AttributeError) as error:
        raise InputError(f"expected a graph, and lists of its nodes or edges: {error}") from None


def _tokens_on(graph: Any, keys: dict[str, Any]) -> Puzzle:
    edges = [(a, b) for a, b in (graph.edges() if hasattr(graph, "edges") else graph)]
    nodes = [*getattr(graph, "nodes", ()), *(keys.get("vertices") or ())]
    names = _names_for(list(dict.fromkeys([*nodes, *(end for edge in edges for end in edge)])))

    def pairs(some: Iterable[Any]) -> list[tuple[str, str]]:
        return [(names[a], names[b]) for a, b in some]

    def places(some: Any) -> list[str]:
        try:
            is_node = type(some) is not list and some in names
        except TypeError:  # it has no hash
            is_node = False
        if is_node and isinstance(some, (tuple, frozenset)) and all(x in names for x in some):
            raise InputError(f"{some!r} is a node, and so are its items; write a list")
        return [names[some]] if is_node or isinstance(some, str) else [names[x] for x in some]

    if hasattr(graph, "is_directed") and graph.is_directed():
        one_way = [(a, b) for a, b in edges if not graph.has_edge(b, a)]
        keys["one_way"] = [*(keys.get("one_way") or ()), *one_way] or None
    for key, value in keys.items():
        if value is None:
            continue
        if key in ("start", "goal") and isinstance(value, Mapping):
            keys[key] = _distinct((colour, places(own)) for colour, own in value.items())
        elif key in ("start", "goal"):
            keys[key] = places(value)
        elif key in ("one_way", "block_only", "carry_only"):
            keys[key] = pairs(value)
        elif key == "colour_only":
            keys[key] = _distinct((colour, pairs(own)) for colour, own in value.items())
        elif key in ("positions", "labels"):
            keys[key] = {names[node]: own for node, own in value.items()}
    keys.update(vertices=list(names.values()), edges=pairs(edges))
    return _build("tokens", keys, {name: node for node, name in names.items()})


def hanoi(**keys: Any) -> Puzzle:
    """A Tower of Hanoi, as in hanoi(disks=8, pegs=4)."""
    return _build("hanoi", keys)


def tiles(start: Any, goal: Any = None, **keys: Any) -> Puzzle:
    """Sliding tiles, as rows with 0 for the blank."""
    return _build("tiles", {"start": start, "goal": goal, **keys})


def blocks(start: Any, goal: Any = None, **keys: Any) -> Puzzle:
    """Sliding blocks, as rows of letters."""
    return _build("blocks", {"start": start, "goal": goal, **keys})


def rush_hour(start: Any, **keys: Any) -> Puzzle:
    """Cars that slide along their length, of which A must reach the right edge."""
    return _build("rush-hour", {"start": start, **keys})


def permutations(start: Any = None, moves: Any = None, goal: Any = None, **keys: Any) -> Puzzle:
    """Named moves, each a list of the places that the places take their pieces from."""
    return _build("permutations", {"start": start, "moves": moves, "goal": goal, **keys})


def rules(variables: Any, start: Any, goal: Any = None, moves: Any = None, **keys: Any) -> Puzzle:
    """Variables and guarded moves, as dicts."""
    given = {"variables": variables, "start": start, "goal": goal, "moves": moves}
    return _build("rules", {**given, **keys})


def load(*files: Path, **overrides: Any) -> Puzzle:
    """The puzzle of a config, of GRAPH.col and TOKENS.dat, or of twsearch's files."""
    try:
        names = [_checked(os.fsdecode(file)) for file in files]
    except TypeError as error:
        raise InputError(str(error)) from None
    values = json.loads(_json_of(overrides))
    settings = [f"{key}={_core.toml_value(_json_of(value))}" for key, value in values.items()]
    return Puzzle(_core.load(names, settings), (names, settings))
