"""A new board: hide an answer, change it until its clues leave no doubt, and thin those out."""

import math
import random
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import combinations
from typing import Any

from satpuzzle.errors import InternalFault, PuzzleError
from satpuzzle.families import family_of, rulebook_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.settings import GRADES
from satpuzzle.reasoning.grading import rated
from satpuzzle.reasoning.probe import Answer, Prober
from satpuzzle.reasoning.techniques import SINGLES, lessons_of
from satpuzzle.setting.boards import clueing_of
from satpuzzle.setting.drafts import Draft, Drafts, Scattered, Solved
from satpuzzle.setting.orbits import orbit_under
from satpuzzle.setting.recipe import Recipe
from satpuzzle.setting.themed import Themed
from satpuzzle.setting.thinning import Thinner
from satpuzzle.watch import Watch
from satpuzzle.words import counted, listed

NUDGES = 60  # in a row that bring nothing, before a draft is given up
THEME_NUDGES = 500  # the same, where only the clues' values can change
HARDENINGS = 150  # the same, in search of a harder board
FEW_NUDGES = 6  # the same, where any grade will do
SPARSE = 12  # drafts with too few clues, before a density is refused
FEW_LAYOUTS = 130  # so few that all can be tried


class Setter:
    def __init__(self, recipe: Recipe, seed: str, watch: Watch) -> None:
        self.recipe, self.chance, self.watch = recipe, random.Random(seed), watch
        orbit = orbit_under(recipe.symmetry, blank := recipe.blank)
        self._prober = Prober()
        self._thinner = Thinner(recipe, orbit, self.chance, self._prober, watch)
        self._clues_seen: list[int] = []
        clueing = clueing_of(blank)
        clueing.aim = recipe.grade or clueing.aim
        self._drafts: Drafts = (
            Scattered(blank, recipe.objects, self.chance)
            if isinstance(blank, ClueBoard)
            else Themed(recipe.theme, self.chance, watch)
            if recipe.theme
            else Solved(clueing, orbit, self.chance, watch)
        )

    def lessons(self) -> dict[str, str]:
        """The grade of each technique that one of its boards could need."""
        while not (draft := self._drafts.fresh()):
            self.watch.tick()
        return lessons_of(rulebook_of(draft.clueing.puzzle, self.watch))

    def refuse_the_impossible(self) -> None:
        blank, objects, picture, grade, fewest_clues, *_ = self.recipe
        self._refuse_idle_options()
        if picture is not None and self._doubts(self._drafts.of_picture(picture), 0):
            is_hard = self.recipe.hardest != GRADES[-1] and self.recipe.reasons_quickly
            fault = f"is harder than {grade}" if is_hard else "has several solutions"
            raise PuzzleError(f"even with every clue shown, this picture {fault}")
        if isinstance(self._drafts, Themed):
            self._drafts.require_an_answer()
        if not isinstance(blank, ClueBoard):
            self._drafts.fresh()
            return
        cells = blank.unknown
        places = len(cells) - (0 if blank.hides_a_picture else objects)
        if fewest_clues > places:
            raise PuzzleError(
                f"that --density is {fewest_clues} clues, and only {places} cells can hold one"
            )
        if grade not in (None, "easy") and (objects in (0, len(cells)) or len(cells) <= 2):
            raise PuzzleError(f"with {counted(objects, 'object')} this board can only be easy")
        if picture is None and math.comb(len(cells), objects) <= FEW_LAYOUTS:
            drafts = map(self._drafts.of_picture, combinations(cells, objects))
            if all(self._doubts(draft, 0) for draft in drafts):
                how = (
                    "" if self.recipe.hardest == GRADES[-1] else f" by {self.recipe.hardest} steps"
                )
                raise PuzzleError(
                    f"no layout of {counted(objects, 'object')} can be found{how} from its clues"
                )

    def _refuse_idle_options(self) -> None:
        recipe, clueing = self.recipe, clueing_of(self.recipe.blank)
        if recipe.grade and recipe.grade not in clueing.grades and not recipe.theme:
            raise PuzzleError(f"its boards come out {listed(clueing.grades, 'or')}")
        if recipe.wants_fewest and not clueing.has_optional_clues:
            raise PuzzleError("--fewest is for clues that can be left out, and this genre has none")
        if not (rulebook := family_of(recipe.blank).rulebook) or recipe.trial_depth == math.inf:
            return
        book = rulebook(recipe.blank, self.watch)
        shortest = {"medium": book.glance + 1, "hard": book.lookahead + 1}.get(recipe.hardest, 0)
        shortest *= not book.has_all_different  # then sets and fish need no trial
        if recipe.trial_depth < shortest:
            raise PuzzleError(f"a {recipe.grade} board needs a --trial-depth of {shortest} or more")

    def tries(self) -> Iterator[tuple[Puzzle, Answer] | None]:
        """Boards that the grade's techniques solve and the easier ones do not; and failures."""
        is_fixed = self.recipe.theme or not clueing_of(self.recipe.blank).has_optional_clues
        while True:
            self.watch.tick()
            picture = self.recipe.picture
            draft = self._sound_draft() if picture is None else self._drafts.of_picture(picture)
            if draft and is_fixed and picture is None:
                draft = self._hardened(draft)
            board = self._thinner.thinned(draft) if draft and self._is_dense(draft) else None
            is_fit = draft and board and self._is_hard_enough(board, draft.answer)
            yield (board, draft.answer) if draft and board and is_fit else None

    def _is_hard_enough(self, board: Puzzle, answer: Answer) -> bool:
        """Whether a solver gets stuck without the technique, or with only the easier grades."""
        recipe, left = self.recipe, partial(self._thinner.left, board, answer)
        if recipe.technique and recipe.technique not in SINGLES:
            return bool(left(recipe.hardest, math.inf, without=[recipe.technique]))
        rank = GRADES.index(recipe.grade or GRADES[0])
        return not rank or bool(left(GRADES[rank - 1], math.inf))

    def _hardened(self, draft: Draft) -> Draft:
        """With no clues to take away, it is changed for as long as that makes it no easier."""
        recipe, best, misses = self.recipe, 0.0, 0
        if self._is_hard_enough(self._thinner.fullest(draft), draft.answer):
            return draft
        while misses < HARDENINGS:
            misses += 1
            nudged = self._drafts.nudged(draft, sorted(draft.answer, key=repr))
            if not nudged or self._doubts(nudged, 0):
                continue
            board = self._prober.grounded(self._thinner.fullest(nudged))
            grade, difficulty = rated(board, nudged.answer, self.watch)
            if difficulty >= best and GRADES.index(grade) <= GRADES.index(recipe.hardest):
                draft, best, misses = nudged, difficulty, misses * (difficulty == best)
                if grade == recipe.hardest and self._is_hard_enough(board, draft.answer):
                    break
        return draft

    def _is_dense(self, draft: Draft) -> bool:
        """Whether it has the clues that the density asks for. If none does, that is refused."""
        wanted, seen = self.recipe.fewest_clues, self._clues_seen
        seen.append(self._thinner.most_clues(draft))
        if len(seen) == SPARSE and max(seen) < wanted:
            cause = f"--density asks for {wanted} clues"
            raise PuzzleError(f"{cause}, and none of {SPARSE} boards had over {max(seen)}")
        return seen[-1] >= wanted

    def _sound_draft(self) -> Draft | None:
        """A random one, changed where even every clue leaves a doubt, or too hard a step."""
        if (draft := self._drafts.fresh()) is None:
            return None
        nudges = THEME_NUDGES if self.recipe.theme else NUDGES
        draft, doubts = self._improved(draft, self._doubts, nudges)
        if doubts or self.recipe.reasons_quickly or self.recipe.is_unbounded:
            return None if doubts else draft
        draft, hard = self._improved(
            draft, self._too_hard, nudges if self.recipe.is_graded else FEW_NUDGES
        )
        return None if hard and self.recipe.is_graded else draft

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
        board = self._thinner.fullest(draft)
        if self.recipe.reasons_quickly and self.recipe.hardest != GRADES[-1]:
            return self._thinner.left(
                board, draft.answer, self.recipe.hardest, self.recipe.trial_depth
            )
        is_at_hand = draft.sketch and draft.sketch[0].puzzle == board
        probe = (
            draft.sketch[0]
            if draft.sketch and is_at_hand
            else self._prober.probe(board, self.watch)
        )
        if probe.solve((), probe.literals(draft.answer), None) is None:
            require_fit(board, draft.answer)
        return probe.doubts(draft.answer, most)

    def _too_hard(self, draft: Draft, most: float) -> Collection[Any]:
        """The choices that the wanted steps leave open. A second solution is worse than any."""
        if most < math.inf and self._doubts(draft, 0):
            return range(int(most) + 1)
        return self._thinner.left(self._thinner.fullest(draft), draft.answer, *self.recipe.aim)


def require_fit(board: Puzzle, answer: Answer) -> None:
    if not (broken := family_of(board).broken_rule(board, frozenset(answer))):
        return
    if clueing_of(board).is_users_own:
        cause = "the clues from [generate] do not fit the answer they come from"
        raise PuzzleError(f"{cause}: {broken}")
    raise InternalFault(f"a new board does not have the answer that it was made from: {broken}")
