"""Every way to give a board means the same board."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd  # type: ignore[import-untyped, unused-ignore]
import pytest

from knightsat import Problem, count, solve

GRID = "1 . .\n. # 4\n. . ."


@pytest.mark.parametrize("size", ["5x5", "5", 5, (5, 5), [5, 5], np.int64(5), np.array([5, 5]), Problem("5x5")])
def test_sizes(size: Any) -> None:
    assert count(size) == 864


def test_a_box_has_longer_cells() -> None:
    tour = solve((2, 2, 2), piece="wazir", start=(1, 0, 1)).tour
    assert tour is not None
    assert (tour[0], len(set(tour)), tour.problem.size) == ((1, 0, 1), 8, (2, 2, 2))


@pytest.mark.parametrize(
    "grid",
    [
        GRID,
        "\n    1 . .\n    . # 4\n    . . .\n",
        GRID.splitlines(),
        GRID.splitlines(keepends=True),
        ["1..", ".#4", "..."],
        [[1, 0, 0], [0, -1, 4], [0, 0, 0]],
        ((1, None, None), (None, "#", 4), (None, None, None)),
        [["1", "", ""], ["", "#", "4"], ["", "", " "]],
        [[1, True, True], [True, False, 4], [True, True, True]],
        np.array([[1, 0, 0], [0, -1, 4], [0, 0, 0]]),
        np.array([[1, np.nan, np.nan], [np.nan, -1, 4], [np.nan] * 3], dtype=np.float32),
        np.array([[1, 0, 0], [0, -1, 4], [0, 0, 0]]).view(np.matrix),
        pd.DataFrame([[1, 0, 0], [0, -1, 4], [0, 0, 0]], columns=[3, 4, 5]),
        pd.read_csv(io.StringIO("1,,\n,#,4\n,,"), header=None),
        pd.read_csv(io.StringIO("1,,\n,#,4\n,,"), header=None).convert_dtypes(),
        np.array([list("1.."), list(".#4"), list("...")]),
    ],
)
def test_grids(grid: Any) -> None:
    assert str(Problem(grid, piece="wazir")) == GRID


def test_files() -> None:
    Path("8").write_text(GRID)
    for source in ("./8", Path("8"), io.StringIO(GRID), io.BytesIO(GRID.encode("utf-16"))):
        assert str(Problem(source, piece="wazir")) == GRID
    assert Problem("8").cell_count == 64


def test_a_list_is_a_grid_even_if_it_could_be_a_graph() -> None:
    assert Problem([[1, 2], [4, 3]]).size == (2, 2)
    assert Problem([[1, 0, 3]], piece="wazir").size == (1, 3)


def test_a_mask() -> None:
    mask = np.ones((3, 3), dtype=bool)
    mask[1, 1] = False
    assert count(mask, closed=True) == 1


def test_marks_settle_a_doubt() -> None:
    ring = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
    with pytest.raises(ValueError, match="free"):
        Problem(ring)
    assert count(ring, free=1, hole_mark=0, closed=True) == 1


@pytest.mark.parametrize(("heading", "vertices"), [(True, 3), ("yes", 3), (False, 5), ("no", 5)])
def test_a_heading_is_stated_by_a_truth_value_or_as_a_message_advises(heading: bool | str, vertices: int) -> None:
    assert Problem("x,y\na,b\nb,c\n", input="edges", heading=heading).cell_count == vertices


def test_a_list_may_be_a_graph() -> None:
    assert solve([("b", "c"), ("a", "b")], input="arcs").tour == ["a", "b", "c"]
    assert count(np.ones((4, 4)) - np.eye(4), input="matrix", closed=True) == 3


def test_a_dict_is_a_graph() -> None:
    assert count({1: [2, 3], 2: {1, 3}, 3: (1, 2)}, closed=True) == 1
    assert Problem({0: np.arange(1, 2000), 1: []}, input="arcs").cell_count == 2000
    assert solve({"a": ["b"], "b": [], "c": ["a"]}, input="arcs").tour == ["c", "a", "b"]
    links = [{"source": "y", "target": "x"}]
    assert solve({"directed": True, "nodes": [{"id": "x"}, {"id": "y"}], "edges": links}).tour == ["y", "x"]


def test_a_graph_in_a_file_keeps_its_names() -> None:
    assert solve("digraph { Oslo -> 7 -> Lima }\n", via=["Oslo", 7]).tour == ["Oslo", 7, "Lima"]
    assert solve("10 0\n0 5\n", input="arcs", start=10, link=(0, 5)).tour == [10, 0, 5]


def test_keywords_override_a_model() -> None:
    petersen = Problem("models/petersen.toml")
    assert (petersen.closed, petersen.size, count(petersen)) == (True, None, 0)
    assert count(petersen, open=True) == count("models/petersen.toml", closed=False) == 120
    assert count(petersen, closed=None) == 0


def test_a_problem_is_not_changed_by_its_use() -> None:
    board = Problem("5x5")
    assert (count(board, start=(0, 0)), count(board)) == (304, 864)


def test_clues_from_a_series() -> None:
    assert solve("a b\nb c\n", clues=pd.Series({"c": 1, "b": 2})).tour == ["c", "b", "a"]
