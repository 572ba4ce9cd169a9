"""Requirements, and tours that leave cells out."""

import copy
import pickle
from pathlib import Path
from typing import Any

import networkx as nx
import pytest

import knightsat

CORNER = knightsat.Problem("3x3", piece="wazir", start="a3", end="c3", optional="*", require="visit(*) = 3")


def top_row() -> knightsat.Tour:
    tour = knightsat.solve(CORNER).tour
    assert tour is not None
    return tour


def test_a_tour_has_only_the_cells_that_it_visits() -> None:
    tour = top_row()
    assert (tour, CORNER.cell_count) == ([(0, 0), (0, 1), (0, 2)], 9)
    assert tour.text("matrix").split() == ["0", "1", "2", *"......"]
    assert "tour of 3 cells" in tour.text()
    assert tour.svg() == knightsat.draw(CORNER, tour)


def test_it_is_verified_in_every_form() -> None:
    tour = top_row()
    kept = [pickle.loads(pickle.dumps(tour)), copy.deepcopy(tour), [[0, 1, 2], [None] * 3, [None] * 3]]
    written = [tour.text(format) for format in ("text", "matrix", "moves", "chess", "csv", "json")]
    for answer in [*kept, *written]:
        assert knightsat.verify(CORNER, answer).startswith("this is a tour"), answer


def test_a_tour_that_breaks_a_requirement_is_rejected() -> None:
    with pytest.raises(knightsat.Rejected, match="visit"):
        knightsat.verify(CORNER, [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)])


def test_further_keywords_add_to_a_problem() -> None:
    loops = knightsat.Problem("3x3", piece="wazir", closed=True, optional="b2", require="visit(*) = 8")
    assert [knightsat.count(loops), knightsat.count(loops, optional="a1")] == [1, 2]
    assert knightsat.count(loops, optional="*", require="turn(*) = 6") == 4


def test_a_graph_s_own_nodes_are_optional_or_holes() -> None:
    grid = nx.grid_2d_graph(3, 3)
    assert knightsat.count(grid, closed=True, optional="*") == knightsat.count(grid, closed=True, optional=grid) == 13
    assert knightsat.count(grid, closed=True, optional=(1, 1)) == 1
    assert knightsat.count(grid, closed=True, optional="*", require='visit("(1, 1)") = 0') == 1
    tour = knightsat.solve(grid, closed=True, holes=[(1, 1)]).tour
    assert tour is not None
    assert set(tour) == set(grid) - {(1, 1)}


@pytest.mark.parametrize(
    ("keywords", "fault"),
    [
        ({"require": 3}, "require: expected a string"),
        ({"require": ["turn(*) = 4", None]}, "require: expected a string"),
        ({"require": ["turn(*) = 4", "turn(*) = "]}, "in requirement 2 of 2"),
        ({"optional": True}, "optional: expected a cell"),
        ({"optional": [(9, 9)]}, "off the 3x3 board"),
    ],
)
def test_bad_values_are_refused(keywords: dict[str, Any], fault: str) -> None:
    with pytest.raises(knightsat.InputError, match=fault):
        knightsat.Problem("3x3", **keywords)


def test_a_count_is_split_by_a_sum_or_by_each_move() -> None:
    by_turns = knightsat.count("5x6", closed=True, by="turn(*)")
    assert by_turns == {turns: knightsat.count("5x6", closed=True, require=f"turn(*) = {turns}") for turns in by_turns}
    assert by_turns.total == sum(by_turns.values()) == 8
    moves = knightsat.count("5x6", closed=True, each="move")
    assert moves == {move: knightsat.count("5x6", closed=True, link=move) for move in moves}
    assert len(moves) == 62
    assert 'class="scale"' in moves.svg()
    assert knightsat.count([("a", "b"), ("b", "c")], input="edges", each="end") == {"a": 1, "b": 0, "c": 1}
    with pytest.raises(ValueError, match="exclude each other"):
        knightsat.count("5x6", by="turn(*)", each="move")  # type: ignore[call-overload]


def test_the_best_of_a_sum_comes_with_a_proof(tmp_path: Path) -> None:
    fewest = knightsat.best("3x12", closed=True, minimise="turn(*)", proof=tmp_path)
    assert (fewest.status, fewest.value, fewest.proven_bound) == ("optimal", 32, 32)
    assert "turn(*) < 32" in knightsat.verify("3x12", tmp_path, closed=True)
    assert knightsat.best("3x12", closed=True, maximize="-turn(*)").value == -32
    with pytest.raises(ValueError, match="exclude each other"):
        knightsat.best("3x12", "turns", minimise="right(*)")
