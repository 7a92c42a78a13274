"""The fewest variables that meet some clauses, by branch and bound on bitsets.

No variable meets more than so many clauses, which bounds what the rest can still do. CDCL cannot
count like that, and takes exponential time where the bound is nearly tight.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import count

from satpuzzle.model import Assignment, Model

LARGEST = 2500  # variables
NODES_A_PAUSE = 1000
SECONDS_A_PAUSE = 0.001


def fits(model: Model, costs: Mapping[int, int]) -> bool:
    """Each variable costs 1, and each constraint asks for at least one of some variables."""
    if not model.is_plain or model.size > LARGEST or costs != dict.fromkeys(model.variables, 1):
        return False
    return all(
        (c.low, c.high) == (1, c.capacity) and min(c.literals, default=0) > 0
        for c in model.constraints
    )


def floors(
    model: Model, cubes: Sequence[Sequence[int]]
) -> Iterator[tuple[float, Assignment | None]]:
    """A greedy solution; pauses with the highest floor so far; and a solution that is on it."""
    clauses = [constraint.literals for constraint in model.constraints]
    meets = [0] * (model.size + 1)
    for index, clause in enumerate(clauses):
        for variable in clause:
            meets[variable] |= 1 << index
    yield 0, _greedy(meets, len(clauses))
    for most in count():
        for cube in cubes:
            if (found := (yield from _cover(clauses, meets, cube, most))) is not None:
                yield most, found
                return


def _greedy(meets: Sequence[int], clauses: int) -> Assignment:
    chosen, unmet = [], (1 << clauses) - 1
    while unmet:
        gains = [(unmet & met).bit_count() for met in meets]
        chosen.append(gains.index(max(gains)))
        unmet &= ~meets[chosen[-1]]
    return tuple(sorted(chosen))


def _cover(
    clauses: Sequence[Sequence[int]], meets: Sequence[int], cube: Sequence[int], most: int
) -> Generator[tuple[float, None], None, Assignment | None]:
    """Branches on the last open clause. Each branch leaves out the variables of those before it."""
    reach, given = max(x.bit_count() for x in meets), [x for x in cube if x > 0]
    unmet, live = (1 << len(clauses)) - 1, ~sum(1 << abs(literal) for literal in cube)
    for variable in given:
        unmet &= ~meets[variable]
    if unmet.bit_count() > (most - len(given)) * reach or len(given) > most:
        return None
    stack, nodes = [(unmet, live, (most - len(given) - 1) * reach, tuple(given))], 0
    while stack:
        unmet, live, slack, chosen = stack.pop()
        if not unmet:
            return tuple(sorted(chosen))
        if (nodes := nodes + 1) % NODES_A_PAUSE == 0:
            yield most, None
        for variable in clauses[unmet.bit_length() - 1]:
            if live >> variable & 1:
                live ^= 1 << variable
                if (rest := unmet & ~meets[variable]).bit_count() <= slack:
                    stack.append((rest, live, slack - reach, (*chosen, variable)))
    yield most, None
    return None
