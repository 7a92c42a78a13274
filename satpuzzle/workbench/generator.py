"""A new board: hide an answer, show every clue, and take clues away while it can be solved."""

import math
import random
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import combinations
from typing import Any, NamedTuple

from satpuzzle.errors import PuzzleError
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.geometry.cells import Cell
from satpuzzle.watch import Deadline, Watch
from satpuzzle.words import counted
from satpuzzle.workbench.drafts import Draft, Drafts, Scattered, Solved
from satpuzzle.workbench.grading import played
from satpuzzle.workbench.knowledge import GRADES
from satpuzzle.workbench.orbits import orbit_under
from satpuzzle.workbench.rivals import Answer, Probe, cells_of, clueing_of

Group = tuple[Cell, ...]
"""Places whose clues come and go together."""

NUDGES = 60  # in a row that bring nothing, before a draft is given up
FEW_NUDGES = 6  # the same, where any grade will do
CELLS_A_CLUE = 45  # that are still open, for each further clue that comes back at once
FEW_LAYOUTS = 130  # so few that all can be tried
USUAL_DEPTH = 8  # of the trials in a genre's board, unless something else is asked for
ROUNDS = 25  # of looking for fewer clues
NEIGHBOURHOOD = 3  # cells
MISFIT = "the clues that [generate] gives do not fit the answer they come from"


class Recipe(NamedTuple):
    """What the setter asks for. With no `grade`, any will do."""

    blank: Puzzle
    objects: int = 0
    picture: frozenset[Cell] | None = None
    grade: str | None = None
    fewest_clues: int = 0
    trial_depth: float = math.inf
    symmetry: str = "none"
    wants_fewest: bool = False


class Setter:
    def __init__(self, recipe: Recipe, seed: str, watch: Watch) -> None:
        self.recipe, self.chance, self.watch = recipe, random.Random(seed), watch
        self.grade, blank = recipe.grade or GRADES[-1], recipe.blank
        self._orbit = orbit_under(recipe.symmetry, blank)
        self._reasons_quickly = isinstance(blank, ClueBoard)
        self._is_asked = bool(recipe.grade) or recipe.trial_depth < math.inf
        self._aim = recipe.grade or "hard", recipe.trial_depth if self._is_asked else USUAL_DEPTH
        self._drafts: Drafts = (
            Scattered(blank, recipe.objects, self.chance)
            if isinstance(blank, ClueBoard)
            else Solved(clueing_of(blank), self._orbit, self.chance, watch)
        )

    def refuse_the_impossible(self) -> None:
        blank, objects, picture, grade, fewest_clues, *_ = self.recipe
        if picture is not None and self._doubts(self._drafts.of_picture(picture), 0):
            is_hard = self.grade != GRADES[-1] and self._reasons_quickly
            fault = f"is harder than {grade}" if is_hard else "has several solutions"
            raise PuzzleError(f"even with every clue shown, this picture {fault}")
        if not isinstance(blank, ClueBoard):
            self._drafts.fresh()
            return
        cells = blank.unknown
        places = len(cells) - (0 if blank.hides_a_picture else objects)
        if fewest_clues > places:
            raise PuzzleError(
                f"that density is {fewest_clues} clues, and only {places} cells can hold one"
            )
        if grade not in (None, "easy") and (objects in (0, len(cells)) or len(cells) <= 2):
            raise PuzzleError(f"with {counted(objects, 'object')} this board can only be easy")
        if picture is None and math.comb(len(cells), objects) <= FEW_LAYOUTS:
            drafts = map(self._drafts.of_picture, combinations(cells, objects))
            if all(self._doubts(draft, 0) for draft in drafts):
                how = "" if self.grade == GRADES[-1] else f" by {self.grade} steps"
                raise PuzzleError(
                    f"no layout of {counted(objects, 'object')} can be found{how} from its clues"
                )

    def tries(self) -> Iterator[tuple[Puzzle, Answer] | None]:
        """Boards that the grade's techniques solve and the easier ones do not; and failures."""
        easier = GRADES[: GRADES.index(self.recipe.grade or GRADES[0])][-1:]
        while True:
            self.watch.tick()
            picture = self.recipe.picture
            draft = self._sound_draft() if picture is None else self._drafts.of_picture(picture)
            board = draft and self._thinned(draft)
            if (
                draft
                and board
                and all(self._left(board, draft.answer, x, math.inf) for x in easier)
            ):
                yield board, draft.answer
            else:
                yield None

    def _sound_draft(self) -> Draft | None:
        """A random one, changed where even every clue leaves a doubt, or too hard a step."""
        if (draft := self._drafts.fresh()) is None:
            return None
        draft, doubts = self._improved(draft, self._doubts, NUDGES)
        if doubts or self._reasons_quickly or self.recipe.grade == GRADES[-1]:
            return None if doubts else draft
        draft, hard = self._improved(
            draft, self._too_hard, NUDGES if self._is_asked else FEW_NUDGES
        )
        return None if hard and self._is_asked else draft

    def _improved(
        self, draft: Draft, faults_of: Callable[[Draft, float], Collection[Any]], patience: int
    ) -> tuple[Draft, Collection[Any]]:
        faults, misses = faults_of(draft, math.inf), 0
        while faults and misses < patience:
            misses += 1
            if nudged := self._drafts.nudged(draft, sorted(faults, key=repr)):
                left = faults_of(nudged, len(faults))
                if len(left) <= len(faults):
                    misses *= len(left) == len(faults)
                    draft, faults = nudged, left
        return draft, faults

    def _doubts(self, draft: Draft, most: float) -> Collection[Any]:
        """The choices that every clue leaves open, or more than `most` of them."""
        board = self._board(draft, self._groups(draft))
        if self._reasons_quickly and self.grade != GRADES[-1]:
            return self._left(board, draft.answer, self.grade, self.recipe.trial_depth)
        is_at_hand = draft.sketch and draft.sketch[0].puzzle is board
        probe = draft.sketch[0] if draft.sketch and is_at_hand else Probe(board, self.watch)
        if probe.solve((), probe.literals(draft.answer), math.inf) is None:
            raise PuzzleError(MISFIT)
        return probe.doubts(draft.answer, most)

    def _too_hard(self, draft: Draft, most: float) -> Collection[Any]:
        """The choices that the wanted steps leave open. A second solution is worse than any."""
        if most < math.inf and self._doubts(draft, 0):
            return range(int(most) + 1)
        return self._left(self._board(draft, self._groups(draft)), draft.answer, *self._aim)

    def _left(self, board: Puzzle, answer: Answer, grade: str, depth: float) -> list[Any]:
        _, outcome = played(board, answer, grade, depth, self.watch, frozenset())
        return [choice for choice, is_decided in outcome.items() if not is_decided]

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

    def _thinned(self, draft: Draft) -> Puzzle | None:
        groups = self._crowded_first(self._groups(draft))
        kept = self._needed(draft, groups)
        if self.recipe.wants_fewest:
            kept = self._fewer(draft, groups, kept)
        may_be_any = self.recipe.wants_fewest and not self._is_asked
        if self._reasons_quickly or self.recipe.grade == GRADES[-1] or may_be_any:
            return self._board(draft, kept)
        return self._eased(draft, kept, [group for group in reversed(groups) if group not in kept])

    def _eased(self, draft: Draft, kept: list[Group], spare: list[Group]) -> Puzzle:
        """Wherever a solver gets stuck, a clue comes back among the cells that are still open."""
        settled: set[Any] = set()
        while spare:
            board = self._board(draft, kept)
            _, outcome = played(board, draft.answer, *self._aim, self.watch, settled)
            settled = {choice for choice, is_decided in outcome.items() if is_decided}
            left = Counter(
                x for choice in outcome.keys() - settled for x in cells_of(board, choice)
            )
            if not left:
                break
            for _ in range(min(1 + len(left) // CELLS_A_CLUE, len(spare))):
                spare.remove(group := max(spare, key=lambda x: _nearness(x, left)))
                kept = [*kept, group]
                left = Counter({x: n for x, n in left.items() if math.dist(x, group[0]) > 2})
        return self._board(draft, kept)

    def _crowded_first(self, groups: list[Group]) -> list[Group]:
        """The last are likeliest to stay, so they come from all parts of the board in turn."""
        seen: Counter[Cell] = Counter()
        ranked: list[tuple[int, int, Group]] = []
        for group in self.chance.sample(groups, len(groups)):
            part = tuple([at // NEIGHBOURHOOD for at in group[0]])
            seen[part] += 1
            ranked.append((-seen[part], len(ranked), group))
        return [group for *_, group in sorted(ranked)]

    def _needed(self, draft: Draft, groups: list[Group]) -> list[Group]:
        """What is left once each has gone that can. While that succeeds, several go at a time."""
        kept, waiting, at_once = list[Group](), groups, max(len(groups) // 3, 1)
        while waiting:
            rest = waiting[at_once:]
            if self._is_solvable(draft, kept + rest):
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

    def _is_solvable(self, draft: Draft, groups: list[Group]) -> bool:
        """Before trials, the solver: it is much quicker to say no."""
        if sum(map(len, groups)) < self.recipe.fewest_clues:
            return False
        board, grade = (
            self._board(draft, groups),
            self.grade if self._reasons_quickly else GRADES[-1],
        )
        if grade in GRADES[2:] and Probe(board, self.watch).doubts(draft.answer, 0):
            return False
        return grade == GRADES[-1] or not self._left(
            board, draft.answer, grade, self.recipe.trial_depth
        )


def _nearness(group: Group, cells: Counter[Cell]) -> float:
    """A place itself counts for more than all that lie round it."""
    return sum(n / (0.1 + math.dist(cell, group[0])) ** 3 for cell, n in sorted(cells.items()))
