"""A new clue board: hide a layout, show every clue, and take clues away while it can be solved."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from satpuzzle.engines.listing import assignments
from satpuzzle.engines.plan import Plan
from satpuzzle.families.clues import encode
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.families.clues.statement import statement
from satpuzzle.geometry.cells import Cell, Size, beside, box
from satpuzzle.watch import Watch
from satpuzzle.workbench.deducer import deductions
from satpuzzle.workbench.knowledge import GRADES

Layout = frozenset[Cell]

CLUMPING = 0.85  # how often a Mosaic's next filled cell lies beside an earlier one
NUDGES = 150


@dataclass(frozen=True)
class Order:
    """What the setter asks for. With no `grade`, any will do."""

    rule: str
    size: Size
    objects: int
    grade: str | None
    fewest_clues: int
    trial_depth: float
    picture: Layout | None
    neighbours: str = "king"

    @cached_property
    def cells(self) -> list[Cell]:
        return list(box(self.size))

    @cached_property
    def seen_from(self) -> dict[Cell, Sequence[Cell]]:
        return self.board(dict.fromkeys(self.cells, 0)).counted

    def every_clue(self, layout: Layout) -> dict[Cell, int]:
        cells = (cell for cell in self.cells if self.rule == "mosaic" or cell not in layout)
        return {cell: len(layout.intersection(self.seen_from[cell])) for cell in cells}

    def board(self, clues: dict[Cell, int]) -> Clues:
        rows, columns = self.size
        text = "\n".join(
            "".join([str(clues.get((r, c), ".")) for c in range(columns)]) for r in range(rows)
        )
        return Clues(
            text, None if self.rule == "mosaic" else self.objects, self.rule, self.neighbours
        )


class Setter:
    def __init__(self, order: Order, seed: str, watch: Watch) -> None:
        self.order, self.chance, self.watch = order, random.Random(seed), watch
        self.grade = order.grade or GRADES[-1]

    def boards(self) -> Iterator[tuple[Clues, Layout]]:
        """Boards that the grade's techniques solve, and the easier ones do not."""
        easier = (
            GRADES[GRADES.index(self.grade) - 1]
            if self.order.grade not in (None, GRADES[0])
            else None
        )
        while True:
            self.watch.tick()
            layout = (
                self.order.picture if self.order.picture is not None else self._solvable_layout()
            )
            if layout is not None:
                board = self._thinned(layout)
                if easier is None or self.stuck_on(board, layout, easier, math.inf):
                    yield board, layout

    def stuck_on(self, board: Clues, layout: Layout, grade: str, trial_depth: float) -> set[Cell]:
        """The cells that the grade's techniques leave undecided; for an expert, some of them."""
        if grade == GRADES[-1]:
            return self.ambiguous(board, layout)
        facts = statement(board)
        solution = {u: int(cell in layout) for u, cell in enumerate(facts.unknowns, 1)}
        steps = deductions(
            facts, solution, self.watch, grade=grade, trial_depth=trial_depth, shortest_trials=False
        )
        decided = {facts.unknowns[u - 1] for step in steps for u in step.values}
        return set(board.unknown) - decided

    def _is_solvable(self, clues: dict[Cell, int], layout: Layout) -> bool:
        """Before trials, the solver: it is much quicker to say no."""
        board = self.order.board(clues)
        if self.grade == "hard" and self.ambiguous(board, layout):
            return False
        return not self.stuck_on(board, layout, self.grade, self.order.trial_depth)

    def ambiguous(self, board: Clues, layout: Layout) -> set[Cell]:
        """Where another solution differs. If this is empty, SAT has proved that there is none."""
        encoding = encode.encode(board, self.watch)
        for assignment in assignments(encoding.model, Plan("sat", jobs=1), self.watch):
            if differences := layout.symmetric_difference(encoding.meanings_of(assignment)):
                return set(differences)
        return set()

    def _thinned(self, layout: Layout) -> Clues:
        clues = self.order.every_clue(layout)
        for cell in self.chance.sample(sorted(clues), len(clues)):
            if len(clues) <= self.order.fewest_clues:
                break
            clue = clues.pop(cell)
            if not self._is_solvable(clues, layout):
                clues[cell] = clue
        return self.order.board(clues)

    def _solvable_layout(self) -> Layout | None:
        """A random one, with objects moved about where even every clue is not enough."""
        layout = self._random_layout()
        stuck = self._stuck_with_every_clue(layout)
        for _ in range(NUDGES + len(self.order.cells)):
            if not stuck:
                return layout
            cell = self.chance.choice(sorted(stuck))
            others = [c for c in self.order.cells if (c in layout) != (cell in layout)]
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
        board = self.order.board(self.order.every_clue(layout))
        return self.stuck_on(board, layout, self.grade, self.order.trial_depth)

    def _random_layout(self) -> Layout:
        """A Mosaic grows in clumps, as pictures do; scattered cells give no clue to start from."""
        shuffled = self.chance.sample(self.order.cells, len(self.order.cells))
        if self.order.rule != "mosaic":
            return frozenset(shuffled[: self.order.objects])
        layout: set[Cell] = set()
        rim: list[Cell] = []
        while len(layout) < self.order.objects:
            grows = rim and self.chance.random() < CLUMPING
            cell = rim.pop(self.chance.randrange(len(rim))) if grows else shuffled.pop()
            if cell not in layout and cell in self.order.seen_from:
                layout.add(cell)
                rim += beside(cell)
        return frozenset(layout)
