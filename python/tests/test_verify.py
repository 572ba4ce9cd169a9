"""`verify` takes answers as people keep them."""

import json
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd  # type: ignore[import-untyped, unused-ignore]
import pytest

from knightsat import InputError, Rejected, best, solve, tours, verify

CELLS = [(0, 0), (1, 2), (2, 0), (0, 1), (1, 3), (2, 1), (0, 2), (2, 3), (1, 1), (0, 3), (2, 2), (1, 0)]
SQUARES = "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2"
MATRIX = [[0, 3, 6, 9], [11, 8, 1, 4], [2, 5, 10, 7]]


@pytest.mark.parametrize(
    "tour",
    [
        CELLS,
        tuple(CELLS),
        [list(cell) for cell in CELLS],
        np.array(CELLS),
        [tuple(cell) for cell in np.array(CELLS)],
        SQUARES,
        SQUARES.replace(" ", "-"),
        SQUARES.split(),
        MATRIX,
        np.array(MATRIX) + 1,
        pd.DataFrame(MATRIX),
        tuple(map(tuple, MATRIX)),
        {"tour": CELLS},
        {"tour": np.array(CELLS)},
        json.dumps({"tour": CELLS}),
    ],
)
def test_spellings_of_a_tour(tour: Any) -> None:
    assert verify("3x4", tour).startswith("this is a tour")
    with pytest.raises(Rejected):
        verify("3x4", tour, closed=True)


def test_a_matrix_with_holes() -> None:
    for hole in (None, np.nan, "#", -1):
        assert verify("2x2", [[1, 2], [hole, 3]], piece="wazir", hole=(1, 0)).startswith("this is a tour")


@pytest.mark.parametrize(
    "cells", [[], CELLS[:-1], [*CELLS[:-1], CELLS[0]], [*CELLS[:-1], (9, 9)], [(r + 1, c + 1) for r, c in CELLS]]
)
def test_wrong_tours(cells: list[tuple[int, int]]) -> None:
    with pytest.raises(Rejected):
        verify("3x4", cells)


def test_answers() -> None:
    answer = solve("4x4")
    assert verify("4x4", answer) == verify("4x4", answer.reason) == "the reason shows that no tour exists"
    assert "15 cells" in verify("4x4", best("4x4"))
    assert verify("3x4", tours("3x4")) == "all 8 answers hold"
    with pytest.raises(Rejected):
        verify("5x5", answer)


def test_files() -> None:
    solve("3x4").save("tour.csv")
    assert verify("3x4", "tour.csv") == verify("3x4", Path("tour.csv")) == "this is a tour"
    with pytest.raises(FileNotFoundError, match=r"other\.csv"):
        verify("3x4", "other.csv")


def test_no_answer() -> None:
    with pytest.raises(ValueError, match="but got None"):
        verify("4x4", solve("4x4").tour)


def test_keywords_of_the_cnf_are_about_a_proof() -> None:
    solve("3x3", engine="backtrack", encoding="step", amo="pairwise", proof="proof")
    path = Path("proof/proof.lrat").rename("steps.txt")
    assert verify("3x3", path, amo="pairwise") == "the proof shows that no tour exists"
    with pytest.raises(ValueError, match="are for a proof"):
        verify("3x4", CELLS, encoding="edge")


@pytest.mark.parametrize("problem", ["3x4", "a b\nb c\n", nx.grid_2d_graph(2, 3), nx.path_graph([1, "1", 2.5])])
def test_tours_that_are_plain_lists(problem: Any) -> None:
    first, second = map(list, tours(problem, limit=2, directed=True))
    assert verify(problem, [first, second]) == "all 2 answers hold"
    assert verify(problem, {"tour": first}) == "this is a tour"
    assert verify(problem, json.loads(solve(problem).json())) == "this is a tour"


@pytest.mark.parametrize(("answer", "cause"), [(set(CELLS), "in order"), ({(0, 0): 1}, "a dict such as")])
def test_what_is_no_answer(answer: Any, cause: str) -> None:
    with pytest.raises(InputError, match=cause):
        verify("3x4", answer)


def test_the_form_can_be_stated() -> None:
    steps = [step for row in MATRIX for step in row]
    assert verify("3x4", steps, answer_input="matrix").startswith("this is a tour")
    with pytest.raises(Rejected):
        verify("3x4", steps)
