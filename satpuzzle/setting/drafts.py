"""Boards with every clue of a random answer, and small changes to them."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple, Protocol

from satpuzzle.errors import PuzzleError
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard, Numbers
from satpuzzle.families.clueing import Clueing, Orbit
from satpuzzle.geometry.cells import Cell
from satpuzzle.reasoning.oracle import TooHard
from satpuzzle.reasoning.probe import PATIENCE, Answer, Probe, Prober
from satpuzzle.setting.boards import cells_of
from satpuzzle.watch import Watch

CLUMPING = 0.85  # how often a picture's next filled cell lies beside an earlier one
RADII = 1, 1.5, 2.3, 3.2  # within which a nudge may change the answer
FRAMES = 500  # without any answer, before the order is refused
SMALL = 49  # cells; on more, a good frame may be rarer than that
CHANGES = 8  # to a frame, in search of one that has not been tried
SPARING = 0.85  # how often a change to a frame avoids the answer's own cells
SHAKE = 0.3  # the share of the choices there whose other value is tried first


class Draft(NamedTuple):
    clueing: Clueing[Any]
    answer: Answer
    sketch: tuple[Probe, Answer] | None = None
    """The solver that found the answer, and all that it found."""


class Drafts(Protocol):
    """Each gives None if that try came to nothing."""

    def fresh(self) -> Draft | None: ...

    def of_picture(self, cells: Collection[Cell]) -> Draft: ...

    def nudged(self, draft: Draft, doubts: Sequence[Any]) -> Draft | None:
        """Changed near one of the choices that its clues leave open."""


class Scattered:
    """For a clue board, where any layout of so many objects is an answer."""

    def __init__(self, blank: ClueBoard, objects: int, chance: Random) -> None:
        self._blank, self._objects, self._chance = blank, objects, chance
        self._cells = blank.unknown

    def fresh(self) -> Draft:
        """A picture grows in clumps, since scattered cells give no clue to start from."""
        chance = self._chance
        shuffled = chance.sample(self._cells, len(self._cells))
        if not self._blank.hides_a_picture:
            return self.of_picture(shuffled[: self._objects])
        layout: set[Cell] = set()
        cells = set(self._cells)
        rim: list[Cell] = []
        while len(layout) < self._objects:
            grows = rim and chance.random() < CLUMPING
            cell = rim.pop(chance.randrange(len(rim))) if grows else shuffled.pop()
            if cell not in layout and cell in cells:
                layout.add(cell)
                rim += self._blank.geometry.beside(cell)
        return self.of_picture(layout)

    def of_picture(self, cells: Collection[Cell]) -> Draft:
        return Draft(*Numbers(self._blank).finished(self._blank, frozenset(cells)))

    def nudged(self, draft: Draft, doubts: Sequence[Cell]) -> Draft | None:
        layout, cell = draft.answer, self._chance.choice(doubts)
        others = [x for x in self._cells if (x in layout) != (cell in layout)]
        likely = sorted(set(others).intersection(doubts)) or others
        return self.of_picture(layout ^ {cell, self._chance.choice(likely)}) if likely else None


class Solved:
    """For a puzzle whose answers have to keep rules. The solver tries random values first."""

    def __init__(self, blank: Clueing[Any], orbit: Orbit, chance: Random, watch: Watch) -> None:
        self._blank, self._orbit, self._chance, self._watch = blank, orbit, chance, watch
        self._prober, self._patience, self._failures = Prober(), PATIENCE, 0.0
        self._cells: dict[Any, list[Cell]] = {}
        self._places: set[Cell] = set()
        self._tried: set[Puzzle | None] = set()  # the frames that came from the last fresh one

    def fresh(self) -> Draft | None:
        probe = self._prober.probe(self._blank.sketch(self._chance, self._orbit), self._watch)
        self._tried = {probe.puzzle}
        phases = [self._chance.choice([v, -v]) for v in probe.variables.values()]
        try:
            found = probe.solve(phases, self._start(probe), self._patience)
            if found is None and not self._blank.has_layout:
                found = probe.solve(phases, (), self._patience)
                if found is None:
                    raise PuzzleError("no answer keeps the rules on a board of this size")
        except TooHard:
            self._patience += self._patience // 3
            return None
        self._failures = self._failures + 1 if found is None else -math.inf
        if self._failures >= FRAMES and len(self._blank.places[0]) <= SMALL:
            raise PuzzleError(f"no answer keeps the rules on any of {FRAMES} random layouts")
        return self._draft(probe, found)

    def of_picture(self, cells: Collection[Cell]) -> Draft:
        puzzle = self._blank.puzzle
        probe = self._prober.probe(puzzle, self._watch)
        at = {tuple(cells_of(puzzle, choice)): choice for choice in probe.variables}
        if self._blank.has_layout:
            raise PuzzleError("this genre lays out marks or regions first, so it takes no picture")
        if len(at) < len(probe.variables) or max(map(len, at)) > 1:
            raise PuzzleError("a picture is for a puzzle whose answer is a yes or no in each cell")
        answer = frozenset(at[cell,] for cell in cells if (cell,) in at)
        if len(answer) < len(cells) or probe.solve((), probe.literals(answer), None) is None:
            raise PuzzleError("this picture breaks the rules")
        sketch = self._prober.probe(self._blank.sketch(self._chance, self._orbit), self._watch)
        if len(sketch.variables) > len(at):  # its clues need answers of their own
            fixed = [
                x
                for x, choice in zip(sketch.literals(answer), sketch.variables)
                if choice in probe.variables
            ]
            if (found := sketch.solve((), fixed, None)) is None:
                raise PuzzleError("this picture breaks the rules in [generate]")
            answer = frozenset(found)
        return Draft(*self._blank.finished(sketch.puzzle, answer))

    def nudged(self, draft: Draft, doubts: Sequence[Any]) -> Draft | None:
        assert draft.sketch
        chance, (probe, found) = self._chance, draft.sketch
        if not self._blank.has_clues and chance.random() < SPARING:
            doubts = [choice for choice in doubts if choice not in draft.answer] or doubts
        cell = chance.choice(cells_of(probe.puzzle, chance.choice(doubts)))
        with suppress(TooHard):
            if self._blank.has_layout and (not self._blank.has_clues or chance.random() < 0.4):
                changes = (
                    self._blank.resketched(probe.puzzle, cell, chance, self._orbit)
                    for _ in range(CHANGES)
                )
                sketch = next((x for x in changes if x and x not in self._tried), None)
                self._tried.add(sketch)
                return sketch and self._nearest(
                    self._prober.probe(sketch, self._watch), found, cell
                )
            return self._shaken(probe, found, cell)
        return None

    def _start(self, probe: Probe) -> list[int]:
        """One choice is made outright, or the solver's own habits would show in every answer."""
        variables = list(probe.variables.values())
        return self._chance.sample(variables, bool(variables) and not self._blank.has_layout)

    def _nearest(self, probe: Probe, old: Answer, cell: Cell) -> Draft | None:
        phases = probe.literals(old)
        if (found := probe.solve(phases, phases)) is None:
            found = probe.solve(phases, self._beyond(probe, old, cell, RADII[-1]))
        return self._draft(probe, found)

    def _shaken(self, probe: Probe, old: Answer, cell: Cell) -> Draft | None:
        chance, literals = self._chance, probe.literals(old)
        phases = [-x if chance.random() < SHAKE else x for x in literals]
        close = sorted(set(literals).difference(self._beyond(probe, old, cell, 1)))
        for radius in RADII[chance.randrange(2) :] if close else ():
            fixed = [-chance.choice(close), *self._beyond(probe, old, cell, radius)]
            if (found := probe.solve(phases, fixed)) is not None:
                return self._draft(probe, found)
        return None

    def _beyond(self, probe: Probe, answer: Answer, cell: Cell, radius: float) -> list[int]:
        """The answer's literals that lie further from the cell."""
        for choice in probe.variables.keys() - self._cells.keys():
            self._cells[choice] = cells_of(probe.puzzle, choice)
            self._places.update(self._cells[choice])
        near = {at for at in self._places if math.dist(cell, at) <= radius}
        pairs = zip(map(self._cells.__getitem__, probe.variables), probe.literals(answer))
        return [x for cells, x in pairs if near.isdisjoint(cells)]

    def _draft(self, probe: Probe, found: Answer | None) -> Draft | None:
        if found is None:
            return None
        return Draft(*self._blank.finished(probe.puzzle, found), (probe, found))
