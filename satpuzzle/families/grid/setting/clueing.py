"""A genre's clues: laid out at random, or worked out from an answer."""

import math
from collections.abc import Callable, Iterator, Set
from copy import copy
from functools import cached_property, partial
from random import Random
from typing import Any, NamedTuple, Self

from satpuzzle.errors import PuzzleError
from satpuzzle.families.clueing import Clueing, Clues, NamedClue, Orbit
from satpuzzle.families.grid.board import Board
from satpuzzle.families.grid.genre import Expression
from satpuzzle.families.grid.grounding import Grounding
from satpuzzle.families.grid.language.terms import Choice
from satpuzzle.families.grid.language.values import in_words, mistake
from satpuzzle.families.grid.puzzle import Grid
from satpuzzle.families.grid.setting import frames
from satpuzzle.families.grid.setting.derivation import Derivation, Values
from satpuzzle.families.grid.setting.plan import Laid, plan_of
from satpuzzle.geometry.cells import Cell, in_short
from satpuzzle.geometry.lattice import is_corner, whole_place
from satpuzzle.geometry.lattices import SQUARE

REACH = 2.3  # cells; how far a mark moves


class Shown(NamedTuple):
    """What stands at one place."""

    text: str
    values: tuple[tuple[str, Any], ...]

    def __str__(self) -> str:
        return self.text


class GenreClueing(Clueing[Grid]):
    def __init__(self, puzzle: Grid) -> None:
        super().__init__(puzzle)
        self.plan, self.board = plan_of(puzzle.genre), puzzle.board
        self._optional = [x for x in self.plan.derived if not x.is_kept]
        self.has_optional_clues = bool(self._optional)
        self.has_removable_clues = bool(self.plan.removable)
        self.has_density = any("cells" in x.kind.on for x in self._optional)
        self.is_users_own = not isinstance(puzzle.genre.reference, str)
        has_marks = any(x.kind.type == "marks" for x in self.plan.laid)
        self.symmetry = self.plan.symmetry if self.board.lattice == SQUARE else "none"
        if not (self._optional or has_marks):
            self.symmetry = None
        self._of_sketch: Derivation | None = None

    @cached_property
    def shown(self) -> Clues:
        return self._by_place({x.kind.name: self.board.clues[x.kind.name] for x in self._optional})

    def without_each(self) -> Iterator[tuple[Cell | NamedClue, Callable[[], Grid]]]:
        """Clues that `[generate]` does not know, such as a variant's own, can go too."""
        by_place: dict[Cell, dict[str, list[str]]] = {}
        for kind in self.plan.removable:
            for place in self.board.clues[kind.name]:
                by_place.setdefault(place, {}).setdefault(kind.grid, []).append(kind.name)
        for place, by_grid in sorted(by_place.items()):
            for names in by_grid.values():
                is_plain = len(by_grid) == 1 and not is_corner(place)
                named = NamedClue(
                    names[0], in_words(place, self.board), [tuple(whole_place(place))]
                )
                yield place if is_plain else named, partial(self._without_clue, names, place)
        for kind in self.plan.removable:
            for index, path in enumerate(self.board.groups.get(kind.name, ())):
                named = NamedClue(kind.name, "-".join(map(in_short, path)), path)
                yield named, partial(self._without_path, kind.name, index)

    def _without_clue(self, names: list[str], place: Cell) -> Grid:
        clues = self.board.clues
        values = {name: {at: x for at, x in clues[name].items() if at != place} for name in names}
        return self._with(self.board, values)

    def _without_path(self, name: str, index: int) -> Grid:
        paths = self.board.groups[name]
        return self._with(self.board.changed({}, {name: paths[:index] + paths[index + 1 :]}), {})

    @property
    def kept(self) -> list[str]:
        """Walls and the regions that divide the board are its shape, and no clues."""
        kinds = [x for x in self.plan.clues.values() if x not in self.plan.removable]
        kinds = [x for x in kinds if x.is_partial or x.type not in ("marks", "regions")]
        return [x.name for x in kinds if self.board.clues[x.name] or self.board.groups.get(x.name)]

    @property
    def places(self) -> tuple[list[Cell], list[Cell]]:
        return self.board.cells, list(self.board.side_of)

    def implied(self, choices: Set[Choice]) -> Clues:
        return self._by_place(self._derivation.values(choices))

    def with_clues(self, clues: Clues) -> Grid:
        values: Values = {x.kind.name: {} for x in self._optional}
        for place, clue in clues.items():
            for name, value in clue.values:
                values[name][place] = value
        return self._with(self.board, values)

    @property
    def has_frame(self) -> bool:
        return bool(self.plan.laid)

    @property
    def has_clues(self) -> bool:
        return bool(self.plan.derived)

    def sketch(self, chance: Random, orbit: Orbit) -> Grid:
        board = self._planned.board
        for laid in self.plan.laid:
            number = self._number(laid)
            if laid.kind.type == "marks":
                board = self._scattered(board, laid.kind.name, number, chance, orbit)
            elif laid.are_rectangles:
                board = board.changed({}, {laid.kind.name: frames.cut(board.cells, number, chance)})
            else:
                regions = frames.grown(
                    board.cells, number, self._fixed(laid.smallest), board.lattice, chance
                )
                board = board.changed({}, {laid.kind.name: regions})
        return self._sketch_of(board)

    def resketched(self, sketch: Grid, cell: Cell, chance: Random, orbit: Orbit) -> Grid | None:
        board, laid = sketch.board, chance.choice(self.plan.laid)
        name, near = laid.kind.name, [x for x in board.cells if _apart(board, x, cell) <= REACH]
        if laid.kind.type == "regions" and not laid.are_rectangles:
            near.sort(key=lambda x: _apart(board, x, cell) + chance.expovariate(1.2))
            smallest = self._fixed(laid.smallest)
            moves = (
                frames.with_cell_moved(board.groups[name], x, smallest, board.lattice, chance)
                for x in near
            )
            regions = next(filter(None, moves), None)
            return self._sketch_of(board.changed({}, {name: regions})) if regions else None
        marks = board.clues[name].keys()
        taken, free = [x for x in near if x in marks], [x for x in near if x not in marks]
        if laid.kind.type != "marks" or not free:
            return None
        is_short = len(marks) <= 1.25 * self._number(laid)
        stays = not taken or (is_short and chance.random() < 0.3)
        kept = marks - set(() if stays else orbit(chance.choice(taken)))
        moved = dict.fromkeys(sorted(kept.union(orbit(chance.choice(free)))), True)
        return self._sketch_of(board.changed({name: moved}))

    def finished(self, sketch: Grid, choices: Set[Choice]) -> tuple[Self, Set[Choice]]:
        if sketch.genre is self.plan.base:
            return type(self)(sketch), choices
        if self._of_sketch is None or self._of_sketch.grounding is not sketch.grounding:
            self._of_sketch = Derivation(sketch.grounding, self.plan.derived, self.plan.answers)
        values = self._of_sketch.values(choices)
        own = frozenset(x for x in choices if x.answer in self.plan.base.answers)
        return type(self)(self._with(sketch.board, values)), own

    def _sketch_of(self, board: Board) -> Grid:
        """Where the frame is all there is to a board, the sketch is the board itself."""
        plan = self.plan
        is_board = not plan.derived and (plan.rules, plan.answers) == (
            plan.base.rules,
            plan.base.answers,
        )
        return Grid(plan.base if is_board else plan, **board.keys())

    @cached_property
    def _planned(self) -> Grounding:
        board = copy(self.board)
        board.genre = self.plan
        return Grounding(board)

    @cached_property
    def _derivation(self) -> Derivation:
        return Derivation(self._planned, self._optional, self.plan.base.answers)

    def _with(self, board: Board, values: Values) -> Grid:
        """A mark that only a clue implied comes and goes with it."""
        kinds, laid = self.plan.clues, {x.kind.name for x in self.plan.laid}
        values = dict(values)
        for name in list(values):
            if (mark := kinds[name].also) and mark not in laid:
                others = values.get(mark, board.clues[mark]).keys() - board.clues[name].keys()
                values[mark] = dict.fromkeys([*others, *values[name]], True)
        return Grid(self.plan.base, name=self.puzzle.name, **board.changed(values).keys())

    def _by_place(self, values: Values) -> Clues:
        together: dict[Cell, list[tuple[str, Any]]] = {}
        for name, along in values.items():
            for place, value in along.items():
                together.setdefault(place, []).append((name, value))
        kinds = self.plan.clues
        return {
            place: Shown("".join(kinds[name].written(x) for name, x in shown), tuple(shown))
            for place, shown in sorted(together.items())
        }

    def _fixed(self, expression: Expression) -> int:
        number = self._planned.worked_out(expression)
        with expression.origin.blamed(*expression.key):
            if type(number) is not int:
                raise mistake("this", "a fixed number", number)
        return number

    def _number(self, laid: Laid) -> int:
        number = self._fixed(laid.number)
        with laid.number.origin.blamed(*laid.number.key):
            if laid.are_rectangles and self.board.lattice != SQUARE:
                raise PuzzleError("rectangles are for squares")
        return min(max(number, laid.kind.type == "regions"), len(self.board.cells))

    def _scattered(
        self, board: Board, name: str, number: int, chance: Random, orbit: Orbit
    ) -> Board:
        """One at a time, where they break no more of the plan's rules for the board alone."""
        faults = self._faults(board)
        for cell in chance.sample(board.cells, len(board.cells)):
            if len(board.clues[name]) >= number and not faults:
                break
            marked = board.changed({name: board.clues[name] | dict.fromkeys(orbit(cell), True)})
            if (its_faults := self._faults(marked)) <= faults:
                board, faults = marked, its_faults
        return board

    def _faults(self, board: Board) -> int:
        grounding, faults = Grounding(board), 0
        for loop, holds, _ in self.plan.rules[len(self.plan.base.rules) :]:
            if not any(x.compiled.name.uses_answer for x in (holds, loop) if x):
                instances = grounding.worked_out(loop) if loop else [((None,), True)]
                faults += sum(x and not grounding.worked_out(holds, *at) for at, x in instances)
        return faults


def _apart(board: Board, one: Cell, other: Cell) -> float:
    return math.dist(board.lattice.position(one), board.lattice.position(other))
