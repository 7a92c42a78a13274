"""Random regions, and small changes to them."""

from collections.abc import Sequence
from random import Random

from satpuzzle.geometry.cells import Cell, patch
from satpuzzle.geometry.lattice import Lattice

Regions = list[tuple[Cell, ...]]

UNEVENNESS = 1.0  # the spread of the logarithms of the rates at which regions grow


def grown(
    cells: Sequence[Cell], number: int, smallest: int, lattice: Lattice, chance: Random
) -> Regions:
    """Each first grows to the smallest size, if it has room, and then at a rate of its own."""
    regions = [[seed] for seed in chance.sample(cells, number)]
    free = set(cells).difference(*regions)
    rates = [chance.lognormvariate(0, UNEVENNESS) for _ in regions]
    growing = list(range(number))
    while growing:
        small = [index for index in growing if len(regions[index]) < smallest]
        (index,) = small[:1] or chance.choices(growing, [rates[index] for index in growing])
        region = regions[index]
        if rim := [x for cell in region for x in lattice.beside(cell) if x in free]:
            region.append(chance.choice(rim))
            free.remove(region[-1])
        else:
            growing.remove(index)
    return _in_order([*regions, *([cell] for cell in free)])


def cut(cells: Sequence[Cell], number: int, chance: Random) -> Regions:
    """Rectangles, by cutting large ones across."""
    regions = [list(cells)]
    while len(regions) < number:
        whole = max(regions, key=lambda region: (len(region) - 1) * chance.uniform(0.5, 1))
        cuts = [(axis, at) for axis in (0, 1) for at in range(whole[0][axis], whole[-1][axis])]
        axis, last = chance.choice(cuts)
        regions.remove(whole)
        regions += [[x for x in whole if x[axis] <= last], [x for x in whole if x[axis] > last]]
    return _in_order(regions)


def with_cell_moved(
    regions: Regions, cell: Cell, smallest: int, lattice: Lattice, chance: Random
) -> Regions | None:
    """The cell goes to a region beside it, unless its own would fall apart or be too small."""
    beside = set(lattice.beside(cell))
    own = next(region for region in regions if cell in region)
    others = [region for region in regions if region != own and not beside.isdisjoint(region)]
    rest = set(own) - {cell}
    if not others or len(rest) < max(smallest, 1) or patch(min(rest), rest, lattice.beside) != rest:
        return None
    target = chance.choice(others)
    return _in_order([[*rest], [*target, cell], *(x for x in regions if x not in (own, target))])


def _in_order(regions: Sequence[Sequence[Cell]]) -> Regions:
    return sorted(tuple(sorted(region)) for region in regions)
