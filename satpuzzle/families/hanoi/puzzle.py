"""A Hanoi puzzle, and which pegs a disk may move between."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from string import ascii_uppercase
from typing import Any, NamedTuple

from satpuzzle import limits
from satpuzzle.families import settings
from satpuzzle.families.base import Puzzle
from satpuzzle.families.picture import FILLS, SHADE, Mark, Picture
from satpuzzle.geometry.cells import Cell
from satpuzzle.words import counted

RULES = ("classic", "adjacent", "cyclic")
DISKS = limits.Limit(1000, "disks")
PEGS = limits.Limit(len(ascii_uppercase), "pegs")
SMALL_POSITIONS = 5000


class Step(NamedTuple):
    """A plan's move number `time`, from 0. Disk 1 is the smallest."""

    time: int
    disk: int
    source: str
    target: str


@dataclass(frozen=True)
class Hanoi(Puzzle):
    """Move the disks from `start` to `goal`, one at a time, never onto a smaller one.

    `start` and `goal` name each disk's peg, smallest first; by default all are on the first and on
    the last. Solutions are the plans of at most `moves` moves, or without it, the shortest plans.
    """

    kind = "hanoi"

    disks: int
    pegs: int = 3
    start: str = ""
    goal: str = ""
    rule: str = "classic"
    moves: int | None = None

    def _checked(self) -> dict[str, Any]:
        disks, pegs = settings.whole("disks", self.disks), settings.whole("pegs", self.pegs)
        if disks < 1 or pegs < 3:
            key, value, least = ("disks", disks, 1) if disks < 1 else ("pegs", pegs, 3)
            raise settings.wrong(key, value, f"{least} or more")
        DISKS.enforce(disks, "it has")
        PEGS.enforce(pegs, "it has")
        names = ascii_uppercase[:pegs]
        return {
            "disks": disks,
            "pegs": pegs,
            "start": _position("start", self.start or names[0] * disks, disks, names),
            "goal": _position("goal", self.goal or names[-1] * disks, disks, names),
            "rule": settings.one_of("rule", self.rule, RULES),
            "moves": None if self.moves is None else settings.whole("moves", self.moves),
        }

    @property
    def peg_names(self) -> str:
        return ascii_uppercase[: self.pegs]

    @cached_property
    def routes(self) -> list[tuple[str, str]]:
        """The pairs of pegs that a disk may move from and to."""
        pairs = permutations(enumerate(self.peg_names), 2)
        return [(a, b) for (i, a), (j, b) in pairs if self._allows(i, j)]

    def _allows(self, source: int, target: int) -> bool:
        if self.rule == "cyclic":
            return (source + 1) % self.pegs == target
        return self.rule == "classic" or abs(source - target) == 1

    @property
    def moves_a_tower(self) -> bool:
        return len(set(self.start)) == len(set(self.goal)) == 1 and self.start != self.goal

    @property
    def positions(self) -> int:
        return int(self.pegs**self.disks)

    @property
    def bulk(self) -> int:
        return (self.moves or 0) * self.bulk_of_a_move

    @property
    def bulk_of_a_move(self) -> int:
        return self.disks * (len(self.routes) * (2 * self.disks + 5) + 5 * self.pegs)

    @property
    def is_small(self) -> bool:
        return self.positions <= SMALL_POSITIONS and (self.moves or 0) <= 200

    def picture(self) -> Picture:
        return self.picture_with(self.start)

    def picture_with(self, position: Sequence[str]) -> Picture:
        """The pegs from the side, over their names."""
        span = 2 * self.disks
        width = self.pegs * span - 1
        marks: dict[Cell, Mark] = {(self.disks, x): Mark(" ", " ", SHADE) for x in range(width)}
        for index, peg in enumerate(self.peg_names):
            middle = index * span + self.disks - 1
            marks |= {(row, middle): Mark("|", " ", SHADE) for row in range(self.disks)}
            marks[self.disks, middle] = Mark(peg, peg, SHADE)
            stack = [disk for disk in range(self.disks, 0, -1) if position[disk - 1] == peg]
            for height, disk in enumerate(stack, 1):
                mark = Mark("=", " ", FILLS[disk % len(FILLS)])
                marks |= {(self.disks - height, middle + x): mark for x in range(1 - disk, disk)}
                for x, digit in enumerate(str(disk)):
                    marks[self.disks - height, middle + x] = mark._replace(glyph=digit)
        return Picture(
            (self.disks + 1, width),
            marks,
            blank=Mark(" "),
            lines="none",
            cell_size=13,
        )


def _position(key: str, value: object, disks: int, names: str) -> str:
    pegs = [value] if isinstance(value, str) else settings.members(value) or []
    position = "".join(
        "".join(peg if isinstance(peg, str) else "?" for peg in pegs).upper().split()
    )
    if len(position) != disks or not set(position) <= set(names):
        wanted = f"{counted(disks, 'letter')} from {names[0]} to {names[-1]}, smallest disk first"
        raise settings.wrong(key, value, wanted)
    return position
