"""Closed leaper tours with CP-SAT and clingo, and their count with Graphillion.

Run as `peers.py PEER GRID A,B`. It prints the seconds that modelling and solving took, without
the time to import the peer, and then the count if there is one.
"""

import importlib
import sys
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path

Arcs = list[tuple[int, int]]

DEGREES = """
1 { next(U,V) : arc(U,V) } 1 :- cell(U).
1 { next(U,V) : arc(U,V) } 1 :- cell(V).
:- next(U,V), next(V,U), U < V.
#show next/2.
"""
BY_REACH = "reached(V) :- next(0,V). reached(V) :- reached(U), next(U,V). :- cell(V), not reached(V)."
BY_ACYCLICITY = "#edge (U,V) : next(U,V), V != 0."


def move_graph(grid: Path, a: int, b: int) -> tuple[int, Arcs]:
    rows = [line.split() for line in grid.read_text().splitlines()]
    free = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "."]
    number = {cell: index for index, cell in enumerate(free)}
    leaps = sorted({(p * s, q * t) for p, q in ((a, b), (b, a)) for s, t in product((1, -1), repeat=2)})
    targets = ((u, (r + down, c + right)) for (r, c), u in number.items() for down, right in leaps)
    return len(free), [(u, number[cell]) for u, cell in targets if cell in number]


def require_tour(cells: int, successor: dict[int, int]) -> None:
    seen, cell = set(), 0
    for _ in range(cells):
        cell = successor[cell]
        seen.add(cell)
    if len(seen) != cells:
        raise RuntimeError("the peer's answer is not a tour")


def cp_sat(cells: int, arcs: Arcs) -> None:
    cp_model = sys.modules["ortools.sat.python.cp_model"]
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    literals = [(u, v, model.new_bool_var("")) for u, v in arcs]
    model.add_circuit(literals)
    solver.parameters.num_workers = 1
    solver.solve(model)
    require_tour(cells, {u: v for u, v, used in literals if solver.value(used)})


def clingo(cells: int, arcs: Arcs, connectivity: str) -> None:
    control = sys.modules["clingo"].Control(["--warn=none"])
    facts = f"cell(0..{cells - 1})." + "".join(f"arc({u},{v})." for u, v in arcs)
    control.add("base", [], facts + DEGREES + connectivity)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        pairs = [atom.arguments for atom in next(iter(models)).symbols(shown=True)]
    require_tour(cells, {u.number: v.number for u, v in pairs})


def narrow_order(cells: int, arcs: Arcs, width: int = 500) -> list[int]:
    """A beam search for an order with a small frontier, without which Graphillion is far slower."""
    around = [sum(1 << v for u, v in arcs if u == cell) for cell in range(cells)]
    beam: list[tuple[int, int, int, list[int]]] = [(0, 0, 0, [])]
    for _ in range(cells):
        best: dict[int, tuple[int, int, int, list[int]]] = {}
        for (cost, done, frontier, order), cell in product(beam, range(cells)):
            now_done = done | 1 << cell
            now_frontier = (frontier | around[cell]) & ~now_done
            now_cost = cost + 3 ** now_frontier.bit_count()
            if now_done != done and (now_done not in best or now_cost < best[now_done][0]):
                best[now_done] = (now_cost, now_done, now_frontier, [*order, cell])
        beam = sorted(best.values(), key=lambda entry: entry[0])[:width]
    return beam[0][3]


def graphillion(cells: int, arcs: Arcs) -> int:
    graphs = sys.modules["graphillion"].GraphSet
    order = narrow_order(cells, arcs)
    edges = sorted(((u, v) for u, v in arcs if u < v), key=lambda edge: sorted(map(order.index, edge)))
    graphs.set_universe(edges, traversal="as-is")
    return int(graphs.cycles(is_hamilton=True).len())


PEERS: dict[str, tuple[str, Callable[[int, Arcs], int | None]]] = {
    "cp-sat": ("ortools.sat.python.cp_model", cp_sat),
    "clingo-reach": ("clingo", lambda cells, arcs: clingo(cells, arcs, BY_REACH)),
    "clingo-edge": ("clingo", lambda cells, arcs: clingo(cells, arcs, BY_ACYCLICITY)),
    "graphillion": ("graphillion", graphillion),
}


def main() -> None:
    peer, grid, leap = sys.argv[1:]
    module, solve = PEERS[peer]
    importlib.import_module(module)
    began = time.perf_counter()
    count = solve(*move_graph(Path(grid), *map(int, leap.split(","))))
    print(time.perf_counter() - began, "" if count is None else count)


if __name__ == "__main__":
    main()
