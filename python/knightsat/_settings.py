"""Turns Python's values into the command line's words, by the kind that the library's table gives each keyword."""

from __future__ import annotations

import math
import os
import textwrap
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from numbers import Real
from typing import Any, NamedTuple, TypeAlias, TypeVar

from . import _native
from . import _values as values
from ._cells import Speller

Words: TypeAlias = str | list[str]
_Documented = TypeVar("_Documented")


class Row(NamedTuple):
    """A row of the library's table of keywords."""

    name: str
    key: str | None
    alias: str | None
    kind: str
    is_repeated: bool
    help: str


def table(task: str | None) -> dict[str, Row]:
    """The rows of a task, or of any, by Python's names for them. A model's key is such a name too."""
    rows = [Row(*row) for row in _native.keywords(task)]
    return {name.replace("-", "_"): row for row in rows for name in (row.name, row.key, row.alias) if name}


_ROWS = table(None)
# The options `--walls N` and `--links N` have the names of two keys of a model.
_COUNTED = {row[0]: Row(*row) for row in _native.keywords("generate") if row[0] in ("walls", "links")}


def settings(task: str | None, keywords: Mapping[str, Any], speller: Speller | None = None) -> _native.Settings:
    """Has the library check the keywords. Before the problem is read there is no speller, and cells stay blank."""
    given = ((name, value) for name, value in keywords.items() if value is not None)
    rows = _ROWS | _COUNTED if task == "generate" else _ROWS
    spelled = [(rows[name].name, words) for name, value in given for words in _uses(name, rows[name], value, speller)]
    return _native.Settings(task, spelled)


def documented(task: str | None, names: Iterable[str]) -> Callable[[_Documented], _Documented]:
    """Adds the table's help for these keywords to a docstring."""

    def add_help(subject: _Documented) -> _Documented:
        rows = table(task)
        lines = [textwrap.fill(f"{name}: {rows[name].help}.", 110, subsequent_indent="    ") for name in names]
        head, _, body = (subject.__doc__ or "").partition("\n")
        section = textwrap.indent("\n".join(lines), "    ")
        subject.__doc__ = f"{head}\n{textwrap.dedent(body)}\nKeyword Args:\n{section}\n"
        return subject

    return add_help


def _uses(keyword: str, row: Row, value: Any, speller: Speller | None) -> list[Words]:
    """The words of each use of a keyword."""
    if row.kind not in _SPELLINGS:
        return [""] if speller is None else speller.uses(keyword, row.kind, row.is_repeated, value)
    if row.kind in ("seconds", "bytes") and isinstance(value, float) and value == math.inf:
        return []
    return [_SPELLINGS[row.kind](keyword, value)]


def _truth(keyword: str, value: object) -> str:
    return "yes" if values.switch(keyword, value) else "no"


def _amount(keyword: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, Real | str):
        raise values.wrong(keyword, "a number or a string", value)
    return f"{value:f}" if isinstance(value, float) else str(value)


def _time(keyword: str, value: object) -> str:
    return _amount(keyword, value.total_seconds() if isinstance(value, timedelta) else value)


def _shard(keyword: str, value: Any) -> str:
    if not isinstance(value, str) and not values.are_whole(value):
        raise values.wrong(keyword, 'a pair such as (3, 16), or "3/16"', value)
    return value if isinstance(value, str) else values.joined(value, "/")


def _command(keyword: str, value: object) -> Words:
    if isinstance(value, str):
        return value
    words = [value] if isinstance(value, os.PathLike) else values.items(keyword, "a command", value)
    return [values.path(keyword, word) for word in words]


def _piece(keyword: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    expected = "a name, a leap such as (1, 2), or several leaps"
    leaps = [value] if values.are_whole(value) else values.items(keyword, expected, value)
    if not all(isinstance(leap, str) or values.are_whole(leap) for leap in leaps):
        raise values.wrong(keyword, expected, value)
    return "+".join(leap if isinstance(leap, str) else values.joined(leap, ",") for leap in leaps)


_SPELLINGS: dict[str, Callable[[str, Any], Words]] = {
    "switch": _truth,
    "yes_or_no": lambda keyword, value: value if isinstance(value, str) else _truth(keyword, value),
    "name": values.word,
    "text": values.text,
    "sum": values.text,
    "whole": lambda keyword, value: str(values.whole(keyword, value)),
    "seconds": _time,
    "bytes": _amount,
    "path": values.path,
    "command": _command,
    "shard": _shard,
    "mark": lambda keyword, mark: str(mark) if values.is_whole(mark) else values.text(keyword, mark),
    "piece": _piece,
}
