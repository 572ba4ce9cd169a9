"""Turns the keywords that say how to go about a job into the command line's words."""

from __future__ import annotations

import math
import os
import shlex
from collections.abc import Callable
from datetime import timedelta
from numbers import Real
from typing import Any, TypeAlias

from . import _values as values
from ._errors import InputError

Seconds: TypeAlias = float | str | timedelta | None
Bytes: TypeAlias = float | str | None
Settings: TypeAlias = list[tuple[str, list[str]]]

_MOST_THREADS = 1024


def settings(**keywords: object) -> Settings:
    """The words of each keyword that has an effect."""
    spelled = ((key, _SPELLINGS[key](key, value)) for key, value in keywords.items() if value is not None)
    return [(key, words) for key, words in spelled if words is not None]


def _word(keyword: str, value: object) -> list[str]:
    return [values.word(keyword, value)]


def _switch(keyword: str, value: object) -> list[str] | None:
    return [] if values.switch(keyword, value) else None


def _limit(keyword: str, value: object) -> list[str] | None:
    if isinstance(value, str):
        return [value]
    if isinstance(value, bool) or not isinstance(value, Real):
        raise values.wrong(keyword, "a number or a string", value)
    return None if value == math.inf else [f"{value:f}" if isinstance(value, float) else str(value)]


def _time(keyword: str, value: object) -> list[str] | None:
    return _limit(keyword, value.total_seconds() if isinstance(value, timedelta) else value)


def _shard(keyword: str, value: Any) -> list[str]:
    if not isinstance(value, str) and not values.are_whole(value):
        raise values.wrong(keyword, 'a pair such as (3, 16), or "3/16"', value)
    return [value if isinstance(value, str) else values.joined(value, "/")]


def _command(keyword: str, value: object) -> list[str]:
    if isinstance(value, str):
        try:
            return shlex.split(value)
        except ValueError as fault:
            raise InputError(f"{keyword}: {fault}") from None
    words = [value] if isinstance(value, os.PathLike) else values.items(keyword, "a command", value)
    return [values.path(keyword, word) for word in words]


_SPELLINGS: dict[str, Callable[[str, object], list[str] | None]] = {
    "engine": _word,
    "encoding": _word,
    "amo": _word,
    "proof_format": _word,
    "solver": _command,
    "seed": lambda keyword, value: [str(values.whole(keyword, value))],
    "threads": lambda keyword, value: [str(values.whole(keyword, value, 1, _MOST_THREADS))],
    "shard": _shard,
    "time_limit": _time,
    "memory_limit": _limit,
    "cross_check": _switch,
    "directed": _switch,
    "up_to_symmetry": _switch,
    "mark_symmetry": _switch,
}
