"""A genre's clues: laid out at random, or worked out from an answer."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence, Set
from functools import cached_property, partial
from itertools import starmap
from random import Random
from typing import Any, NamedTuple, Self

from satpuzzle import catalogue
from satpuzzle.board import listed
from satpuzzle.board.board import Board, as_values, is_line
from satpuzzle.errors import PuzzleError
from satpuzzle.families.clueing import Clueing, Clues, Landmark, NamedClue, Orbit
from satpuzzle.families.settings import GRADES
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattice import is_corner, whole_place
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.puzzle import Grid
from satpuzzle.grid.setting import frames
from satpuzzle.grid.setting.derivation import Derivation, Values
from satpuzzle.grid.setting.known_cells import KnownCells
from satpuzzle.grid.setting.plan import Laid, plan_of
from satpuzzle.language.declarations import Expression
from satpuzzle.language.terms import Choice
from satpuzzle.language.values import in_words, mistake
from satpuzzle.pictures.items import between

REACH = 2.3  # cells; how far a mark moves


class Shown(NamedTuple):
    """What stands at one place."""

    text: str
    values: tuple[tuple[str, Any, Any], ...]
    """Each kind of clue there, with its own name for the place, and its value."""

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
        self.needs_its_clues = not all(rule.binds_drafts for rule in puzzle.genre.rules)
        self.is_users_own = not isinstance(puzzle.genre.reference, str)
        has_marks = any(x.kind.type == "marks" for x in self.plan.laid)
        self.symmetry = self.plan.symmetry if self.board.lattice == SQUARE else "none"
        is_off_cells = any(x.kind.is_listed or "corners" in x.kind.on for x in self._optional)
        if is_off_cells or not (self._optional or has_marks):
            self.symmetry = None
        self._of_sketch: Derivation | None = None
        self.grades = self.plan.grades
        self._borders = [x for x in self.plan.laid if x.kind.type == "regions"]
        self.has_borders = bool(self._borders) and not self.plan.derived

    def require_derived(self) -> None:
        if (genre := self.plan.base).generate is None:
            raise PuzzleError(
                f"{genre.name} has no [generate], which says how its clues come about"
            )

    def require_placed(self) -> None:
        placed = {x.kind.name for x in self.plan.derived}
        for name in sorted(self.plan.base.built_ins.intersection(catalogue.constraints())):
            kinds = [x for x in self.plan.clues.values() if x.grid == catalogue.key_of(name)]
            if kinds and placed.isdisjoint(x.name for x in kinds):
                raise PuzzleError(f"{name} cannot be placed at random; draw it in a --theme")

    def landmarks(self, choices: Set[Choice]) -> Iterator[Landmark]:
        """Margins that are always shown are left out, as a mirror image keeps their side."""
        board, position = self.board, self.board.lattice.position

        def middle(places: Sequence[Any]) -> list[float]:
            return [sum(along) / len(places) for along in zip(*map(position, places))]

        yield "middle", middle(board.cells), None
        for name, place, value in choices:
            yield f"answer {name}", middle(place if is_line(place) else [place]), value
        for name, kind in self.plan.clues.items():
            is_optional = any(x.kind is kind for x in self._optional)
            for place, value in board.clues[name].items():
                for cell in sum(listed.parts_of(kind, place), ()) if kind.is_listed else [place]:
                    if is_optional or not board.side_of(cell):
                        yield "clue", position(cell), place if kind.is_listed else (name, value)

    def to_repair(self) -> Clueing[Grid] | None:
        if self.has_optional_clues or self.has_borders:
            return self
        in_cells = (x for x in self.puzzle.grounding.answers.values() if x.kind == "a cell")
        answer, genre = next(in_cells, None), self.plan.base
        is_shown = answer and (genre.found_marks or genre.finds_numbers)
        return KnownCells(self.puzzle, answer) if answer and is_shown else None

    def moved(self, cell: Cell, chance: Random) -> Grid | None:
        laid, board = self._borders[0], self.board
        if cell not in board.clues[laid.kind.name]:
            return None
        regions = frames.with_cell_moved(
            board.regions(laid.kind.name), cell, 1, board.lattice, chance
        )
        return (
            Grid.of(self.plan.base, self._divided(board, laid, regions), self.puzzle.name)
            if regions
            else None
        )

    def region_of(self, cell: Cell) -> Collection[Cell]:
        return next((x for x in self.board.regions(self._borders[0].kind.name) if cell in x), ())

    @cached_property
    def shown(self) -> Clues:
        return self._by_place({x.kind.name: self.board.clues[x.kind.name] for x in self._optional})

    def blank(self) -> Grid:
        empty: dict[str, dict[Cell, Any]] = {
            x.name: {} for x in self.plan.clues.values() if not x.is_hole
        }
        return Grid.of(self.plan.base, self.board.changed(self.plan, empty).knowing({}))

    def without_each(self) -> Iterator[tuple[Cell | NamedClue, Callable[[], Grid]]]:
        """Clues that `[generate]` does not know, such as a variant's own, can go too."""
        by_place: dict[Cell, dict[str, list[str]]] = {}
        for kind in self.plan.removable:
            for place in self.board.clues[kind.name] if kind.is_token else ():
                by_place.setdefault(place, {}).setdefault(kind.grid, []).append(kind.name)
        for place, by_grid in sorted(by_place.items()):
            for names in by_grid.values():
                is_plain = len(by_grid) == 1 and not is_corner(place)
                named = NamedClue(
                    names[0], in_words(place, self.board), [tuple(whole_place(place))]
                )
                yield place if is_plain else named, partial(self._without_clue, names, place)
        for kind in self.plan.removable:
            for place in self.board.clues[kind.name] if kind.is_listed else ():
                cells = sum(listed.parts_of(kind, place), ())
                named = NamedClue(kind.name, listed.named(kind, place), cells)
                yield named, partial(self._without_clue, [kind.name], place)

    def _without_clue(self, names: list[str], place: Any) -> Grid:
        clues = self.board.clues
        values = {name: {at: x for at, x in clues[name].items() if at != place} for name in names}
        return self._with(self.board, values)

    @property
    def kept(self) -> list[str]:
        """Walls and the regions that divide the board are its shape, and no clues."""
        kinds = [x for x in self.plan.clues.values() if x not in self.plan.removable]
        kinds = [x for x in kinds if x.is_partial or x.type not in ("marks", "regions")]
        return [x.name for x in kinds if self.board.clues[x.name]]

    @property
    def places(self) -> tuple[Sequence[Cell], list[Cell]]:
        return self.board.cells, [at for x in self.plan.margins for at in self.board.margin(x)]

    def implied(self, choices: Set[Choice]) -> Clues:
        return self._by_place(self._derivation.values(choices))

    def with_clues(self, clues: Clues) -> Grid:
        values: dict[str, dict[Cell, Any]] = {x.kind.name: {} for x in self._optional}
        for clue in clues.values():
            for name, place, value in clue.values:
                values[name][place] = value
        return self._with(self.board, values)

    @property
    def has_layout(self) -> bool:
        return bool(self.plan.laid)

    @property
    def has_clues(self) -> bool:
        return bool(self.plan.derived)

    def sketch(self, chance: Random, orbit: Orbit) -> Grid:
        board = self.board
        for laid in self.plan.laid:
            number = self._number(laid)
            if laid.kind.type == "marks":
                board = self._scattered(board, laid.kind.name, number, chance, orbit)
            elif laid.are_rectangles:
                board = self._divided(board, laid, frames.cut(board.cells, number, chance))
            else:
                regions = frames.grown(
                    board.cells, number, self._fixed(laid.smallest), board.lattice, chance
                )
                board = self._divided(board, laid, regions)
        return self._sketch_of(board)

    def resketched(self, sketch: Grid, cell: Cell, chance: Random, orbit: Orbit) -> Grid | None:
        board, laid = sketch.board, chance.choice(self.plan.laid)
        name, near = laid.kind.name, [x for x in board.cells if _apart(board, x, cell) <= REACH]
        if laid.kind.type == "regions" and not laid.are_rectangles:
            near.sort(key=lambda x: _apart(board, x, cell) + chance.expovariate(1.2))
            smallest = self._fixed(laid.smallest)
            moves = (
                frames.with_cell_moved(board.regions(name), x, smallest, board.lattice, chance)
                for x in near
            )
            regions = next(filter(None, moves), None)
            return self._sketch_of(self._divided(board, laid, regions)) if regions else None
        marks = board.clues[name].keys()
        taken, free = [x for x in near if x in marks], [x for x in near if x not in marks]
        if laid.kind.type != "marks" or not free:
            return None
        is_short = len(marks) <= 1.25 * self._number(laid)
        stays = not taken or (is_short and chance.random() < 0.3)
        kept = marks - set(() if stays else orbit(chance.choice(taken)))
        moved = dict.fromkeys(sorted(kept.union(orbit(chance.choice(free)))), True)
        return self._sketch_of(board.changed(self.plan, {name: moved}))

    def finished(self, sketch: Grid, choices: Set[Choice]) -> tuple[Self, Set[Choice]]:
        if sketch.genre is self.plan.base:
            return type(self)(sketch), choices
        if self._of_sketch is None or self._of_sketch.grounding is not sketch.grounding:
            self._of_sketch = Derivation(sketch.grounding, self.plan.derived, self.plan.answers)
        values = self._of_sketch.values(choices)
        own = frozenset(x for x in choices if x.answer in self.plan.base.answers)
        return type(self)(self._with(sketch.board, values)), own

    def _divided(self, board: Board, laid: Laid, regions: frames.Regions) -> Board:
        return board.changed(self.plan, {laid.kind.name: as_values(regions)})

    def _sketch_of(self, board: Board) -> Grid:
        """Where the frame is all there is to a board, the sketch is the board itself."""
        plan = self.plan
        is_board = not plan.derived and (plan.rules, plan.answers) == (
            plan.base.rules,
            plan.base.answers,
        )
        return Grid.of(plan.base if is_board else plan, board)

    @cached_property
    def _planned(self) -> Grounding:
        return Grounding(self.plan, self.board)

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
        return Grid.of(self.plan.base, board.changed(self.plan, values), self.puzzle.name)

    def _by_place(self, values: Values) -> Clues:
        """A listed clue stands at the middle of its cells."""
        together: dict[Cell, list[tuple[str, Any, Any]]] = {}
        kinds = self.plan.clues
        for name, along in values.items():
            for place, value in along.items():
                at: Any = between(place[0], place[-1]) if kinds[name].is_listed else place
                together.setdefault(at, []).append((name, place, value))

        def text(name: str, _: Any, value: Any) -> str:
            return kinds[name].noun if kinds[name].is_listed else kinds[name].written(value)

        return {
            at: Shown("".join(starmap(text, x)), tuple(x)) for at, x in sorted(together.items())
        }

    def _fixed(self, expression: Expression) -> int:
        number = self._planned.worked_out(expression)
        with expression.origin.blamed(*expression.key):
            if type(number) is not int:
                raise mistake("this", "a fixed number", number)
        return number

    def _number(self, laid: Laid) -> int:
        number = self._fixed(wanted := laid.numbers[GRADES.index(self.aim)])
        with wanted.origin.blamed(*wanted.key):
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
            marks = dict.fromkeys([*board.clues[name], *orbit(cell)], True)
            marked = board.changed(self.plan, {name: marks})
            if (its_faults := self._faults(marked)) <= faults:
                board, faults = marked, its_faults
        return board

    def _faults(self, board: Board) -> int:
        grounding, faults = Grounding(self.plan, board), 0
        for loop, holds, *_ in self.plan.rules[self.plan.inherited :]:
            if not any(x.compiled.name.uses_answer for x in (holds, loop) if x):
                instances = grounding.worked_out(loop) if loop else [((None,), True)]
                faults += sum(x and not grounding.worked_out(holds, *at) for at, x in instances)
        return faults


def _apart(board: Board, one: Cell, other: Cell) -> float:
    return math.dist(board.lattice.position(one), board.lattice.position(other))
