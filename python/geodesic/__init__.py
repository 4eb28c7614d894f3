"""Shortest solutions of puzzles by parallel state-space search."""

from ._core import InputError, version
from ._puzzles import (
    Move,
    Puzzle,
    blocks,
    hanoi,
    load,
    permutations,
    rules,
    rush_hour,
    tiles,
    tokens,
)
from ._search import Result, certificate, count, explore, generate, solve, verify

__version__ = version()
__all__ = [
    "InputError",
    "Move",
    "Puzzle",
    "Result",
    "blocks",
    "certificate",
    "count",
    "explore",
    "generate",
    "hanoi",
    "load",
    "permutations",
    "rules",
    "rush_hour",
    "solve",
    "tiles",
    "tokens",
    "verify",
]
