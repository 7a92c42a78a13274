"""Rules that are met by choosing among placements: shapes, parts and pairs."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from satpuzzle.connectivity import FALSE, LiteralGraph
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.shapes import Shape
from satpuzzle.grid.encode.circuit import Circuit, positive
from satpuzzle.watch import Watch

Item = TypeVar("Item", Cell, int)


def shape_values(
    circuit: Circuit,
    cells: Mapping[Cell, int],
    shapes: Sequence[Shape],
    lattice: Lattice,
    is_formed: bool,
) -> dict[int, int]:
    """For each shape's number, the literal that the true cells form it; for 0, that they form none.

    If they are known to form one, it is enough to pick a placement that covers exactly them.
    """
    numbers = _placements(tuple(cells), tuple(shapes), lattice, circuit.watch)
    if is_formed:
        picked = {placement: circuit.fresh() for placement in numbers}
        circuit.count(1, 1, list(picked.values()))
        for cell, covering in _covering(cells, picked.items()).items():
            circuit.count(1, 1, [-cells[cell], *covering])
    else:
        weighted, least = positive([(literal, 1) for literal in cells.values()])
        more = {n: circuit.at_least(weighted, n + 1 - least) for n in set(map(len, shapes))}
        picked = {p: circuit.all_of([-more[len(p)], *map(cells.__getitem__, p)]) for p in numbers}
    values = {
        number: circuit.any_of([picked[p] for p, its in numbers.items() if its == number])
        for number in dict.fromkeys(numbers.values())
    }
    return {0: FALSE if is_formed else -circuit.any_of(values.values())} | values


@lru_cache(maxsize=64)  # while a board is generated, most of its regions stay the same
def _placements(
    cells: tuple[Cell, ...], shapes: tuple[Shape, ...], lattice: Lattice, watch: Watch
) -> dict[Shape, int]:
    """Each with its shape's number."""
    numbers: dict[Shape, int] = {}
    for number, shape in enumerate(shapes, 1):
        for turned in watch.through(lattice.orientations(shape), 1):
            for placement in lattice.placements(turned, dict.fromkeys(cells)):
                numbers.setdefault(placement, number)
    return numbers


def require_made_of(circuit: Circuit, graph: LiteralGraph, allowed: Sequence[Shape]) -> None:
    """An exact cover of the cells, where a link is there if one part covers both its ends."""
    index = graph.index
    parts = [
        {index[cell] for cell in part} for part in allowed if all(map(index.__contains__, part))
    ]
    picked = [(part, circuit.fresh()) for part in parts if _is_one_piece(graph, part)]
    covering = _covering(range(len(index)), picked)
    for literals in covering.values():
        circuit.count(1, 1, literals)
    for one, other, literal in graph.links:
        circuit.count(1, 1, [-literal, *set(covering[one]).intersection(covering[other])])


def _is_one_piece(graph: LiteralGraph, points: set[int]) -> bool:
    rest, rim = points - {min(points)}, [min(points)]
    for point in rim:
        for other, _ in graph.neighbours[point]:
            if other in rest:
                rest.remove(other)
                rim.append(other)
    return not rest


def require_paired(
    circuit: Circuit,
    ones: Mapping[Cell, int],
    others: Mapping[Cell, int],
    pairs: Sequence[tuple[Cell, Cell]],
) -> None:
    circuit.is_projected = True  # an answer may have several pairings
    picked = [(pair, circuit.fresh()) for pair in pairs]
    for end, side in enumerate((ones, others)):
        for cell, covering in _covering(side, [([pair[end]], x) for pair, x in picked]).items():
            circuit.count(1, 1, [-side[cell], *covering])


def _covering(
    cells: Iterable[Item], picked: Iterable[tuple[Iterable[Item], int]]
) -> dict[Item, list[int]]:
    covering: dict[Item, list[int]] = {cell: [] for cell in cells}
    for placement, literal in picked:
        for cell in placement:
            covering[cell].append(literal)
    return covering
