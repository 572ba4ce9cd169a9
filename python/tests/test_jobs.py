"""What each job answers."""

import copy
import itertools
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path
from typing import Any

import networkx as nx
import pytest

from knightsat import GaveUp, Problem, best, count, generate, sample, solve, tours, verify


def test_a_tour() -> None:
    answer = solve("8x8", closed=True, start="d4")
    assert answer
    assert answer.tour is not None
    assert (answer.status, answer.reason, answer.limit, answer.tour[0]) == ("found", None, None, (4, 3))
    assert sorted(answer.tour) == list(itertools.product(range(8), repeat=2))
    moves = itertools.pairwise([*answer.tour, answer.tour[0]])
    assert {abs((a - c) * (b - d)) for (a, b), (c, d) in moves} == {2}
    assert answer.engine == answer.tour.engine


def test_a_reason_by_weights() -> None:
    answer = solve("3x8", closed=True)
    assert not answer
    assert answer.reason is not None
    assert (answer.tour, answer.reason.kind, answer.reason.outside_claim) == (None, "weights", False)
    assert list(answer.reason.weights) == answer.reason.cells
    assert all(cells and weight > 0 for cells, weight in answer.reason.groups)


@pytest.mark.parametrize("format", ["drat", "pb"])
def test_a_proof(format: str) -> None:
    assert solve("4x4", proof=Path("proof"), proof_format=format).proof_format == format
    assert verify("4x4", "proof") == "the proof shows that no tour exists"


def test_an_answer_stands_without_its_proof() -> None:
    with pytest.warns(RuntimeWarning, match="no proof was written"):
        answer = solve("4x4", piece="wazir", magic="both", proof="proof", proof_format="pb")
    assert (answer.status, answer.proof_format) == ("impossible", None)


def test_an_outside_solver() -> None:
    answer = solve("5x5", engine="sat", solver=[sys.executable, "-c", "print('s UNSATISFIABLE')"])
    assert answer.reason is not None
    assert answer.reason.outside_claim


def test_limits() -> None:
    answer = solve("16x16", engine="sat", time_limit=timedelta(0))
    assert (answer.status, answer.limit, answer.tour, answer.reason) == ("unknown", "time", None, None)
    assert solve("1000x1000", engine="sat", memory_limit="1M").limit == "memory"
    assert best("8x8", "turns", time_limit=0).status == "unknown"
    jobs: list[Any] = [count, sample, generate, lambda *size, **limit: list(tours(*size, **limit))]
    for job in jobs:
        with pytest.raises(GaveUp, match="time limit") as caught:
            job("8x8", time_limit=0)
        assert pickle.loads(pickle.dumps(caught.value)).limit == "time"


def test_a_count_may_have_more_digits_than_python_parses() -> None:
    # A ring of squares, each with a diagonal, and so with two ways across it.
    squares = 15_000
    graph: nx.Graph[int] = nx.Graph()
    for first in range(0, 3 * squares, 3):
        after = (first + 3) % (3 * squares)
        graph.add_edges_from(itertools.product((first, after), (first + 1, first + 2)))
        graph.add_edge(first + 1, first + 2)
    assert count(graph, closed=True) == 2**squares


def test_listing_is_lazy() -> None:
    listed = tours("8x8")
    first = list(itertools.islice(listed, 300))
    assert len({tuple(tour) for tour in [*first, next(listed)]}) == 301
    assert first[:40] == list(tours("8x8", limit=40))
    listed.close()
    assert next(listed, None) is None


def test_a_list_ends() -> None:
    assert len({tuple(tour) for tour in tours("5x5")}) == 864
    assert list(tours("4x4")) == list(tours("8x8", limit=0)) == []


def test_marks() -> None:
    marked = list(tours("4x5", start=(0, 0), end=(3, 4), mark_symmetry=True))
    assert sum(tour.same_as is None for tour in marked) == 7
    assert sum(tour.symmetric is True for tour in marked) == 2


def test_samples_follow_their_seed() -> None:
    drawn = sample("5x5", limit=3, seed=1)
    assert drawn == sample("5x5", limit=3, seed=1) != sample("5x5", limit=3, seed=2)
    assert drawn[0] == sample("5x5", seed=1)
    assert (drawn[0].uniform, sample("5x5", engine="mix").uniform) == (True, False)
    assert sample("4x4", limit=2) == []


def test_the_best() -> None:
    longest = best("4x4")
    assert (longest.status, longest.value, longest.bound, longest.bound_kind) == ("optimal", 15, 15, "cut")
    assert (len(longest.tour or []), len(longest.bound_cells)) == (15, 4)
    none = best("4x4", goal="turns")
    assert (none.status, none.value, none.tour) == ("impossible", None, None)
    assert none.reason is not None


@pytest.mark.parametrize(
    "keywords",
    [
        {"piece": "king", "hole": (2, 2), "start": "a1"},
        {"shape": "hex"},
        {"piece": "king", "closed": True},
        {"piece": "wazir", "waypoints": True},
        {"piece": "wazir", "via": ["a1", "c3"]},
    ],
)
def test_a_puzzle_is_a_problem(keywords: dict[str, Any]) -> None:
    puzzle = generate("5x5", difficulty="easy", seed=1, **keywords)
    assert list(tours(puzzle)) == [puzzle.solution]
    assert count(puzzle, link=puzzle.solution[3:5]) == 1
    assert count(puzzle, wall=puzzle.solution[3:5]) == 0
    assert sorted(puzzle.clues, key=puzzle.solution.index) == list(puzzle.clues)


def test_a_zip_reads_back() -> None:
    first, second = generate("5x5", piece="wazir", waypoints=True, difficulty="easy", limit=2)
    assert first.clues != second.clues
    assert count(str(first), piece="wazir", waypoints=True) == count(first, waypoints=True) == 1


def test_a_tour_travels_as_a_list() -> None:
    tour = sample("5x5")
    assert pickle.loads(pickle.dumps(tour)) == copy.deepcopy(tour) == tour


def test_threads_share_a_problem() -> None:
    board = Problem("5x5")
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda cell: count(board, start=cell), itertools.product(range(5), repeat=2))
    assert sum(counts) == 1728
