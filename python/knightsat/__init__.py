"""Finds, counts and disproves knight's tours and their relatives.

Each job takes a size, a path, a grid, a networkx graph or a `Problem`, and the command line's
options as keywords. `help(knightsat.Problem)` lists those that state a problem.

>>> import knightsat
>>> answer = knightsat.solve("8x8", closed=True, start="d4")
>>> answer.status, answer.tour[0]
('found', (4, 3))
>>> knightsat.solve("4x4").reason.cells
[(1, 1), (1, 2), (2, 1), (2, 2)]
>>> knightsat.count("6x6", closed=True)
9862
"""

from . import _native
from ._answers import Answer, Best
from ._counts import Counts
from ._errors import Error, GaveUp, InputError, InternalError, Rejected
from ._evidence import Reason, Tour
from ._explanation import Explanation, Step, explain
from ._jobs import best, count, sample, solve, tours
from ._output import Picture
from ._problem import Problem, problems
from ._puzzles import Puzzle, generate, worksheet
from ._stored import draw, verify

__version__ = _native.VERSION

__all__ = [
    "Answer",
    "Best",
    "Counts",
    "Error",
    "Explanation",
    "GaveUp",
    "InputError",
    "InternalError",
    "Picture",
    "Problem",
    "Puzzle",
    "Reason",
    "Rejected",
    "Step",
    "Tour",
    "best",
    "count",
    "draw",
    "explain",
    "generate",
    "problems",
    "sample",
    "solve",
    "tours",
    "verify",
    "worksheet",
]

# Help and tracebacks should show the names that users import.
for _name in __all__:
    globals()[_name].__module__ = __name__
