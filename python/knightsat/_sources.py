"""Hands a size, a path, a text, a nested list, a dict or a networkx graph to the library."""

from __future__ import annotations

import contextlib
import math
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, TypeAlias, runtime_checkable

from . import _grids, _native
from . import _values as values
from ._cells import Cells, Nodes, cells_of
from ._errors import InputError
from ._settings import settings


@runtime_checkable
class Graph(Protocol):
    """What is needed of a networkx graph."""

    @property
    def nodes(self) -> Any:
        """The nodes."""

    @property
    def edges(self) -> Any:
        """Gives the edges when it is called."""

    def is_directed(self) -> bool:
        """Whether the edges go one way."""


Source: TypeAlias = int | str | os.PathLike[str] | Iterable[Any] | Graph

_EXPECTED = "a size, a path, a nested list, a dict, a networkx graph or a Problem"


def state(source: Any, keywords: Mapping[str, Any]) -> tuple[_native.Statement, Cells]:
    """Begins the problem, and says what its cells are."""
    if isinstance(source, _native.Statement):
        return source, cells_of(source)
    if isinstance(source, Graph):
        settings(None, keywords).refuse_reading()
        statement, cells = _of_graph(source.nodes, source.edges(), bool(source.is_directed()))
        positions = _positions(source.nodes)
        return statement.with_positions(positions) if positions else statement, cells
    if values.is_mapping(source):
        # The library reads it as it prints, so one rule says if it is directed. A long array prints only in part.
        whole = {key: values.plain(value) for key, value in source.items()}
        source, keywords = f"{whole!r}\n", {"input": "json", **keywords}
    if values.is_whole(source) or values.are_whole(source):
        source = str(source) if values.is_whole(source) else values.joined(source, "x")
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        return _of_rows(source, keywords)
    statement = _only(read(source, settings(None, keywords)))
    return statement, cells_of(statement)


def _only(statements: list[_native.Statement]) -> _native.Statement:
    if len(statements) > 1:
        raise InputError(f"these are {len(statements)} grids: knightsat.problems() gives a list of them")
    return statements[0]


def _positions(nodes: Any) -> list[tuple[float, float]]:
    """Where to draw the nodes, if all say: by `pos`, by `x` and `y`, or by being a row and a column themselves."""
    attributes = nodes if isinstance(nodes, Mapping) else {}
    ways: list[Callable[[Any], Any]] = [
        lambda node: attributes[node]["pos"],
        lambda node: (attributes[node]["x"], attributes[node]["y"]),
        lambda node: (node[1], -node[0]) if isinstance(node, tuple) and len(node) == 2 else None,
    ]
    for way in ways:
        with contextlib.suppress(KeyError, TypeError, ValueError):
            positions = [_position(way(node)) for node in nodes]
            if all(math.isfinite(x) and math.isfinite(y) for x, y in positions):
                return positions
    return []


def _position(value: Any) -> tuple[float, float]:
    """A graph that came from Graphviz has a text such as "1,2!"."""
    x, y, *_ = value.strip('"!').split(",") if isinstance(value, str) else value
    return float(x), float(y)


def _of_graph(nodes: Iterable[Any], edges: Iterable[Any], is_directed: bool) -> tuple[_native.Statement, Cells]:
    cells = Nodes(nodes)
    positions = {node: position for position, node in enumerate(nodes, 1)}
    ends = [(positions[a], positions[b]) for a, b in edges]
    return _native.Statement.of_graph(list(cells.by_name), ends, is_directed), cells


def _of_rows(source: Any, keywords: Mapping[str, Any]) -> tuple[_native.Statement, Cells]:
    rows = values.rows("the problem", _EXPECTED, source)
    if "input" not in keywords and rows and all(isinstance(row, tuple) and len(row) == 2 for row in rows):
        raise InputError('these pairs could be edges or rows: give input="edges", "arcs" or "grid"')
    input = values.word("input", keywords.get("input", "grid")).lower()
    # Edges do not go through a text, in which a name could split in two or begin a comment.
    if input in ("edges", "arcs") and not all(isinstance(row, str) for row in rows):
        settings(None, {**keywords, "input": None}).refuse_reading()
        edges = list(map(_edge, rows))
        return _of_graph(dict.fromkeys(node for edge in edges for node in edge), edges, input == "arcs")
    values.in_order("the rows", source)
    reading = settings(None, {**keywords, "input": input})
    statement = _only(_native.Statement.of_text(_grids.text_of(rows, is_grid=input == "grid").encode(), reading))
    return statement, cells_of(statement)


def _edge(row: Any) -> tuple[Any, Any]:
    expected = "two hashable nodes, and perhaps a weight"
    fields = values.items("an edge", expected, row)
    if len(fields) not in (2, 3) or not all(map(values.is_hashable, fields[:2])):
        raise values.wrong("an edge", expected, row)
    # In an array with weights, the nodes are floats too.
    a, b = (int(node) if isinstance(node, float) and node.is_integer() else node for node in fields[:2])
    return a, b


def read(source: Any, reading: _native.Settings) -> list[_native.Statement]:
    """The one problem of a size, a file or a text, or each of its grids."""
    if isinstance(source, str) and "\n" not in source:
        board = _native.Statement.of_size(source, reading)
        return [board] if board else _native.Statement.of_file(source, reading)
    if isinstance(source, os.PathLike):
        return _native.Statement.of_file(os.fsdecode(source), reading)
    text = source if isinstance(source, str) else source.read()
    return _native.Statement.of_text(text.encode() if isinstance(text, str) else text, reading)
