"""Hanoi as a model: the rules of one move, repeated up to a horizon. Nothing of the recursion."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from satpuzzle import limits
from satpuzzle.errors import PuzzleError
from satpuzzle.families.hanoi.puzzle import Hanoi, Step
from satpuzzle.model import Encoding, Stage
from satpuzzle.watch import Watch

HORIZON = limits.Limit(2_000, "moves")


class On(NamedTuple):
    """The disk is on the peg before move number `time`."""

    time: int
    disk: int
    peg: str


class Moving(NamedTuple):
    time: int
    disk: int


class Idle(NamedTuple):
    """The plan is over by move number `time`."""

    time: int


Fact = Step | On | Moving | Idle


def encode(puzzle: Hanoi, watch: Watch) -> Encoding[Fact]:
    if puzzle.moves is None:
        raise PuzzleError("a formula needs a horizon; give the number of moves, as moves=N")
    encoding = _at_the_start(puzzle, watch)
    for time in range(puzzle.moves):
        _add_move(puzzle, encoding, time, may_idle=True)
    encoding.exactly(puzzle.disks, _position(puzzle.moves, puzzle.goal), "goal")
    return encoding


def label(fact: Fact) -> str:
    word = "move" if isinstance(fact, Step) else type(fact).__name__.lower()
    return " ".join(map(str, (word, *fact)))


def steps_among(facts: Iterable[Hashable]) -> frozenset[Step]:
    return frozenset(fact for fact in facts if isinstance(fact, Step))


def stages(puzzle: Hanoi, watch: Watch) -> Iterator[Stage]:
    if puzzle.moves_a_tower and puzzle.pegs == 3:  # only to refuse at once what cannot end well
        HORIZON.enforce(2 ** min(puzzle.disks, 40) - 1, "SAT would need a horizon of at least")
    encoding = _at_the_start(puzzle, watch)
    for time in count():
        yield encoding, _position(time, puzzle.goal)
        HORIZON.enforce(time + 1, "SAT would need a horizon of at least")
        limits.LITERALS.enforce((time + 1) * puzzle.bulk_of_a_move, "its model would have about")
        _add_move(puzzle, encoding, time, may_idle=False)
        if time and puzzle.rule == "classic":  # two moves of one disk could have been one
            for disk in range(1, puzzle.disks + 1):
                encoding.implies([Moving(time - 1, disk), Moving(time, disk)], [], "no repeat")


def _at_the_start(puzzle: Hanoi, watch: Watch) -> Encoding[Fact]:
    encoding: Encoding[Fact] = Encoding([], watch)
    _add_position(puzzle, encoding, 0)
    encoding.exactly(puzzle.disks, _position(0, puzzle.start), "start")
    return encoding


def _position(time: int, pegs: str) -> list[On]:
    return [On(time, disk, peg) for disk, peg in enumerate(pegs, 1)]


def _add_position(puzzle: Hanoi, encoding: Encoding[Fact], time: int) -> None:
    for disk in range(1, puzzle.disks + 1):
        places = [On(time, disk, peg) for peg in puzzle.peg_names]
        encoding.declare(places, as_helpers=True)
        encoding.exactly(1, places, "a disk is on one peg")


def _add_move(puzzle: Hanoi, encoding: Encoding[Fact], time: int, may_idle: bool) -> None:
    disks = range(1, puzzle.disks + 1)
    steps = {disk: [Step(time, disk, *route) for route in puzzle.routes] for disk in disks}
    actions: list[Fact] = [step for disk in disks for step in steps[disk]]
    actions += [Idle(time)] * may_idle
    encoding.declare(actions)
    encoding.declare((Moving(time, disk) for disk in disks), as_helpers=True)
    _add_position(puzzle, encoding, time + 1)
    encoding.exactly(1, actions, "one move at a time")
    if may_idle and time:
        encoding.implies([Idle(time - 1)], [Idle(time)], "idling comes last")
    for disk in disks:
        encoding.implies([Moving(time, disk)], steps[disk], "a moving disk takes a route")
        for step in steps[disk]:
            _add_step(encoding, step)
        for peg in puzzle.peg_names:
            before, after = On(time, disk, peg), On(time + 1, disk, peg)
            leaving = [step for step in steps[disk] if step.source == peg]
            arriving = [step for step in steps[disk] if step.target == peg]
            encoding.implies([before], [after, *leaving], "a disk stays unless it leaves")
            encoding.implies([after], [before, *arriving], "a disk was there unless it arrives")


def _add_step(encoding: Encoding[Fact], step: Step) -> None:
    time, disk, source, target = step
    for fact in On(time, disk, source), On(time + 1, disk, target), Moving(time, disk):
        encoding.implies([step], [fact], "a move takes its disk from one peg to the other")
    for smaller in range(1, disk):
        for peg in source, target:
            encoding.implies([step, On(time, smaller, peg)], [], "no smaller disk is in the way")
