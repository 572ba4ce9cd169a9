"""Keywords mean what the command's options mean."""

import inspect
import shlex
import subprocess
import sys
from typing import Any

import numpy as np
import pytest

import knightsat
from knightsat import _keywords
from knightsat._settings import table


def command(arguments: str) -> str:
    line = [sys.executable, "-m", "knightsat", *shlex.split(arguments)]
    return subprocess.run(line, capture_output=True, text=True, check=True).stdout


SPELLINGS: dict[str, list[dict[str, Any]]] = {
    "--piece wazir": [{"piece": (0, 1)}, {"piece": [1, 0]}, {"piece": "0,1"}],
    "--piece 0,1+1,2": [{"piece": [(0, 1), (1, 2)]}, {"piece": ["wazir", "knight"]}],
    "--closed": [{"closed": True}, {"open": False}, {"closed": np.True_, "open": False}],
    "--shape cylinder": [{"shape": "cylinder"}],
    "--start 0,0 --end 2,3": [{"start": (0, 0), "end": [2, 3]}, {"start": "a3", "end": np.array([2, 3])}],
    "--hole 0,0": [{"hole": (0, 0)}, {"hole": "a3"}, {"holes": [(0, 0)]}, {"holes": (0, 0)}],
    "--hole 0,0 --hole 0,1": [
        {"holes": {(0, 0), "b3"}},
        {"hole": ((0, 0), (0, 1))},
        {"hole": "a3", "holes": ["b3"]},
        {"holes": np.array([[0, 0], [0, 1]])},
        {"holes": ((0, col) for col in range(2))},
    ],
    "--clue 1,1=3": [{"clues": {(1, 1): 3}}, {"clue": ((1, 1), 3)}, {"clue": "b2=3"}, {"clues": [("b2", 3)]}],
    "--clue 1,1=3 --clue 0,0=1": [{"clues": {"b2": 3, "a3": 1}}, {"clue": ["b2=3", "a3=1"]}],
    "--begin '0,0 0,1'": [{"begin": "a3 b3"}, {"begin": ["a3", "b3"]}, {"begin": [(0, 0), (0, 1)]}],
    "--link 1,1-1,2": [{"link": ((1, 1), (1, 2))}, {"link": ("b2", "c2")}, {"links": ["b2-c2"]}, {"link": "b2-c2"}],
    "--wall 1,1-1,2 --wall 0,1-0,2": [{"walls": ["b2-c2", "b3-c3"]}, {"wall": [("b2", "c2"), [(0, 1), (0, 2)]]}],
    "--via 0,0 --via 1,1 --via 2,3": [{"via": [(0, 0), "b2", (2, 3)]}],
    "--symmetry left-right": [{"symmetry": "left-right"}, {"symmetry": "left_right"}],
    "--magic rows": [{"magic": "rows"}],
    "--piece king --uncrossed": [{"piece": "king", "uncrossed": True}],
    "--optional '*' --closed": [{"optional": "*", "closed": True}, {"optional": ["a1:d2", "a3:d3"], "closed": True}],
    "--optional 0,0": [{"optional": (0, 0)}, {"optional": "a3"}, {"optional": [(0, 0)], "require": []}],
    "--optional 0,0 --optional 0,1": [
        {"optional": "a3 b3"},
        {"optional": {(0, 0), "b3"}},
        {"optional": np.array([[0, 0], [0, 1]])},
        {"optional": ((0, col) for col in range(2))},
    ],
    "--require '-turn(*) >= -6'": [{"require": "turn(*) <= 6"}, {"require": ["turn(*) <= 6"], "optional": []}],
    "--require 'turn(b2) = 1' --require 'turn(c2) = 1'": [
        {"require": ("turn(b2) = 1", "turn(c2) = 1")},
        {"require": (f"turn(1,{col}) = 1" for col in (1, 2))},
    ],
    "--directed": [{"directed": True, "engine": "backtrack", "cross_check": True}],
    "--up-to-symmetry": [{"up_to_symmetry": True, "threads": 1, "time_limit": float("inf"), "memory_limit": "500M"}],
    "--shard 2/3": [{"shard": (2, 3)}, {"shard": "2/3", "time_limit": "600s", "memory_limit": 5e8}],
}


@pytest.mark.parametrize("options", SPELLINGS)
def test_counts_agree_with_the_command(options: str) -> None:
    piece = "" if "--piece" in options else "--piece wazir"
    expected = int(command(f"count 3x4 {piece} {options}"))
    for keywords in SPELLINGS[options]:
        assert knightsat.count("3x4", **{"piece": "wazir", **keywords}) == expected, keywords


def test_output_agrees_with_the_command() -> None:
    answer = knightsat.solve("6x6", closed=True, seed=3, engine="sat", encoding="step", amo="pairwise")
    line = "solve 6x6 --closed --seed 3 --engine sat --encoding step --amo pairwise"
    assert answer.json() + "\n" == command(f"{line} --format json")
    assert answer.text(first_step=1) == command(f"{line} --first-step 1")
    assert answer.svg(style="line", labels=True) == command(f"{line} --format svg --style line --labels")
    puzzle = knightsat.generate("6x6", piece="king", difficulty="easy", pattern="half", seed=2)
    assert puzzle.text() == command("generate 6x6 --piece king --difficulty easy --pattern half --seed 2")


@pytest.mark.parametrize("job", ["solve", "count", "tours", "sample", "best", "generate", "explain", "verify", "draw"])
def test_the_types_and_the_help_match_the_table(job: str) -> None:
    function, options = getattr(knightsat, job), table("list" if job == "tours" else job).keys()
    parameters = inspect.signature(function).parameters
    typed = getattr(_keywords, parameters["keywords"].annotation.removeprefix("Unpack[")[:-1]).__annotations__.keys()
    only_for_the_shell = {"output", "format", "stats", "sat_exit", "key", "paper"}
    assert options - only_for_the_shell - parameters.keys() <= typed
    # A problem keeps its title and its look for later, whatever the job.
    assert typed - options <= {"title", *_keywords.Look.__annotations__}
    assert all(f"    {name}: " in function.__doc__ + knightsat.Problem.__doc__ for name in typed)


def test_a_piece_may_join_names_and_leaps() -> None:
    assert knightsat.count("2x3", piece=["wazir", (1, 1)]) == knightsat.count("2x3", piece="king")
