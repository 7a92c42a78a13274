"""Cheap reasons why a tiling has no solution: areas, dead cells, regions, colours, matchings."""

from collections import Counter
from collections.abc import Collection, Iterable

from satpuzzle.families.tiling.pieces import Piece
from satpuzzle.families.tiling.placements import free_cells
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import Cell, in_prose, patch
from satpuzzle.graphs import components, largest_matching
from satpuzzle.watch import Watch
from satpuzzle.words import counted


def obstacle(puzzle: Tiling, watch: Watch) -> str | None:
    given = Counter(placement.piece for placement in puzzle.placed)
    for name, piece in puzzle.stock.items():
        if piece.high is not None and given[name] > piece.high:
            return f"{name} is given {counted(given[name], 'time')}, and it has {piece.high} copies"
    if mismatch := _too_many_letters(puzzle) or _area_mismatch(puzzle, given):
        return mismatch
    free = free_cells(puzzle, watch)
    for cell in free.uncoverable():
        if cell not in puzzle.optional:
            return f"no {puzzle.owners.get(cell, 'piece')} can cover {in_prose(cell)}"
    if _is_chequered(puzzle) and (colours := _colour_mismatch(puzzle, free.cells, given)):
        return colours
    if not puzzle.placed and not puzzle.drawing.count(". +"):
        return None  # a whole box is one region, and has a perfect matching if its area is even
    return _unfillable_region(puzzle, free.cells, watch) or _unmatched(puzzle, free.cells, watch)


def _is_chequered(puzzle: Tiling) -> bool:
    """Round a torus with an odd side, two cells of one colour meet."""
    return puzzle.geometry.is_chequered and not any(sum(x) % 2 for x in puzzle.wrap.periods)


def _too_many_letters(puzzle: Tiling) -> str | None:
    for name, cells in Counter(puzzle.owners.values()).items():
        piece = puzzle.stock[name]
        if piece.high is not None and cells > (most := piece.high * len(piece.shape)):
            marked = f"{piece.letter!r} marks {counted(cells, 'cell')} for {name}"
            return f"{marked}, which covers at most {most}"
    return None


def _area_mismatch(puzzle: Tiling, given: Counter[str]) -> str | None:
    pieces = [p._replace(low=max(p.low, given[name])) for name, p in puzzle.stock.items()]
    area = len(puzzle.cells)
    required = area - puzzle.most_gaps
    if _can_cover(pieces, required, area):
        return None
    least = sum(piece.low * len(piece.shape) for piece in pieces)
    most = sum((area if p.high is None else p.high) * len(p.shape) for p in pieces)
    if least > area:
        bound = "" if all(piece.low == piece.high for piece in pieces) else "at least "
        reason = f"the pieces cover {bound}{counted(least, 'cell')} and the board has {area}"
    elif most < required:
        bound = "" if least == most else "at most "
        reason = f"the pieces cover {bound}{counted(most, 'cell')} and the board needs {required}"
    else:
        sizes = " and ".join(map(str, sorted({len(piece.shape) for piece in pieces})))
        reason = f"no choice of the pieces, of {sizes} cells, adds up to the board's {required}"
    return reason + _hint_at_dots(pieces, puzzle.drawing.count("."), area)


def _hint_at_dots(pieces: list[Piece], dots: int, area: int) -> str:
    if dots and _can_cover(pieces, dots, dots):
        return f"; its {dots} '.' cells would match, but the board is the cells drawn with '#'"
    if dots and _can_cover(pieces, area + dots, area + dots):
        return f"; with its {dots} '.' cells it would match, but they are not part of the board"
    return ""


def _can_cover(pieces: Collection[Piece], least: int, most: int) -> bool:
    """Whether some allowed numbers of copies have an area from `least` to `most`."""
    fixed = sum(piece.low * len(piece.shape) for piece in pieces)
    if fixed > most:
        return False
    areas, possible = 1 << fixed, (2 << most) - 1  # bit n is set if an area of n can be made
    for piece in pieces:
        room = most // len(piece.shape)
        spare = room if piece.high is None else min(piece.high - piece.low, room)
        areas = _with_multiples(areas, len(piece.shape), spare) & possible
    return bool(areas >> least)


def _imbalance(cells: Iterable[Cell]) -> int:
    """Light cells less dark ones, as a chessboard is coloured."""
    return sum(1 - 2 * (sum(cell) % 2) for cell in cells)


def _colour_mismatch(puzzle: Tiling, cells: list[Cell], given: Counter[str]) -> str | None:
    """A piece covers more of one colour by a fixed number, and where it lies says of which."""
    required = [cell for cell in cells if cell not in puzzle.optional]
    spare = Counter(sum(cell) % 2 for cell in cells if cell in puzzle.optional)
    sums, slack = 1, 0  # bit n is set if the pieces can cover n - slack more light cells than dark
    for name, piece in puzzle.stock.items():
        excess, room = abs(_imbalance(piece.shape)), len(cells) // len(piece.shape)
        most = room if piece.high is None else min(piece.high - given[name], room)
        is_fixed = piece.low - given[name] >= most
        sums = _with_multiples(sums, excess << is_fixed, most << (not is_fixed))
        slack += most * excess
    least, greatest = (
        _imbalance(required) - spare[1] + slack,
        _imbalance(required) + spare[0] + slack,
    )
    if greatest >= 0 and (sums & (2 << greatest) - 1) >> max(least, 0):
        return None
    excess = abs(_imbalance(required))
    if excess <= slack:
        cause = f"however they lie, the pieces do not differ by exactly {excess}"
    else:
        cause = (
            f"the pieces can differ by {slack}" if slack else "each piece covers as many of both"
        )
    return (
        f"coloured as a chessboard, the cells to cover are {(len(required) + excess) // 2} of one "
        f"colour and {(len(required) - excess) // 2} of the other, and {cause}"
    )


def _with_multiples(sums: int, unit: int, most: int) -> int:
    """A set of sums, as bits, with up to `most` times the unit added to each."""
    batch = 1
    while most:
        sums |= sums << batch * unit
        most -= batch
        batch = min(2 * batch, most)
    return sums


def _unfillable_region(puzzle: Tiling, cells: list[Cell], watch: Watch) -> str | None:
    pieces = [piece._replace(low=0) for piece in puzzle.stock.values()]
    neighbours = puzzle.geometry.neighbours
    if any(len(patch(x.shape[0], set(x.shape), neighbours)) < len(x.shape) for x in pieces):
        return None  # a piece in several parts can bridge regions
    free = set(cells)
    groups = [[c, *filter(free.__contains__, puzzle.beside(c))] for c in watch.through(cells)]
    for region in watch.through(components(groups, watch), 1):
        if not _can_cover(pieces, len(region - puzzle.optional), len(region)):
            size = counted(len(region), "cell")
            return f"no choice of the pieces fills the region of {size} at {in_prose(min(region))}"
    return None


def _unmatched(puzzle: Tiling, cells: list[Cell], watch: Watch) -> str | None:
    """Dominoes are a matching of light cells with dark ones. CDCL is exponential on these."""
    shapes = [piece.shape for piece in puzzle.stock.values()]
    are_pairs = all(len(x) == 2 and x[1] in puzzle.geometry.neighbours(x[0]) for x in shapes)
    if not (are_pairs and _is_chequered(puzzle)):
        return None
    free, beside = set(cells), puzzle.beside
    noun = "domino" if puzzle.lattice is None else "piece"
    for colour in (0, 1) if puzzle.optional else (0,):
        needy = [cell for cell in cells if sum(cell) % 2 == colour and cell not in puzzle.optional]
        pairs = ((cell, other) for cell in needy for other in beside(cell) if other in free)
        matching = largest_matching(pairs, watch)
        if matching is not None and len(matching) < len(needy):
            return (
                f"each {noun} joins a light cell to a dark one, and of {len(needy)} cells "
                f"of one colour at most {len(matching)} can be matched with a neighbour"
            )
    return None
