"""A plan, written and read back."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.hanoi.puzzle import Hanoi, Step
from satpuzzle.families.hanoi.recursion import LongPlan, aims, applies, moves_needed
from satpuzzle.families.picture import Frame, Picture, nested, strip
from satpuzzle.families.solution import Solution
from satpuzzle.limits import Limit
from satpuzzle.words import quoted

Move = tuple[int, str, str]

MOVES_HELD = Limit(20_000_000, "moves")
PICTURED_MOVES = 63

_MOVE = re.compile(
    r"\s*(?:[0-9]+[.)]\s+)?(?:move\s+)?(?:disk\s*)?([0-9]{1,9})\W*(?:from\s+)?([a-z])"
    r"(?:\s+to\s+|\W*)([a-z])\W*",
    re.IGNORECASE,
)


class HanoiSolution(Solution[Hanoi, Step]):
    @property
    def moves(self) -> list[Move]:
        """Each as (disk, from, to). Iterate over `each_move` for a plan too long to hold."""
        if isinstance(self.choices, LongPlan):
            MOVES_HELD.enforce(moves_needed(self.puzzle.disks), "a list would hold")
        return list(self.each_move())

    def each_move(self) -> Iterator[Move]:
        in_order = self.choices if isinstance(self.choices, LongPlan) else sorted(self.choices)
        return (step[1:] for step in in_order)

    def lines(self) -> Iterator[str]:
        for number, (disk, source, target) in enumerate(self.each_move(), 1):
            yield f"{number}. disk {disk} from {source} to {target}"

    def picture(self) -> Picture:
        """The positions in a strip: the start, and after each of the first moves."""
        pegs = list(self.puzzle.start)
        pictures = {"start": self.puzzle.picture()}
        for number, (disk, source, target) in zip(range(1, PICTURED_MOVES + 1), self.each_move()):
            pegs[disk - 1] = target
            pictures[f"{number}: {source} to {target}"] = self.puzzle.picture_with(pegs)
        return strip(pictures)

    def frames(self) -> Iterator[Frame]:
        puzzle, pegs = self.puzzle, list(self.puzzle.start)
        yield Frame("the start", puzzle.picture())
        for time, (line, move) in enumerate(zip(self.lines(), self.each_move())):
            pegs[move[0] - 1] = move[2]
            towers = aims(puzzle, Step(time, *move)) if applies(puzzle) else []
            yield Frame(line, puzzle.picture_with(pegs), nested(towers))

    def to_json(self) -> dict[str, Any]:
        return {"moves": [list(move) for move in self.moves]}

    def json_chunks(self) -> Iterator[str]:
        yield '{"moves": ['
        for index, (disk, source, target) in enumerate(self.each_move()):
            yield f'{", " if index else ""}[{disk}, "{source}", "{target}"]'
        yield "]}"


def read_answer(puzzle: Hanoi, answer: str | Mapping[str, Any]) -> frozenset[Step]:
    moves = _written(answer) if isinstance(answer, str) else _listed(answer.get("moves"))
    return frozenset(Step(time, d, a.upper(), b.upper()) for time, (d, a, b) in enumerate(moves))


def _written(text: str) -> Iterator[Move]:
    """A move a line, such as "1 A C" or as `lines` writes it. Prose above the first is skipped."""
    begun = False
    for number, line in enumerate(text.splitlines(), 1):
        if move := _MOVE.fullmatch(" ".join(line.split())[:100]):
            begun = True
            yield int(move[1]), move[2], move[3]
        elif line.strip() and (begun or (line.strip()[0].isdigit() and ": " not in line)):
            raise PuzzleError(f"expected a move such as '1 A C', not {quoted(line)}", line=number)


def _listed(moves: object) -> Iterator[Move]:
    for move in moves if isinstance(moves, list) else [None]:
        if not isinstance(move, list | tuple) or list(map(type, move)) != [int, str, str]:
            raise PuzzleError('a solution needs \'moves\', each such as [1, "A", "C"]')
        yield move[0], move[1], move[2]
