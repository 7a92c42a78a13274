"""Drafts whose clues stand just where the setter wants them."""

import math
from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.clueing import Clues, Theme
from satpuzzle.geometry.cells import Cell
from satpuzzle.reasoning.oracle import TooHard
from satpuzzle.reasoning.probe import PATIENCE, Prober
from satpuzzle.setting.boards import cells_of, clueing_of
from satpuzzle.setting.drafts import Draft
from satpuzzle.watch import Watch

MOST_LOOSENED = 4  # clues that a nudge chooses anew
TRIES = 8  # for each place, to find a mark that can stand there


class Themed:
    def __init__(self, theme: Theme, chance: Random, watch: Watch) -> None:
        self._theme, self._chance, self._watch = theme, chance, watch
        self._prober, self._patience = Prober(), PATIENCE

    def require_an_answer(self) -> None:
        if self._prober.probe(self._theme.board, self._watch).solve((), (), None) is None:
            raise PuzzleError("no answer keeps the clues that the theme gives")

    def fresh(self) -> Draft | None:
        """Marks are not left to chance, as a random answer would have few where they are wanted."""
        places, clues, draft = self._theme.places, dict[Cell, Any](), None
        for _ in range(TRIES * len(places)):
            missing = [place for place in places if place not in clues]
            if draft and not missing:
                return draft
            clues, draft = self._redrawn(clues, [self._chance.choice(missing)]) or (clues, draft)
        return None

    def of_picture(self, cells: Collection[Cell]) -> Draft:
        raise PuzzleError("a theme and a picture do not go together")

    def nudged(self, draft: Draft, doubts: Sequence[Any]) -> Draft | None:
        chance, board = self._chance, draft.clueing.puzzle
        cell, clues = (
            chance.choice(cells_of(board, chance.choice(doubts))),
            self._theme.clues(board),
        )
        near = sorted(clues, key=lambda place: (1 + math.dist(cell, place)) * chance.random())
        loose = near[: chance.randint(1, MOST_LOOSENED)]
        found = self._redrawn({at: x for at, x in clues.items() if at not in loose}, loose[:1])
        return found[1] if found and found[0].keys() == clues.keys() and found[0] != clues else None

    def _redrawn(self, clues: Clues, marked: list[Cell]) -> tuple[dict[Cell, Any], Draft] | None:
        """From a random answer that keeps these clues."""
        sketch = self._theme.sketch(clues, marked, self._chance)
        probe = self._prober.probe(sketch, self._watch)
        phases = [self._chance.choice([v, -v]) for v in probe.variables.values()]
        try:
            if (found := probe.solve(phases, (), self._patience)) is None:
                return None
        except TooHard:
            self._patience += self._patience // 3
            return None
        board, answer = self._theme.filled(probe.puzzle, found)
        if family_of(board).broken_rule(board, frozenset(answer)):
            return None
        return dict(self._theme.clues(board)), Draft(clueing_of(board), answer)
