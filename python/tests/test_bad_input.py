"""Bad input is a `ValueError` that names the cause."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import knightsat
from knightsat import Problem, best, count, generate, sample, solve, tours
from knightsat._keywords import Keywords


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("0x8", "each side must be at least 1"),
        ((8, -1), "is not a size"),
        ("", "is not a size"),
        ("100000x100000", "too large"),
        (10**30, "too large"),
        ("6x5..9", "range of sizes"),
        ("C~\nCF\n", "many graphs"),
        (None, "expected a size"),
        (8.5, "expected a size"),
        (True, "expected a size"),
        ({"a1": 1}, "maps each vertex to its neighbours"),
        ({"...", ".#."}, "in order"),
        ([], "no rows"),
        ([[]], "empty"),
        ([[1, 0], 3], "row 1"),
        ([[5, 0], [0, 0]], "5"),
        ([[1.5, 0], [0, 0]], "1.5"),
        ([["1,2", 0], [0, 0]], "not a cell"),
        (np.zeros((2, 2, 2)), "expected numbers"),
        ("models", "cannot read models"),
    ],
)
def test_sources(source: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        solve(source)


@pytest.mark.parametrize("name", ["nowhere.txt", Path("nowhere.txt")])
def test_a_missing_file(name: str | Path) -> None:
    with pytest.raises(FileNotFoundError, match=r"cannot read nowhere\.txt") as caught:
        solve(name)
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize(
    ("job", "keywords", "cause"),
    [
        (solve, {"start": (9, 9)}, "the start 9,9 is off the 5x5 board"),
        (solve, {"start": (-1, 0)}, "start: `-1,0` is not a cell"),
        (solve, {"start": (1.0, 2)}, "start: expected a cell"),
        (solve, {"piece": "dragon"}, "piece: "),
        (solve, {"closed": "no"}, "closed: expected True or False"),
        (solve, {"closed": True, "open": True}, "exclude"),
        (solve, {"clues": {1: (0, 0)}}, "clues: expected a cell"),
        (solve, {"clues": {"a1": 0}}, "at least 1"),
        (solve, {"link": ("a1", "a2")}, "not a move"),
        (solve, {"link": ("a1", "z9")}, "z9 is off"),
        (solve, {"via": {"a1", "b3"}}, "in order"),
        (solve, {"waypoints": True}, "needs a grid"),
        (solve, {"engine": "magic"}, "engine: .* not one of auto, sat"),
        (solve, {"seed": -1}, "seed: expected at least 0"),
        (solve, {"threads": 10**6}, "threads: expected a whole number from 1 to 1024"),
        (solve, {"time_limit": float("nan")}, "time-limit: expected a number of seconds"),
        (solve, {"memory_limit": "lots"}, "memory-limit: expected a size"),
        (solve, {"solver": "'"}, "solver: "),
        (solve, {"solver": "cadical", "engine": "backtrack"}, "needs --engine sat or auto"),
        (solve, {"encoding": "edge", "engine": "backtrack"}, "needs a CNF"),
        (solve, {"proof_format": "pb"}, "give --proof too"),
        (solve, {"style": "bold"}, "style: "),
        (solve, {"close": True}, "did you mean 'closed'"),
        (solve, {"output": "tour.svg"}, "save"),
        (count, {"shard": (4, 3)}, "no shard 4/3"),
        (count, {"directed": True, "up_to_symmetry": True}, "direct"),
        (count, {"engine": "greedy"}, "greedy"),
        (tours, {"limit": -1}, "limit: "),
        (sample, {"closed": True}, "no tour"),
        (best, {"goal": "shortest"}, "goal: "),
        (generate, {"difficulty": "fiendish"}, "difficulty: "),
        (generate, {"closed": True}, "no tour"),
    ],
)
def test_keywords(job: Callable[..., object], keywords: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        job("5x5", **keywords)


def test_an_unknown_keyword_is_a_type_error_too() -> None:
    keywords: Any = {"colour": "red"}
    with pytest.raises(TypeError, match="'colour' is not a keyword"):
        Problem("5x5", **keywords)


ODD: list[Any] = [0, -1, 2**64, 1.5, True, "", "a1", "é", b"a1", (), (0,), (0, 0), (2**70, 0), [None], [[], []], {}]
ODD += [{0: 0}, {(0, 0)}, object(), np.array(1), np.eye(2), [(0, 0), (1, 2)], [[(0, 0)]], range(9), "1,2,3", "\0"]


def test_odd_values_raise_nothing_else() -> None:
    chance = random.Random(1)
    names = [*Keywords.__annotations__, "engine", "seed", "threads", "shard", "time_limit", "memory_limit"]
    outcomes = set()
    for name in names:
        for value in ODD:
            try:
                count(chance.choice(["3x3", "2x2x2", "a b\nb c\n"]), **{name: value})
                outcomes.add("counted")
            except (knightsat.InputError, knightsat.GaveUp):
                outcomes.add("refused")
    assert outcomes == {"counted", "refused"}
