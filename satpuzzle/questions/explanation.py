"""An explanation: its steps, and what they come to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.picture import Frame, Picture, checklist
from satpuzzle.geometry.cells import SHORT_NAMES, in_short
from satpuzzle.pictures.marks import FILLS, FRESH, INK
from satpuzzle.questions.results import Result
from satpuzzle.reasoning.passages import Passage
from satpuzzle.watch import Watch
from satpuzzle.words import first_of, listed, printable

GUESSES_NAMED = 8
RULES_SECONDS = 2  # to put a genre's added rules into words
UNSOUND = "the technique {!r} claims what the rules do not force, and was passed over"
TO_ODDS = "`satpuzzle odds` gives the chances."


class Step(NamedTuple):
    technique: str
    values: Mapping[Any, int]
    """What the step decides: 1 or 0 for each cell, each variable of a system, or each choice."""
    clues: list[Any]
    """The clues that it rests on, by cell, line or sentence. The total is not among them."""
    uses_total: bool
    sentence: str
    workings: list[str]
    twins: list[list[Any]]
    """Cells that are assumed to agree."""
    position: ClueBoard | None = None
    """In a game: the board before this step."""
    size: int = 1
    """Its number of clues, or of links in a trial."""
    picture: Callable[[], Picture] | None = None
    """Draws the board after this step."""
    places: Sequence[Any] = ()
    """Where its clues lie on the board."""
    grade: str = "easy"
    effort: float = 1
    has_pencil_marks: bool = False
    """Whether its picture has."""

    @property
    def cells(self) -> list[Any]:
        return list(self.values)

    @property
    def text(self) -> str:
        return "\n".join([self.sentence, *self.workings])

    def heading(self, number: int) -> str:
        return f"{number}. ({self.technique}) {self.sentence}"

    def to_json(self) -> dict[str, Any]:
        cells = {"cells": self.cells, "values": list(self.values.values())}
        rests_on = {"clues": self.clues, "total": self.uses_total}
        twins = {"twins": self.twins} if self.twins else {}
        return {
            "technique": self.technique,
            "grade": self.grade,
            **cells,
            **rests_on,
            **twins,
            "text": self.text,
        }


@dataclass(frozen=True, kw_only=True, repr=False)
class ExplainResult(Result):
    """The status is "solved", "open" (a guess is needed), "none" or "unknown"."""

    rows: list[str] | None = None
    values: Mapping[str, int] | None = None
    """For a system, in place of `rows`: the variables that are forced."""
    steps: tuple[Step, ...] = ()
    grade: str | None = None
    difficulty: float | None = None
    techniques: Mapping[str, int] | None = None
    """How many steps there are of each kind."""
    clue_density: float | None = None
    object_density: float | None = None
    undecided: list[Any] | None = None
    is_hint: bool = field(default=False, repr=False)
    passages: Sequence[Passage] = field(default=(), repr=False)
    """The steps again, with like ones together."""
    start: Callable[[], Picture | None] = field(default=lambda: None, repr=False, compare=False)
    unsound: Sequence[str] = field(default=(), repr=False)
    """The genre's own techniques that claim what its rules do not force."""
    view: Picture | None = field(default=None, repr=False)
    """Unless it is a clue board or a system: the board as far as it is decided."""

    @property
    def warnings(self) -> list[str]:
        return [*super().warnings, *self.doubts]

    @property
    def doubts(self) -> list[str]:
        return [UNSOUND.format(technique) for technique in self.unsound]

    def _details(self) -> dict[str, Any]:
        """A board with several solutions has no grade, and so its steps show none."""
        details = super()._details()
        if self.status == "open" and self.steps:
            steps = (step.to_json() for step in self.steps)
            details["steps"] = [{key: x[key] for key in x if key != "grade"} for x in steps]
        return details

    def panels(self, caption: str) -> list[tuple[str, Picture]]:
        if self.view:
            return [(caption, self.view)]
        if self.rows and isinstance(self.puzzle, ClueBoard):
            return [(caption, replace(self.puzzle, board=self.rows).picture())]
        return super().panels(caption)

    def prose(self) -> Iterator[str]:
        for heading, workings, _ in self.paragraphs():
            yield printable(heading)
            yield from (f"     {printable(line)}" for line in workings)
        yield from map(printable, self.conclusion())

    def paragraphs(self) -> Iterator[tuple[str, Sequence[str], Step]]:
        """Each with the lines below it, and its last step."""
        alone = (Passage(n, n, x.sentence, x.workings) for n, x in enumerate(self.steps, 1))
        for first, last, text, workings in alone if self.is_hint else self.passages or alone:
            numbers, step = f"{first}-{last}" if first < last else first, self.steps[last - 1]
            yield f"{numbers}. ({step.technique}) {text}", workings, step

    def conclusion(self) -> Iterator[str]:
        """The grade, and where a guess is needed."""
        if self.techniques is None:
            if self.is_hint and not self.steps and self.status == "open":
                yield "No cell is forced: a guess is needed."
            return
        kinds = listed([f"{number} {technique}" for technique, number in self.techniques.items()])
        shares = {"clues": self.clue_density, "objects": self.object_density}
        densities = [f"{what} on {x:.0%}" for what, x in shares.items() if x is not None]
        summary = f"Grade: {self.grade}. Difficulty: {self.difficulty}. " * bool(self.grade)
        summary += f"Steps: {kinds or 'none'}."
        yield summary + f" There are {listed(densities)} of the cells." * bool(densities)
        if self.undecided and self.view:
            yield "A guess is needed for the rest. `satpuzzle unique` shows two ways to go on."
        elif self.undecided:
            named = listed(first_of(self._best_guesses(self.undecided), GUESSES_NAMED))
            yield f"A guess is needed: {named} can go either way. {TO_ODDS}"

    def frames(self) -> Iterator[Frame]:
        noted = self.puzzle.noted
        picture = self.start() or self._pictured(self.steps[0].position if self.steps else None, {})
        briefing = self.puzzle.briefing_within(Watch(RULES_SECONDS))
        rules = [briefing.rules, *briefing.additions] if briefing else []
        opening = f"{briefing.name if briefing else 'The puzzle'}. {SHORT_NAMES}"
        yield Frame(opening * bool(self.steps) or self.headline, noted(picture), rules)
        for number, step in enumerate(self.steps, 1):
            ending = self.conclusion() if number == len(self.steps) else ()
            yield Frame(step.heading(number), noted(self.after(number)), [*step.workings, *ending])

    def after(self, number: int) -> Picture:
        """The board after that step, counted from 1."""
        if (step := self.steps[number - 1]).picture:
            return step.picture()
        so_far = [step] if step.position else self.steps[:number]
        picture = self._pictured(step.position, {x: y for s in so_far for x, y in s.values.items()})
        return _with_spots(picture, step) if isinstance(self.puzzle, ClueBoard) else picture

    def _pictured(self, position: ClueBoard | None, decided: Mapping[Any, int]) -> Picture:
        if isinstance(board := position or self.puzzle, ClueBoard):
            return board.picture_with(decided)
        if self.values is None:
            return board.picture()
        return checklist(
            {name: decided.get(name) for name in [*self.values, *(self.undecided or ())]}
        )

    def _best_guesses(self, undecided: list[Any]) -> list[str]:
        """Cells that a clue sees come first."""
        if not isinstance(board := self.puzzle, ClueBoard):
            return list(map(str, undecided))
        if self.rows and any(step.position for step in self.steps):
            board = replace(board, board=self.rows)
        seen = {cell for cells in board.counted.values() for cell in cells}
        return [in_short(cell) for cell in sorted(undecided, key=lambda cell: cell not in seen)]


def _with_spots(picture: Picture, step: Step) -> Picture:
    """On the clues in use, and on the cells just decided."""
    spots = dict.fromkeys(step.clues, FILLS[1]) | dict.fromkeys(step.cells, FRESH)
    marks = {x: picture.marks[x]._replace(spot=spot, ink=INK) for x, spot in spots.items()}
    return replace(picture, marks={**picture.marks, **marks})
