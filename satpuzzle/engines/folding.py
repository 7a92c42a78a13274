"""Folding a count by the model's symmetries: of cubes that are images of each other, count one.

A ring is the orbit of one decision, such as the four middle lines of a queens board or the place of
one piece. Every way to settle a whole ring is a cube, and the group permutes those cubes. One from
each orbit is kept, weighted by the orbit's size, and folded again by its own stabiliser.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from satpuzzle.engines.splitter import Node, Splitter, mask_of
from satpuzzle.groups import Group, image
from satpuzzle.watch import Watch

Decision = tuple[int, ...]
"""Literals, of which every solution has exactly one."""

WAYS = 250_000  # to settle rings, in all: each costs a few microseconds
DEEPER_WAYS = 200  # for one ring below the first, where little of the count is left to save
FOLDS = 32


def folded(splitter: Splitter, group: Group, most_folds: int, watch: Watch) -> list[Node]:
    done: list[Node] = []
    pending = deque([(splitter.root, group)])
    ways = WAYS
    for _ in range(min(FOLDS, most_folds)):
        if not pending:
            break
        node, group = pending.popleft()
        ring, group = _best_ring(splitter, node, group, ways) if len(group) > 1 else ([], ())
        if not ring:
            done.append(node)
            continue
        for child, stabiliser in _orbits(node, _settled(splitter, node, ring), group, watch):
            if len(stabiliser) > 1:
                pending.append((child, stabiliser))
            else:
                done.append(child)
        ways = DEEPER_WAYS if splitter.choices else ways // 4
    return done + [node for node, _ in pending]


def _best_ring(
    splitter: Splitter, node: Node, group: Group, most_ways: int
) -> tuple[list[Decision], Group]:
    """The ring with the fewest ways; if all have too many, one decision and its stabiliser."""
    options = {tuple(sorted(choice)): live for live, choice in splitter.open_choices(node)}
    if not options and node.live:
        undecided = (v for v in range(node.live.bit_length()) if node.live >> v & 1)
        options = {(-variable, variable): 2 for variable in islice(undecided, 256)}
    rings: list[list[Decision]] = []
    seen: set[Decision] = set()
    ways: list[int] = []
    fewest = most_ways + 1
    for decision in sorted(options, key=options.__getitem__):
        if fewest <= most_ways and options[decision] > fewest:
            break  # a ring has at least the ways of one decision
        if decision not in seen:
            rings.append([decision, *sorted({image(g, decision) for g in group} - {decision})])
            seen.update(rings[-1])
            ways.append(options[decision] ** len(rings[-1]))
            fewest = min(fewest, ways[-1])
    if not rings:
        return [], ()
    if fewest <= most_ways:
        tied = (ring for ring, its_ways in zip(rings, ways) if its_ways == fewest)
        return max(tied, key=lambda ring: _ruled_out(splitter, node, ring[0])), group
    decision = min(rings, key=lambda ring: (len(ring), options[ring[0]]))[0]
    stabiliser = [g for g in group if image(g, decision) == decision]
    return ([decision], stabiliser) if len(stabiliser) > 1 else ([], ())


def _ruled_out(splitter: Splitter, node: Node, decision: Decision) -> int:
    return sum((splitter.conflicts(x) & node.live).bit_count() for x in decision if x > 0)


def _settled(splitter: Splitter, node: Node, ring: Sequence[Decision]) -> list[Node]:
    nodes = [node]
    for decision in ring:
        mask = mask_of(decision) if decision[0] > 0 else 0  # an earlier decision may meet this one
        nodes = [
            child
            for parent in nodes
            for child in ([parent] if parent.true & mask else splitter.children(parent, decision))
        ]
    return nodes


def _orbits(
    parent: Node, children: Iterable[Node], group: Group, watch: Watch
) -> Iterator[tuple[Node, Group]]:
    """The first child of each orbit, with the orbit's weight, and its stabiliser."""
    seen: set[tuple[int, ...]] = set()
    for child in watch.through(children):
        added = tuple(sorted(child.literals[len(parent.literals) :]))
        if added not in seen:
            images = [image(symmetry, added) for symmetry in group]
            seen.update(images)
            stabiliser = [symmetry for symmetry, moved in zip(group, images) if moved == added]
            yield child._replace(weight=child.weight * len(group) // len(stabiliser)), stabiliser
