"""Seeded graphs for the benchmarks, as files that last until the script ends."""

import random
from itertools import combinations, product
from pathlib import Path

from boards import save


def dimacs(vertices: int, edges: list[tuple[int, int]]) -> Path:
    return save([["p", "edge", str(vertices), str(len(edges))], *(["e", str(a), str(b)] for a, b in edges)])


def petersen_edges(n: int, k: int) -> list[tuple[int, int]]:
    """The generalised Petersen graph. Its outer ring is the vertices from 0 to n - 1."""
    return [edge for i in range(n) for edge in ((i, (i - 1) % n), (i, n + i), (n + i, n + (i - k) % n))]


def petersen(n: int, k: int, seed: int) -> Path:
    """The same with its vertices shuffled."""
    names = random.Random(seed).sample(range(1, 2 * n + 1), 2 * n)
    return dimacs(2 * n, [(names[a], names[b]) for a, b in petersen_edges(n, k)])


def digraph(vertices: int, arcs: list[tuple[int, int]], rng: random.Random) -> Path:
    """A DOT file, with the vertices shuffled."""
    names = rng.sample(range(1, vertices + 1), vertices)
    lines = [[str(name), ";"] for name in range(1, vertices + 1)] + [[f"{names[a]}->{names[b]}"] for a, b in arcs]
    return save([["digraph", "{"], *lines, ["}"]])


def word_chain(words: int, seed: int) -> Path:
    """A word may follow one that ends in its first letter. With six letters, there is seldom a chain of all."""
    rng = random.Random(seed)
    ends = [(rng.randrange(6), rng.randrange(6)) for _ in range(words)]
    return digraph(words, [(a, b) for a, b in product(range(words), repeat=2) if ends[a][1] == ends[b][0]], rng)


def tournament(players: int, seed: int) -> Path:
    """The first half wins every game against the second."""
    rng, half = random.Random(seed), players // 2
    games = combinations(range(players), 2)
    return digraph(players, [(a, b) if a < half <= b or rng.random() < 0.5 else (b, a) for a, b in games], rng)


def strong_components(count: int, size: int, seed: int) -> Path:
    """Random components along one path, with more arcs forwards."""
    rng, total = random.Random(seed), count * size
    arcs = [(vertex, vertex + 1) for vertex in range(total - 1)]
    arcs += [(vertex, rng.randrange(vertex, total)) for vertex in range(total)]
    arcs += [(vertex, vertex // size * size + rng.randrange(size)) for vertex in list(range(total)) * 3]
    return digraph(total, arcs, rng)


def ring_of_blocks(seed: int) -> Path:
    """Three narrow graphs and three wide ones, each joined to the next by one edge."""
    rng, edges, ports, first = random.Random(seed), [], [], 1
    for block in range(6):
        size = 202 if block % 2 else 300
        if block % 2:
            own = petersen_edges(101, 7)
        else:
            own = [(i, (i + 1) % size) for i in range(size)] + [(i, rng.randrange(size)) for i in range(size)]
        edges += [(first + a, first + b) for a, b in own if {a, b} != {0, 1}]
        ports.append(first)
        first += size
    edges += [(ports[block - 1] + 1, ports[block]) for block in range(6)]
    return dimacs(first - 1, edges)
