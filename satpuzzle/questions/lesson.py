"""A reasoner's deductions as steps for a reader: in words, and with their pictures."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, cast

from satpuzzle.families.picture import Picture
from satpuzzle.questions.explanation import Step
from satpuzzle.reasoning.knowledge import Deduction
from satpuzzle.reasoning.narrator import Narrator, Told
from satpuzzle.reasoning.passages import Passage, passages
from satpuzzle.reasoning.reasoner import Reasoner
from satpuzzle.reasoning.techniques import told


class Lesson:
    """It adds to `steps` as it goes, so that those are there if time runs out."""

    def __init__(self, reasoner: Reasoner, steps: list[Step]) -> None:
        self._known, self._book, self._steps = reasoner.known, reasoner.known.book, steps
        self._narrator, self._decided = Narrator(self._known), [reasoner.given]
        self._deductions: list[Deduction] = []
        self._trials: dict[frozenset[int], int] = {}  # the step that first had these clues

    def follow(self, deductions: Iterable[Deduction]) -> None:
        book = self._book
        for number, step in enumerate(deductions, 1):
            self._deductions.append(step)
            self._decided.append(decided := self._known.decided(step.values))
            clues = [book.source(x) for x in step.statements if x != book.total]
            self._steps.append(
                Step(
                    step.technique,
                    {book.plain(choice): value for choice, value in decided.items()},
                    [step.lemma.mention().words] if step.lemma else list(dict.fromkeys(clues)),
                    book.total in step.statements,
                    *self._words(step, number),
                    twins=[[book.choices[x - 1] for x in group] for group in step.twins],
                    size=step.size,
                    picture=None if book.sums else partial(self._picture, number),
                    places=list(dict.fromkeys(at for own in self._reasons(step) for at in own)),
                    grade=step.grade,
                    effort=step.effort,
                    has_pencil_marks=self._needs_marks(step),
                )
            )

    def passages(self) -> list[Passage]:
        words = [(step.sentence, step.workings) for step in self._steps]
        return list(passages(self._narrator, self._deductions, words))

    def start(self) -> Picture | None:
        return self._book.lesson(self._decided[0], (), (), ()) if self._book.has_mentions else None

    def _words(self, step: Deduction, number: int) -> Told:
        sentence, workings = told(self._narrator, step)
        if step.chain and self._book.sums:
            first = self._trials.setdefault(frozenset(step.statements), number)
            if first < number:
                return f"{sentence} The clues are those of step {first}.", []
        return sentence, workings

    def _reasons(self, step: Deduction) -> list[Sequence[Any]]:
        """Of a chain only its links, as the rules behind its pencil marks would fill the board."""
        if step.lemma:
            return [step.lemma.places]
        book, rules = self._book, step.statements
        if step.units[0]:
            cells = [x[1][0] for own in step.units for x in own if x.rule is None]
            units = [x.rule for own in step.units for x in own if x.rule is not None]
            return [*map(book.located, units), *([book.choices[x - 1].place] for x in cells)]
        if step.chain and book.has_mentions:
            rules = [link.statement for link in step.chain if link.statement is not None]
        return list(map(book.located, rules[:1] if step.technique == "hidden single" else rules))

    def _needs_marks(self, step: Deduction) -> bool:
        is_pencilled = self._book.has_all_different and step.values.keys() <= self._known.pencilled
        return is_pencilled and not any(step.values.values())

    def _picture(self, number: int) -> Picture:
        known, book, step = self._known, self._book, self._deductions[number - 1]
        so_far = {choice: x for own in self._decided[: number + 1] for choice, x in own.items()}
        marks = []
        if self._needs_marks(step):
            taken = {choice[:2] for choice, is_so in so_far.items() if is_so}
            said = {x for earlier in self._deductions[: number - 1] for x in earlier.values}
            possible = (
                x
                for x in sorted(known.pencilled)
                if known.was_open(x, step.time) or (x in known.told and x not in said)
            )
            marks = [book.choices[x - 1] for x in possible if book.choices[x - 1][:2] not in taken]
        return cast(Picture, book.lesson(so_far, self._decided[number], self._reasons(step), marks))
