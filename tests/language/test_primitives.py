"""Each word of the rule language, on every assignment of a small board.

Six things must agree: a plain statement of it here, the rule checker, the backtracker,
the lazy encoding, the sweep, and the models of the exported formula.
"""

import math
import operator
from itertools import groupby, permutations, product, takewhile

import networkx as nx
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import satpuzzle
from satpuzzle import Grid
from satpuzzle.families import family_of
from satpuzzle.language.terms import Choice
from satpuzzle.watch import Watch

MARKS = "2x3", {"x": {}}
SHADING = "3x3", {"x": {}}
NUMBERS = "2x2", {"x": {"numbers": "0..3"}}
LINKS = "2x3", {"x": {"on": "links"}}
MORE_LINKS = "3x3", {"x": {"on": "links"}}
EDGES = "1x3", {"x": {"on": "edges"}}
PARTS = "2x3", {"x": {"parts": True}}
MORE_PARTS = "3x3", {"x": {"parts": True}}
A, B, C, D = (0, 0), (0, 1), (1, 0), (1, 1)
DEFINED = {"a": "cell(1, 1)", "b": "cell(1, 2)", "c": "cell(2, 1)", "d": "cell(2, 2)"}


def true(x):
    return [place for place, value in x.items() if value]


def shaded(x):
    return nx.grid_2d_graph(3, 3).subgraph(true(x))


def drawn(x):
    return nx.Graph(true(x))


def joined(x):
    graph = drawn(x)
    graph.add_nodes_from(end for link in x for end in link)
    return graph


def is_connected(graph):
    return nx.number_connected_components(graph) <= 1


def group(graph, point):
    return nx.node_connected_component(graph, point) if point in graph else set()


def is_loop(graph):
    return {degree for _, degree in graph.degree} == {2} and is_connected(graph)


def is_path(graph, *ends):
    tips = {point for point, degree in graph.degree if degree != 2}
    return tips == set(ends) and nx.is_tree(graph)


def is_partition(x):
    return all(nx.has_path(joined(x), *link) == value for link, value in x.items())


def parts(x):
    return list(nx.connected_components(joined(x)))


def extent(cells):
    return sorted(len({cell[axis] for cell in cells}) for axis in (0, 1))


def runs(values):
    return [len(list(run)) for value, run in groupby(values) if value]


def leading(values):
    return len(list(takewhile(bool, values)))


def tromino(x):
    is_one = len(true(x)) == 3 and is_connected(shaded(x))
    return 0 if not is_one else 1 if extent(true(x)) == [1, 3] else 2


def is_paired(ones, others):
    return len(ones) == len(others) and any(
        all(math.dist(*pair) == 1 for pair in zip(ones, order)) for order in permutations(others)
    )


TROMINOES = "[drawn('###'), drawn('##', '#.')]"
TRUTHS = [
    (MARKS, "x[a] and (x[b] or not x[c])", lambda x: x[A] and (x[B] or not x[C])),
    (MARKS, "(x[a] == x[b]) != x[c]", lambda x: (x[A] == x[B]) != x[C]),
    (MARKS, "x[b] if x[a] else x[c]", lambda x: x[B] if x[A] else x[C]),
    (MARKS, "any(x) and not all(x)", lambda x: 0 < len(true(x)) < 6),
    (MARKS, "2 <= count(x) < 4", lambda x: 2 <= len(true(x)) < 4),
    *(
        (
            MARKS,
            f"not x[a] or (x[b] - x[c] + x[d] {sign} {n} and x[cell(1, 3)])",
            lambda x, n=n, holds=holds: not x[A] or (holds(x[B] - x[C] + x[D], n) and x[0, 2]),
        )
        for sign, holds in (("==", operator.eq), ("<=", operator.le), (">", operator.gt))
        for n in (-1, 0, 1, 2)
    ),
    (MARKS, "count(x) % 2 == 1", lambda x: len(true(x)) % 2),
    (MARKS, "count(x) // 2 != 1", lambda x: len(true(x)) // 2 != 1),
    (MARKS, "x[a] + x[a] - 3 * x[b] + x[c] >= 0", lambda x: 2 * x[A] - 3 * x[B] + x[C] >= 0),
    (
        MARKS,
        "len(x & rows[0]) > len(x - rows[0])",
        lambda x: sum(1 - 2 * r for r, _ in true(x)) > 0,
    ),
    (MARKS, "sum(column(p) for p in x) == 4", lambda x: sum(c + 1 for _, c in true(x)) == 4),
    (
        MARKS,
        "all(x[q] for p in x for q in ray(p, down))",
        lambda x: all(x[1, c] for _, c in true(x)),
    ),
    (MARKS, "leading(x[p] for p in cells) == 2", lambda x: leading(x.values()) == 2),
    (MARKS, "leading(x[p] for p in cells) >= 3", lambda x: leading(x.values()) >= 3),
    (
        MARKS,
        "different(column(p) for p in x)",
        lambda x: len({c for _, c in true(x)}) == len(true(x)),
    ),
    (
        MARKS,
        "different([x[p] for p in k] for k in columns)",
        lambda x: len({(x[0, c], x[1, c]) for c in range(3)}) == 3,
    ),
    (NUMBERS, "x[a] < x[b] <= x[c]", lambda x: x[A] < x[B] <= x[C]),
    (NUMBERS, "x[a] == x[b] != x[c]", lambda x: x[A] == x[B] != x[C]),
    (NUMBERS, "x[a] in [0, x[b], 2]", lambda x: x[A] in (0, x[B], 2)),
    (NUMBERS, "x[a] + 2 * x[b] == x[c] - x[d] + 3", lambda x: x[A] + 2 * x[B] == x[C] - x[D] + 3),
    (NUMBERS, "x[a] * x[b] > x[c] * x[c]", lambda x: x[A] * x[B] > x[C] ** 2),
    *(
        (
            NUMBERS,
            f"[x[b], 2, x[c]][x[a] - {n}] {text}",
            lambda x, n=n, holds=holds: holds({0: x[B], 1: 2, 2: x[C]}.get(x[A] - n, 0), x),
        )
        for n in (0, 1)
        for text, holds in (("== 2", lambda y, x: y == 2), ("< x[d]", lambda y, x: y < x[D]))
    ),
    (NUMBERS, "[x[b] > 1, x[c] > 1][x[a]]", lambda x: x[A] < 2 and x[[B, C][x[A]]] > 1),
    (NUMBERS, "abs(x[a] - x[b]) >= 2", lambda x: abs(x[A] - x[B]) >= 2),
    (
        NUMBERS,
        "x[b] == x[a] + 1 or x[c] == 2 * x[a]",
        lambda x: x[B] == x[A] + 1 or x[C] == 2 * x[A],
    ),
    (NUMBERS, "x[d] > 1 or x[a] + x[b] + x[c] == 5", lambda x: x[D] > 1 or x[A] + x[B] + x[C] == 5),
    (
        NUMBERS,
        "10 * x[a] + x[b] <= 4 * (x[c] + x[d])",
        lambda x: 10 * x[A] + x[B] <= 4 * (x[C] + x[D]),
    ),
    (NUMBERS, "x[a] > max(x[b], min(x[c], x[d]))", lambda x: x[A] > max(x[B], min(x[C], x[D]))),
    (
        NUMBERS,
        "sum(x[p] for p in cells if x[p] != x[a]) == 3",
        lambda x: sum(n for n in x.values() if n != x[A]) == 3,
    ),
    (
        NUMBERS,
        "any(all((n in [x[a], x[b], x[c]]) == (n != m) for n in range(4)) for m in [0, 1, 3])",
        lambda x: len({x[A], x[B], x[C], 2}) == 3 == len({x[A], x[B], x[C]}),
    ),
    (NUMBERS, "product(x) == 6", lambda x: math.prod(x.values()) == 6),
    (NUMBERS, "abs(x[a] - x[b]) == x[c]", lambda x: abs(x[A] - x[B]) == x[C]),
    (
        NUMBERS,
        "max(x[a], x[b]) - min(x[c], x[d], 2) == 1",
        lambda x: max(x[A], x[B]) - min(x[C], x[D], 2) == 1,
    ),
    (NUMBERS, "(x[a] - x[b]) // 2 == -1 + x[c] % 2", lambda x: (x[A] - x[B]) // 2 == x[C] % 2 - 1),
    (
        NUMBERS,
        "(x[a] if x[b] > 1 else x[c] + 1) == x[d]",
        lambda x: (x[A] if x[B] > 1 else x[C] + 1) == x[D],
    ),
    (NUMBERS, "different(x[p] for p in cells)", lambda x: len(set(x.values())) == 4),
    (NUMBERS, "different(x[p] for p in x)", lambda x: len({x[p] for p in true(x)}) == len(true(x))),
    (
        NUMBERS,
        "different([x[a] + 1, x[b], 2, x[c] * x[d]])",
        lambda x: len({x[A] + 1, x[B], 2, x[C] * x[D]}) == 4,
    ),
    (
        NUMBERS,
        "different([x[a], x[b], x[c]]) and x[a] + x[b] + x[c] == 4",
        lambda x: sorted([x[A], x[B], x[C]]) == [0, 1, 3],
    ),
    (NUMBERS, "different([x[a], x[b]]) and x[a] + x[b] + 1 == 4", lambda x: x[A] + x[B] == 3),
    (SHADING, "size(a, x) == 3", lambda x: len(group(shaded(x), A)) == 3),
    (SHADING, "size(d, x) <= 2", lambda x: len(group(shaded(x), D)) <= 2),
    (SHADING, "size(d, x) == 0", lambda x: not x[D]),
    (
        SHADING,
        "size(a, x) == size(cell(3, 3), x)",
        lambda x: len(group(shaded(x), A)) == len(group(shaded(x), (2, 2))),
    ),
    (
        SHADING,
        "size(a, x) + 1 > size(cell(3, 2), x) * 2",
        lambda x: len(group(shaded(x), A)) + 1 > 2 * len(group(shaded(x), (2, 1))),
    ),
    (
        SHADING,
        "size(a, x) == 2 and size(cell(3, 3), x) > 2",
        lambda x: len(group(shaded(x), A)) == 2 < len(group(shaded(x), (2, 2))),
    ),
    (
        SHADING,
        "size(d, x, rows[0]) == 2",
        lambda x: sum(r == 0 for r, _ in group(shaded(x), D)) == 2,
    ),
    (
        SHADING,
        "size(a, x) == 4 and size(d, x, [a, b]) == 1",
        lambda x: len(group(shaded(x), A)) == 4 and len(group(shaded(x), D) & {A, B}) == 1,
    ),
    (SHADING, "linked(x, a, cell(3, 2))", lambda x: (2, 1) in group(shaded(x), A)),
    (SHADING, f"shape(x, {TROMINOES}) > 0", tromino),
    (SHADING, f"shape(x, {TROMINOES}) == 2", lambda x: tromino(x) == 2),
    (LINKS, "size(a, x) == 4", lambda x: len(group(joined(x), A)) == 4),
    (LINKS, "linked(x, a, d)", lambda x: D in group(joined(x), A)),
]
REQUIREMENTS = [
    (MARKS, "runs(x[p] for p in cells) == [2, 1]", lambda x: runs(x.values()) == [2, 1]),
    (MARKS, "runs(x[p] for p in cells) == []", lambda x: not true(x)),
    (MARKS, "runs(x[p] for p in cells) == [3, 3]", lambda x: False),
    (
        SHADING,
        "runs(not x[p] for p in cells) == [1, 3, 1]",
        lambda x: runs(not v for v in x.values()) == [1, 3, 1],
    ),
    (SHADING, "connected(x)", lambda x: is_connected(shaded(x))),
    (SHADING, "connected(x + [a])", lambda x: is_connected(shaded(x | {A: 1}))),
    (
        SHADING,
        "connected(x + [a, cell(3, 3)])",
        lambda x: is_connected(shaded(x | {A: 1, (2, 2): 1})),
    ),
    (
        SHADING,
        "connected(x) and connected(cells - x)",
        lambda x: (
            is_connected(shaded(x)) and is_connected(shaded({p: not v for p, v in x.items()}))
        ),
    ),
    (SHADING, "acyclic(x)", lambda x: not nx.cycle_basis(shaded(x))),
    (SHADING, "paired(x, [b, c, cell(3, 2)])", lambda x: is_paired(true(x), [B, C, (2, 1)])),
    (LINKS, "connected(x)", lambda x: is_connected(drawn(x))),
    (LINKS, "connected(x, cells)", lambda x: is_connected(joined(x))),
    (LINKS, "acyclic(x)", lambda x: not nx.cycle_basis(drawn(x))),
    (LINKS, "path(x, a, d)", lambda x: is_path(drawn(x), A, D)),
    (MORE_LINKS, "loop(x)", lambda x: is_loop(drawn(x))),
    (MORE_LINKS, "path(x, a, b)", lambda x: is_path(drawn(x), A, B)),
    (EDGES, "loop(x)", lambda x: is_loop(drawn(x))),
    (MORE_PARTS, "true", is_partition),
    (
        PARTS,
        "all(size(p, x) == 2 for p in cells)",
        lambda x: is_partition(x) and {len(p) for p in parts(x)} == {2},
    ),
    (
        PARTS,
        f"made_of(x, placements({TROMINOES}))",
        lambda x: is_partition(x) and {len(p) for p in parts(x)} == {3},
    ),
    (
        PARTS,
        "made_of(x, [r for p in cells for r in rectangles(p)])",
        lambda x: is_partition(x) and all(len(p) == math.prod(extent(p)) for p in parts(x)),
    ),
    (
        MORE_PARTS,
        "size(a, x) == 1 and all(x[link(p, q)] == (size(p, x) == size(q, x)) for p, q in links)",
        lambda x: (
            not x[A, B]
            and not x[A, C]
            and is_partition(x)
            and all(
                v or len(group(joined(x), p)) != len(group(joined(x), q)) for (p, q), v in x.items()
            )
        ),
    ),
]
OPPOSITES = [
    (board, f"not ({holds})", lambda x, plainly=plainly: not plainly(x))
    for board, holds, plainly in TRUTHS
]
CONDITIONS = [
    (board, f"x[d] == 0 or ({holds})", lambda x, plainly=plainly: not x[D] or plainly(x))
    for board, holds, plainly in TRUTHS
    if board in (MARKS, NUMBERS)
]
CASES = [*TRUTHS, *OPPOSITES, *CONDITIONS, *REQUIREMENTS]


def models_of(exported, answers):
    with Solver(bootstrap_with=CNF(from_string=exported.text).clauses) as solver:
        solver.add_clause([exported.variables, -exported.variables])
        return [tuple(model[:answers]) for model in solver.enum_models()]


@pytest.mark.parametrize(("board", "holds", "plainly"), CASES, ids=[case[1] for case in CASES])
def test_every_reading_of_a_rule_allows_the_same_assignments(board, holds, plainly):
    size, answer = board
    define = DEFINED if size != "1x3" else {}
    puzzle = Grid(board=size, answer=answer, define=define, rules=[{"say": "so", "holds": holds}])
    unknowns = puzzle.grounding.answers["x"]
    expected = set()
    for values in product(*(range(term.low, term.high + 1) for term in unknowns.values())):
        x = dict(zip(unknowns, values))
        choices = frozenset(Choice("x", p, v) for p, v in x.items() if v or not unknowns.is_truth)
        assert (family_of(puzzle).broken_rule(puzzle, choices) is None) == bool(plainly(x))
        expected |= {choices} if plainly(x) else set()
    for engine in "sat", "backtrack":
        found = [x.choices for x in satpuzzle.solutions(puzzle, engine=engine, check=False)]
        assert (len(found), set(found)) == (len(expected), expected)
    if family_of(puzzle).encode(puzzle, Watch()).model.is_sweepable:
        assert satpuzzle.count(puzzle, engine="sweep", check=False).count == len(expected)
    exported = satpuzzle.export(puzzle)
    meanings = family_of(puzzle).in_full(puzzle, Watch()).answers
    models = models_of(exported, len(meanings))
    assert {frozenset(meanings[v - 1] for v in model if v > 0) for model in models} == expected
    assert exported.keeps_count == ("paired" not in holds)
    assert len(models) == len(expected) or not exported.keeps_count


def test_a_fillomino_block_may_have_no_clue_and_be_larger_than_every_clue():
    sizes = {max(map(max, x.cells)) for x in satpuzzle.solutions(Grid("fillomino", "1..\n...\n"))}
    assert 5 in sizes
