"""The rule checker for Hanoi. That a plan is a shortest one is the engines' claim, not a rule."""

from satpuzzle.families.hanoi.puzzle import Hanoi, Step
from satpuzzle.words import counted


class Pegs:
    """Stacks of disks, which accept only legal moves."""

    def __init__(self, puzzle: Hanoi) -> None:
        self._puzzle = puzzle
        self._routes = set(puzzle.routes)
        self._stacks = {peg: _stack(puzzle.start, peg) for peg in puzzle.peg_names}

    def move(self, step: Step) -> str | None:
        """Make the move, or say why it is not allowed."""
        time, disk, source, target = step
        if (source, target) not in self._routes:
            return f"move {time + 1}: no disk may go from {source} to {target}"
        origin, destination = self._stacks[source], self._stacks[target]
        if not origin or origin[-1] != disk:
            return f"move {time + 1}: disk {disk} is not on top of {source}"
        if destination and destination[-1] < disk:
            return f"move {time + 1}: disk {disk} would lie on disk {destination[-1]}"
        destination.append(origin.pop())
        return None

    def short_of_goal(self) -> str | None:
        for peg, stack in self._stacks.items():
            if astray := set(stack) - set(_stack(self._puzzle.goal, peg)):
                disk = min(astray)
                return f"disk {disk} ends on {peg}, not on {self._puzzle.goal[disk - 1]}"
        return None


def broken_rule(puzzle: Hanoi, steps: frozenset[Step]) -> str | None:
    pegs = Pegs(puzzle)
    for time, step in enumerate(sorted(steps)):
        if step.time != time:
            return f"the plan does not have exactly one move {time + 1}"
        if fault := pegs.move(step):
            return fault
    if puzzle.moves is not None and len(steps) > puzzle.moves:
        return f"the plan has {counted(len(steps), 'move')}, and may have {puzzle.moves}"
    return pegs.short_of_goal()


def _stack(position: str, peg: str) -> list[int]:
    return [disk for disk in range(len(position), 0, -1) if position[disk - 1] == peg]
