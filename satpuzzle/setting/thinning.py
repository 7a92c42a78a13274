"""Which of a draft's clues a new board shows."""

import math
from collections import Counter
from collections.abc import Collection
from random import Random
from typing import Any

from satpuzzle.families import family_of, rulebook_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clueing import Orbit
from satpuzzle.families.settings import GRADES
from satpuzzle.geometry.cells import Cell
from satpuzzle.reasoning.oracle import TooHard
from satpuzzle.reasoning.probe import PATIENCE, Answer, Prober
from satpuzzle.reasoning.reasoner import Reasoner
from satpuzzle.setting.boards import cells_of, clueing_of
from satpuzzle.setting.drafts import Draft
from satpuzzle.setting.recipe import Recipe
from satpuzzle.watch import Deadline, Watch

Group = tuple[Cell, ...]
"""Places whose clues come and go together."""

CELLS_A_CLUE = 45  # that are still open, for each further clue that comes back at once
CROWDED = 0.45  # of the cells with a clue, from which an easy board is thinned out again
ROUNDS = 25  # of looking for fewer clues
NEIGHBOURHOOD = 3  # cells


class Thinner:
    def __init__(
        self, recipe: Recipe, orbit: Orbit, chance: Random, prober: Prober, watch: Watch
    ) -> None:
        self._prober = prober
        self.recipe, self._orbit, self.chance, self.watch = recipe, orbit, chance, watch
        cells, margins = clueing_of(recipe.blank).places
        self._cells, self._margins = len(cells), set(margins)

    def left(
        self,
        board: Puzzle,
        answer: Answer,
        grade: str,
        depth: float,
        settled: Answer = frozenset(),
        without: Collection[str] = (),
    ) -> list[Any]:
        """The choices that steps of up to that grade and depth of trials leave open."""
        book = rulebook_of(self._prober.grounded(board), self.watch)
        if grade in GRADES[2:] and not (self.recipe.technique or book.has_all_different):
            without = book.taught  # trials find the same steps, and cost less than setting these up
        return Reasoner(
            book, answer, self.watch, grade, depth, {*without, *self.recipe.later}
        ).left_open(settled)

    def fullest(self, draft: Draft) -> Puzzle:
        """With every clue that the symmetry allows."""
        return self._board(draft, self._groups(draft))

    def most_clues(self, draft: Draft) -> int:
        return self._in_cells(self._groups(draft))

    def _in_cells(self, groups: list[Group]) -> int:
        """A density is a share of the cells, so clues in the margins do not count."""
        return sum(place not in self._margins for group in groups for place in group)

    def _groups(self, draft: Draft) -> list[Group]:
        shown = draft.clueing.shown
        orbits = {tuple(sorted(self._orbit(place))) for place in shown}
        return sorted(orbit for orbit in orbits if all(map(shown.__contains__, orbit)))

    def _board(self, draft: Draft, groups: Collection[Group]) -> Puzzle:
        clueing, places = draft.clueing, [place for group in groups for place in group]
        is_whole = len(places) == len(clueing.shown)
        clues = {place: clueing.shown[place] for place in places}
        board: Puzzle = clueing.puzzle if is_whole else clueing.with_clues(clues)
        return board

    def thinned(self, draft: Draft) -> Puzzle:
        if self.recipe.theme:
            return self.fullest(draft)
        groups = self._crowded_first(self._groups(draft))
        kept = self._needed(draft, groups)
        if self.recipe.wants_fewest:
            kept = self._fewer(draft, groups, kept)
        may_be_any = self.recipe.wants_fewest and not self.recipe.is_graded
        if self.recipe.reasons_quickly or self.recipe.is_unbounded or may_be_any:
            return self._board(draft, kept)
        kept = self._eased(draft, kept, [group for group in reversed(groups) if group not in kept])
        if self.recipe.grade == GRADES[0] and self._in_cells(kept) > CROWDED * self._cells:
            kept = self._needed(draft, self._crowded_first(kept), by_steps=True)
        return self._board(draft, kept)

    def _eased(self, draft: Draft, kept: list[Group], spare: list[Group]) -> list[Group]:
        """Wherever a solver gets stuck, a clue comes back among the cells that are still open."""
        settled: set[Any] = set()
        choices = self._prober.probe(self._board(draft, kept), self.watch).variables.keys()
        while spare:
            board = self._board(draft, kept)
            still_open = self.left(board, draft.answer, *self.recipe.aim, settled)
            settled = choices - still_open
            left = Counter(x for choice in still_open for x in cells_of(board, choice))
            if not left:
                break
            for _ in range(min(1 + len(left) // CELLS_A_CLUE, len(spare))):
                spare.remove(group := max(spare, key=lambda x: _nearness(x, left)))
                kept = [*kept, group]
                left = Counter({x: n for x, n in left.items() if math.dist(x, group[0]) > 2})
        return kept

    def _crowded_first(self, groups: list[Group]) -> list[Group]:
        """The last are likeliest to stay, so they come from all parts of the board in turn."""
        seen: Counter[Cell] = Counter()
        ranked: list[tuple[int, int, Group]] = []
        for group in self.chance.sample(groups, len(groups)):
            part = tuple([at // NEIGHBOURHOOD for at in group[0]])
            seen[part] += 1
            ranked.append((-seen[part], len(ranked), group))
        return [group for *_, group in sorted(ranked)]

    def _needed(self, draft: Draft, groups: list[Group], by_steps: bool = False) -> list[Group]:
        """What is left once each has gone that can. While that succeeds, several go at a time."""
        kept, waiting, at_once = list[Group](), groups, max(len(groups) // 3, 1)
        while waiting:
            rest = waiting[at_once:]
            if self._is_solvable(draft, kept + rest, by_steps):
                waiting, at_once = rest, at_once + (at_once == 1 and self.chance.random() < 0.3)
            elif at_once > 1:
                at_once //= 2
            else:
                kept, waiting = kept + waiting[:1], rest
        return kept

    def _fewer(self, draft: Draft, groups: list[Group], kept: list[Group]) -> list[Group]:
        """A few clues come back, in the hope that more of the others can then go."""
        end = Deadline(self.watch.deadline.seconds_left / 2)
        for _ in range(ROUNDS):
            if not end.seconds_left or not (spare := [x for x in groups if x not in kept]):
                break
            back = self.chance.sample(spare, min(len(spare), 2 + len(kept) // 5))
            other = self._needed(draft, self.chance.sample(kept, len(kept)) + back)
            kept = min(other, kept, key=lambda x: sum(map(len, x)))
        return kept

    def _is_solvable(self, draft: Draft, groups: list[Group], by_steps: bool) -> bool:
        """Before trials, the solver: it is much quicker to say no."""
        if self._in_cells(groups) < self.recipe.fewest_clues:
            return False
        board, grade = (
            self._board(draft, groups),
            self.recipe.hardest if self.recipe.reasons_quickly or by_steps else GRADES[-1],
        )
        if draft.clueing.needs_its_clues:
            board = self._prober.grounded(board)
            if family_of(board).broken_rule(board, frozenset(draft.answer)):
                return False
        try:
            probe = (
                self._prober.probe(board, self.watch) if grade in GRADES[2:] or by_steps else None
            )
            if probe and probe.other_than(draft.answer, PATIENCE) is not None:
                return False
        except TooHard:
            return False
        return grade == GRADES[-1] or not self.left(
            board, draft.answer, grade, self.recipe.trial_depth
        )


def _nearness(group: Group, cells: Counter[Cell]) -> float:
    """A place itself counts for more than all that lie round it."""
    return sum(n / (0.1 + math.dist(cell, group[0])) ** 3 for cell, n in sorted(cells.items()))
