"""A new clue board: hide a layout, show every clue, and take clues away while it can be solved."""

import math
import random
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from satpuzzle.engines.chooser import listing
from satpuzzle.engines.options import EngineOptions
from satpuzzle.errors import PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.geometry.cells import Cell
from satpuzzle.watch import Watch
from satpuzzle.words import counted
from satpuzzle.workbench.deducer import deductions
from satpuzzle.workbench.knowledge import GRADES, Knowledge

Layout = frozenset[Cell]

CLUMPING = 0.85  # how often a picture's next filled cell lies beside an earlier one
NUDGES = 150
BY_SAT = EngineOptions("sat", prefers_native=True)


class Recipe(NamedTuple):
    """What the setter asks for. With no `grade`, any will do."""

    blank: ClueBoard
    objects: int
    picture: Layout | None
    grade: str | None
    fewest_clues: int
    trial_depth: float


class Setter:
    def __init__(self, recipe: Recipe, seed: str, watch: Watch) -> None:
        self.recipe, self.chance, self.watch = recipe, random.Random(seed), watch
        self.grade = recipe.grade or GRADES[-1]
        self.blank, self.cells = recipe.blank, recipe.blank.unknown

    def refuse_the_impossible(self) -> None:
        _, objects, picture, grade, fewest_clues, _ = self.recipe
        places = len(self.cells) - (0 if self.blank.hides_a_picture else objects)
        if fewest_clues > places:
            raise PuzzleError(
                f"that density is {fewest_clues} clues, and only {places} cells can hold one"
            )
        if grade not in (None, "easy") and (
            objects in (0, len(self.cells)) or len(self.cells) <= 2
        ):
            raise PuzzleError(f"with {counted(objects, 'object')} this board can only be easy")
        if picture is not None and self._stuck_with_every_clue(picture):
            fault = (
                "has several solutions" if self.grade == GRADES[-1] else f"is harder than {grade}"
            )
            raise PuzzleError(f"even with every clue shown, this picture {fault}")

    def boards(self) -> Iterator[tuple[ClueBoard, Layout]]:
        """Boards that the grade's techniques solve, and the easier ones do not."""
        is_graded = self.recipe.grade not in (None, GRADES[0])
        easier = GRADES[GRADES.index(self.grade) - 1] if is_graded else None
        while True:
            self.watch.tick()
            layout = self._solvable_layout() if self.recipe.picture is None else self.recipe.picture
            if layout is not None:
                board = self._thinned(layout)
                if easier is None or self.stuck_on(board, layout, easier, math.inf):
                    yield board, layout

    def stuck_on(
        self, board: ClueBoard, layout: Layout, grade: str, trial_depth: float
    ) -> set[Cell]:
        """The cells that the grade's techniques leave undecided; for an expert, some of them."""
        if grade == GRADES[-1]:
            return self.ambiguous(board, layout)
        known = Knowledge(board, self.watch)
        solution = known.values_in(layout)
        for _ in deductions(
            known, solution, self.watch, grade=grade, trial_depth=trial_depth, shortest_trials=False
        ):
            continue
        return set(known.undecided_unknowns())

    def _is_solvable(self, clues: dict[Cell, int], layout: Layout) -> bool:
        """Before trials, the solver: it is much quicker to say no."""
        board = self.blank.with_marks(clues)
        if self.grade == "hard" and self.ambiguous(board, layout):
            return False
        return not self.stuck_on(board, layout, self.grade, self.recipe.trial_depth)

    def ambiguous(self, board: ClueBoard, layout: Layout) -> set[Cell]:
        """Where another solution differs. If this is empty, SAT has proved that there is none."""
        encoding = family_of(board).encode(board, self.watch)
        with closing(listing.solutions(encoding.model, BY_SAT, self.watch)) as steps:
            for found in (step for _, step in steps if isinstance(step, tuple)):
                if differences := layout.symmetric_difference(encoding.meanings_of(found)):
                    return set(differences)
        return set()

    def _thinned(self, layout: Layout) -> ClueBoard:
        clues = self.blank.every_clue(layout)
        for cell in self.chance.sample(sorted(clues), len(clues)):
            if len(clues) <= self.recipe.fewest_clues:
                break
            clue = clues.pop(cell)
            if not self._is_solvable(clues, layout):
                clues[cell] = clue
        return self.blank.with_marks(clues)

    def _solvable_layout(self) -> Layout | None:
        """A random one, with objects moved about where even every clue is not enough."""
        layout = self._random_layout()
        stuck = self._stuck_with_every_clue(layout)
        for _ in range(NUDGES + len(self.cells)):
            if not stuck:
                return layout
            cell = self.chance.choice(sorted(stuck))
            others = [c for c in self.cells if (c in layout) != (cell in layout)]
            if not others:
                break
            nudged = layout ^ {
                cell,
                self.chance.choice([c for c in others if c in stuck] or others),
            }
            if len(still_stuck := self._stuck_with_every_clue(nudged)) <= len(stuck):
                layout, stuck = nudged, still_stuck
        return None

    def _stuck_with_every_clue(self, layout: Layout) -> set[Cell]:
        board = self.blank.with_marks(self.blank.every_clue(layout))
        return self.stuck_on(board, layout, self.grade, self.recipe.trial_depth)

    def _random_layout(self) -> Layout:
        """A picture grows in clumps, since scattered cells give no clue to start from."""
        shuffled = self.chance.sample(self.cells, len(self.cells))
        if not self.blank.hides_a_picture:
            return frozenset(shuffled[: self.recipe.objects])
        layout: set[Cell] = set()
        cells = set(self.cells)
        rim: list[Cell] = []
        while len(layout) < self.recipe.objects:
            grows = rim and self.chance.random() < CLUMPING
            cell = rim.pop(self.chance.randrange(len(rim))) if grows else shuffled.pop()
            if cell not in layout and cell in cells:
                layout.add(cell)
                rim += self.blank.geometry.beside(cell)
        return frozenset(layout)
