"""The top of a search tree, in Python's integers as bitsets."""

import heapq
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from satpuzzle.model import Model
from satpuzzle.watch import Watch


class Node(NamedTuple):
    """A cube being split. In `true` and `live` (still undecided), bit v stands for variable v."""

    literals: tuple[int, ...]
    true: int
    live: int
    weight: int = 1


class Splitter:
    """Branches as a search would. It prunes by at-most-one constraints alone, which is sound."""

    def __init__(self, model: Model, watch: Watch) -> None:
        self.root = Node((), 0, (2 << model.size) - 2)
        self.choices: list[tuple[int, Sequence[int]]] = []
        self._watch = watch
        exclusive: list[list[int]] = [[] for _ in range(model.size + 1)]
        for constraint in watch.through(model.constraints, 16):
            if constraint.is_exclusive:
                mask = mask_of(constraint.literals)
                for variable in constraint.literals:
                    exclusive[variable].append(mask)
                if constraint.is_choice:
                    self.choices.append((mask, constraint.literals))
        self.conflicts = cache(lambda variable: reduce(or_, exclusive[variable], 1 << variable))

    def refine(self, nodes: list[Node], wanted: int, most_splits: int) -> list[Node]:
        """Split the node with the most live variables until there are enough."""
        heap = [(-node.live.bit_count(), node) for node in nodes]
        heapq.heapify(heap)
        for _ in range(min(4 * wanted, most_splits)):
            if not 0 < len(heap) < wanted or not heap[0][1].live:
                break
            self._watch.tick()
            _, node = heapq.heappop(heap)
            for child in self.children(node, self.tightest(node)):
                heapq.heappush(heap, (-child.live.bit_count(), child))
        return [node for _, node in heap]

    def children(self, node: Node, alternatives: Sequence[int]) -> Iterator[Node]:
        """One for each of the literals that can still be true; exactly one of them must be."""
        literals, true, live, weight = node
        for literal in alternatives:
            if literal < 0:
                yield Node((*literals, literal), true, live & ~(1 << -literal), weight)
            elif live >> literal & 1:
                rest = live & ~self.conflicts(literal)
                yield Node((*literals, literal), true | 1 << literal, rest, weight)

    def node_of(self, literals: Sequence[int]) -> Node:
        """For the literals of a cube that was split from this model."""
        node = self.root
        for literal in literals:
            (node,) = self.children(node, [literal])
        return node

    def open_choices(self, node: Node) -> list[tuple[int, Sequence[int]]]:
        """Each exactly-one constraint that is not yet met, after its number of live variables."""
        return [((m & node.live).bit_count(), c) for m, c in self.choices if not m & node.true]

    def tightest(self, node: Node) -> Sequence[int]:
        if choices := self.open_choices(node):
            return min(choices, key=lambda choice: choice[0])[1]
        variable = (node.live & -node.live).bit_length() - 1
        return variable, -variable


def mask_of(variables: Sequence[int]) -> int:
    return sum(1 << variable for variable in variables)
