"""networkx graphs go in, and their own nodes come out."""

import itertools
import json
import random
from typing import Any

import networkx as nx
import numpy as np
import pytest

from knightsat import Rejected, best, count, generate, sample, solve, tours, verify


class Alike:
    """Nodes that all print the same."""

    def __repr__(self) -> str:
        return ""


NODES: list[Any] = [1, "1", 0, (0, 1), "a-b", "a b", " a b", "", "x=2", "\n", "\ud800", 2.5, -3, 10**30, b"b"]
NODES += [frozenset({1, 2}), Alike(), Alike(), ("a", 3)]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_tours_agree_with_trying_every_order(kind: Any) -> None:
    chance = random.Random(1)
    for _ in range(25):
        nodes = chance.sample(NODES, chance.randint(3, 6))
        graph = kind()
        graph.add_nodes_from(nodes)
        graph.add_edges_from(chance.choices(nodes, k=2) for _ in range(3 * len(nodes)))
        orders = itertools.permutations(nodes)
        paths = {order for order in orders if all(graph.has_edge(a, b) for a, b in itertools.pairwise(order))}
        assert {tuple(tour) for tour in tours(graph, directed=True)} == paths
        assert count(graph, directed=True) == len(paths)
        answer = solve(graph)
        assert (tuple(answer.tour) in paths) if answer.tour else not paths


@pytest.mark.parametrize("nodes", [NODES, [3, 0, 2, 1], list(range(5)), [(0, 0), (0, 1), (1, 1)]])
def test_any_node_serves_in_every_keyword(nodes: list[Any]) -> None:
    path = nx.path_graph(nodes)
    moves = list(itertools.pairwise(nodes))
    ways: list[dict[str, Any]] = [
        {"start": nodes[0]},
        {"end": nodes[-1], "links": moves},
        {"begin": nodes, "link": moves[0]},
        {"via": nodes},
        {"clues": {node: number for number, node in enumerate(nodes, 1)}},
    ]
    for keywords in ways:
        answer = solve(path, **keywords)
        assert answer.tour == nodes
        assert verify(path, answer, **keywords) == verify(path, nodes, **keywords) == "this is a tour"
    for move in moves:
        assert solve(path, wall=move).status == "impossible"
    with pytest.raises(Rejected):
        verify(path, [nodes[1], nodes[0], *nodes[2:]])


def test_a_reason_names_the_nodes() -> None:
    answer = solve(nx.star_graph(["hub", "a", "b", "c"]))
    assert answer.reason is not None
    assert (answer.reason.kind, answer.reason.cells) == ("cut", ["hub"])
    assert json.loads(answer.json())["reason"]["cells"] == ["hub"]


def test_an_isolated_node_counts() -> None:
    graph = nx.path_graph(3)
    graph.add_node(9)
    assert solve(graph).status == "impossible"
    assert set(best(graph).tour or []) == {0, 1, 2}


def test_one_node_is_a_tour() -> None:
    assert solve(nx.Graph([("a", "a")])).tour == ["a"]


def test_samples_and_puzzles_have_nodes() -> None:
    graph = nx.grid_2d_graph(4, 4)
    assert set(sample(graph)) == set(graph)
    puzzle = generate(graph, difficulty="easy")
    assert all(puzzle.solution[number - 1] == node for node, number in puzzle.clues.items())
    assert count(graph, clues=puzzle.clues) == count(puzzle) == 1


def test_bad_graphs_and_nodes() -> None:
    with pytest.raises(ValueError, match="no vertices"):
        solve(nx.Graph())
    with pytest.raises(ValueError, match="start: the graph has no node '0'"):
        solve(nx.path_graph(3), start="0")
    with pytest.raises(ValueError, match="has no piece"):
        solve(nx.path_graph(3), piece="king")
    with pytest.raises(Rejected, match="no node 7"):
        verify(nx.path_graph(3), [0, 1, 7])


def test_a_graphs_views_are_collections() -> None:
    part, whole = nx.path_graph([2, 0, 1]), nx.complete_graph(4)
    assert count(whole, links=part.edges) == count(whole, links=list(part.edges)) == 2
    assert count(whole, via=part.nodes) == count(whole, via=[2, 0, 1])
    assert verify(part, part.nodes) == "this is a tour"
    with pytest.raises(ValueError, match="row 0"):
        solve(nx.path_graph([3, 4]).nodes)


@pytest.mark.parametrize("nodes", [NODES, ["#a", "b", "New York", "c,d", "% 2"]])
def test_a_list_of_edges_keeps_its_nodes(nodes: list[Any]) -> None:
    path = nx.path_graph(nodes, nx.DiGraph)
    assert solve(path.edges, input="arcs").tour == nodes
    assert solve(path.edges(data=True), input="edges", start=nodes[-1]).tour == nodes[::-1]


def test_an_array_of_edges_with_weights() -> None:
    assert repr(solve(np.array([[1, 0, 0.5], [2, 1, 7]]), input="arcs").tour) == "[2, 1, 0]"


@pytest.mark.parametrize("edge", [(0,), (0, 1, 2, 3), ([0], 1), 5])
def test_a_bad_edge(edge: Any) -> None:
    with pytest.raises(ValueError, match="an edge: expected two hashable nodes"):
        solve([(0, 1), edge], input="edges")


def test_pairs_are_not_taken_for_a_grid_unasked() -> None:
    with pytest.raises(ValueError, match='give input="edges"'):
        solve([(0, 1), (0, 2), (0, 3)])
    assert solve([(0, 1), (0, 2), (0, 3)], input="grid").problem.size == (3, 2)


def test_nodes_that_are_tuples() -> None:
    grid = nx.grid_2d_graph(3, 4)
    assert verify(grid, np.array(solve(grid, start=[0, 3]).tour), start=(0, 3)) == "this is a tour"
    with pytest.raises(ValueError, match=r"via: the graph has no node \(9, 9\)"):
        solve(grid, via=(9, 9))
