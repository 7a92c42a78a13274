"""The clues that follow from an answer, on one board."""

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from itertools import groupby
from random import Random
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.cells import SIDES, Cell
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.holds import Evaluator
from satpuzzle.grid.setting.plan import Derived
from satpuzzle.grid.setting.scattering import random_places
from satpuzzle.language.arcs import lengths_of
from satpuzzle.language.clue_kinds import ClueKind
from satpuzzle.language.declarations import Expression
from satpuzzle.language.operators import whole
from satpuzzle.language.terms import Choice, Term
from satpuzzle.language.values import Runs, Seq, Some, mistake

MANY = 6  # places, so that it is no chance if a clue is out of its range at all of them

Values = Mapping[str, Mapping[Any, Any]]
"""By kind of clue, the value at each place."""


class Derivation:
    """`decided` names the answers that will be known. A clue that needs another is left out."""

    def __init__(self, grounding: Grounding, entries: Sequence[Derived], decided: Collection[str]):
        self.grounding = grounding
        self._scattered = [x for x in entries if x.number]
        self._formulas = [(x.kind, list(self._formulas_of(x))) for x in entries if not x.number]
        self._knows_all = set(decided) == set(grounding.answers)
        self._nothing = {x: 0 for name in decided for x in grounding.answers[name].values()}

    def values(self, choices: Set[Choice]) -> Values:
        answers = self.grounding.answers
        evaluator = Evaluator(
            self._nothing | {answers[name][at]: value for name, at, value in choices}
        )
        values = {}
        for kind, formulas in self._formulas:
            due = {
                at: self._value(kind, x, evaluator)
                for at, where, x in formulas
                if evaluator.value(where)
            }
            values[kind.name] = {at: value for at, value in due.items() if value is not None}
            if len(due) >= MANY and not values[kind.name] and self._knows_all:
                raise PuzzleError(f"[generate] gives {kind.name} no value that it can show")
        if self._scattered:
            chance, taken = Random(str(sorted(choices))), set[Cell]()
            for entry in self._scattered:
                scattered = self._scatter(entry, evaluator, taken, chance)
                values[entry.kind.name] = dict(sorted(scattered))
        return values

    def _scatter(
        self, entry: Derived, evaluator: Evaluator, taken: set[Cell], chance: Random
    ) -> Iterator[tuple[Any, Any]]:
        """No two share a cell, so that each can be read."""
        assert entry.number
        with entry.number.origin.blamed(*entry.number.key):
            wanted = min(
                whole(self.grounding.worked_out(entry.number), "this"),
                len(self.grounding.board.cells),
            )
        kind = entry.kind
        for seen, cells in random_places(
            kind, entry.lengths, wanted, taken, self.grounding, chance
        ):
            if evaluator.value(self._term(entry.where, seen)):
                value = self._value(kind, self._term(entry.value, seen), evaluator)
                if value is not None:
                    taken.update(cells)
                    yield (
                        cells[0] if kind.type == "cells" else cells,
                        0 if value is True and kind.has_value else value,
                    )
                    if not (wanted := wanted - 1):
                        return

    def _formulas_of(self, entry: Derived) -> Iterator[tuple[Cell, Any, Any]]:
        """Each place that may have the clue, with whether it does and with its value, as terms."""
        for place in self._places_for(entry.kind):
            if where := self._term(entry.where, place):
                value = self._term(entry.value, place, entry.kind.type == "lists")
                yield tuple(place), where, value

    def _places_for(self, kind: ClueKind) -> list[Any]:
        board, words = self.grounding.board, self.grounding.words
        if kind.type == "paths":  # of one step, either way
            return [Seq(step) for link in words.links for step in (link, link[::-1])]
        if kind.is_listed:
            return list(words.links if kind.type == "pairs" else words.spots)
        inside = (
            words.cells if "cells" in kind.on else words.corners if "corners" in kind.on else ()
        )
        return [*inside, *(at for side in SIDES if side in kind.on for at in board.margin(side))]

    def _term(self, expression: Expression | None, place: Cell, is_list: bool = False) -> Any:
        term = self.grounding.worked_out(expression, place) if expression else True
        if expression and not isinstance(term, Runs | Seq | Some if is_list else Term | int):
            with expression.origin.blamed(*expression.key):
                raise mistake(
                    "this", "runs(...) or a list" if is_list else "a number or a truth", term
                )
        return term

    def _value(self, kind: ClueKind, term: Any, evaluator: Evaluator) -> Any:
        """None if the clue cannot show it."""
        if isinstance(term, Runs) and term.joins:
            cells, joins = ([evaluator[x][0] for x in own] for own in (term.values, term.joins))
            return tuple(lengths_of(cells, joins))
        if isinstance(term, Runs):
            runs = (
                (len(list(run)), x) for x, run in groupby(map(evaluator.value, term.values)) if x
            )
            return tuple([run if kind.has_colours else run[0] for run in runs])
        if isinstance(term, Seq | Some):
            pairs = term.pairs if isinstance(term, Some) else [(x, True) for x in term]
            numbers = tuple(evaluator.value(x) for x, there in pairs if evaluator.value(there))
            return numbers if kind.allows(numbers) else None
        if term is True and (kind.marks or kind.is_listed):
            return True
        if (number := evaluator.value(term)) is None:
            return None
        if kind.type == "arrows":
            return dict(enumerate(kind.arrows)).get(number)
        is_shown = kind.on_lattice(self.grounding.board.lattice).allows(int(number))
        return int(number) if is_shown else None
