"""The classic recursion, which solves a whole tower on three pegs."""

from collections.abc import Iterator, Set
from itertools import count
from typing import Any

from satpuzzle.errors import InternalFault
from satpuzzle.families.hanoi.puzzle import Hanoi, Step
from satpuzzle.families.hanoi.rules import Pegs

HELD_UP_TO = 12  # disks; a taller tower's plan is made as it is read


def applies(puzzle: Hanoi) -> bool:
    """Then the shortest plan is known to be the only one."""
    classic = puzzle.pegs == 3 and puzzle.rule == "classic"
    return classic and puzzle.moves_a_tower and puzzle.moves is None


def moves_needed(disks: int) -> int:
    """The recursion's move counter: the tower above, this disk, and the tower above again."""
    moves = 0
    for _ in range(disks):
        moves = 2 * moves + 1
    return moves


def steps(puzzle: Hanoi) -> Iterator[Step]:
    """With its own stack, so that a move costs the same at any depth."""
    source, target = puzzle.start[0], puzzle.goal[0]
    (spare,) = set(puzzle.peg_names) - {source, target}
    disk, waiting = puzzle.disks, []
    for time in count():
        while disk:
            waiting.append((disk, source, target, spare))
            disk, target, spare = disk - 1, spare, target
        if not waiting:
            return
        disk, source, target, spare = waiting.pop()
        yield Step(time, disk, source, target)
        disk, source, spare = disk - 1, spare, source


def aims(puzzle: Hanoi, step: Step) -> list[str]:
    """The towers that are on their way when this move is made, from the tallest."""
    source, target, time = puzzle.start[0], puzzle.goal[0], step.time
    (spare,) = set(puzzle.peg_names) - {source, target}
    towers = []
    for disk in range(puzzle.disks, max(step.disk, 2) - 1, -1):
        towers.append(f"to move disks 1 to {disk} from {source} to {target}")
        if (time + 1) >> (disk - 1) & 1:  # its own move has been made
            source, spare = spare, source
        else:
            target, spare = spare, target
    return towers


def long_plan(puzzle: Hanoi) -> "LongPlan | None":
    return LongPlan(puzzle) if applies(puzzle) and puzzle.disks > HELD_UP_TO else None


class LongPlan(Set[Step]):
    """The recursion's steps in order. Each passes the rule checker before it is given out."""

    def __init__(self, puzzle: Hanoi) -> None:
        self.puzzle = puzzle

    def __iter__(self) -> Iterator[Step]:
        pegs = Pegs(self.puzzle)
        for step in steps(self.puzzle):
            if fault := pegs.move(step):
                raise InternalFault(f"the recursion broke a rule: {fault}")
            yield step
        if fault := pegs.short_of_goal():
            raise InternalFault(f"the recursion broke a rule: {fault}")

    def __len__(self) -> int:
        return moves_needed(self.puzzle.disks)

    def __contains__(self, step: Any) -> bool:
        return any(step == own for own in self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LongPlan) and self.puzzle == other.puzzle

    def __hash__(self) -> int:
        return hash(self.puzzle)
