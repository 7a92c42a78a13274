"""A genre's board with places where a clue must stand."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from satpuzzle.board.board import Board
from satpuzzle.errors import PuzzleError
from satpuzzle.families.clueing import Clues
from satpuzzle.geometry.cells import Cell, in_or_beside
from satpuzzle.grid.puzzle import Grid
from satpuzzle.grid.setting.derivation import Derivation
from satpuzzle.grid.setting.plan import Derived, Plan, plan_of
from satpuzzle.language.terms import Choice


@dataclass
class GenreTheme:
    """`board` has the clues that the setter gave."""

    board: Grid
    places: Sequence[Cell]

    @classmethod
    def between(cls, one: Grid, other: Grid) -> "GenreTheme":
        """From two readings of a theme, which differ only in what stands for each `?`."""
        differing = {
            name: {at for at in {*own, *theirs} if own.get(at) != theirs.get(at)}
            for (name, own), theirs in zip(one.board.clues.items(), other.board.clues.values())
        }
        if not any(differing.values()):
            raise PuzzleError("the theme has no ? to show where a clue must stand")
        derived = {x.kind.name for x in _sought(plan_of(one.genre))}
        for name in (name for name in differing if differing[name] and name not in derived):
            if one.genre.clues[name].is_listed:
                raise PuzzleError(f"a ? stands in a grid or a margin; give the {name} its value")
            where = in_or_beside(min(differing[name]), one.size)
            raise PuzzleError(f"the {name} at {where} does not follow from an answer; give it")
        given = {
            name: {at: x for at, x in one.board.clues[name].items() if at not in differing[name]}
            for name in derived
        }
        places = sorted(set().union(*differing.values()))
        return cls(Grid.of(one.genre, one.board.changed(one.genre, given), one.name), places)

    def clues(self, board: Grid) -> Clues:
        names, own = [x.kind.name for x in _sought(self._plan)], board.board.clues
        found = {at: {x: own[x][at] for x in names if at in own[x]} for at in self.places}
        return {at: values for at, values in found.items() if values}

    def sketch(self, clues: Clues, marked: Sequence[Cell], chance: Random) -> Grid:
        """The plan's rules are for looks, so they hold only if the clues need them."""
        plan = self._plan
        marks = [x.kind.name for x in _sought(plan) if x.kind.marks]
        if len(marks) == len(_sought(plan)):
            clues = {**{at: {chance.choice(marks): True} for at in marked}, **clues}
        needs_plan = plan.answers != plan.base.answers or plan.inherited < len(plan.base.rules)
        return Grid.of(plan if needs_plan else plan.base, self._with(clues))

    def filled(self, sketch: Grid, choices: Set[Choice]) -> tuple[Grid, Set[Choice]]:
        plan = self._plan
        if sketch.genre is plan:
            values = Derivation(sketch.grounding, _sought(plan), plan.answers).values(choices)
        else:
            values = self._from_base_answers.values(choices)
        clues = {at: {x: own[at] for x, own in values.items() if at in own} for at in self.places}
        answer = frozenset(x for x in choices if x.answer in plan.base.answers)
        return Grid.of(plan.base, self._with(clues), self.board.name), answer

    @property
    def _plan(self) -> Plan:
        return plan_of(self.board.genre)

    @cached_property
    def _from_base_answers(self) -> Derivation:
        plan = self._plan
        grounding = Grid.of(plan, self.board.board).grounding
        return Derivation(grounding, _sought(plan), plan.base.answers)

    def _with(self, clues: Clues) -> Board:
        given = self.board.board
        values: dict[str, dict[Cell, Any]] = {}
        for place, own in clues.items():
            for name, value in own.items():
                values.setdefault(name, dict(given.clues[name]))[place] = value
        return given.changed(
            self._plan, {x: dict(sorted(own.items())) for x, own in values.items()}
        )


def _sought(plan: Plan) -> list[Derived]:
    return [x for x in plan.derived if x.kind.is_token]
