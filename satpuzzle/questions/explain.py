"""Why is each cell what it is?"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families import rulebook_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.picture import Picture
from satpuzzle.families.settings import GRADES
from satpuzzle.families.solution import AnySolution
from satpuzzle.formats.sources import Source
from satpuzzle.questions.explanation import ExplainResult, Step
from satpuzzle.questions.lesson import Lesson
from satpuzzle.questions.options import Options
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import Status
from satpuzzle.questions.timing import timed
from satpuzzle.reasoning.clash import clash_in
from satpuzzle.reasoning.grading import rating
from satpuzzle.reasoning.reasoner import Reasoner
from satpuzzle.watch import Deadline, Progress

NOT_UNIQUE = "there is more than one solution, so nothing was deduced from uniqueness"


@timed(ExplainResult)
def explain(
    puzzle: Source,
    *,
    hint: bool = False,
    assume_unique: bool = False,
    play: bool = False,
    timeout: float | None = None,
    deadline: Deadline | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> ExplainResult:
    """Every forced cell with its reason, easiest first; with `hint`, only the next step.

    With `play`, the puzzle is a Mines game ID, and each safe cell is opened as it is deduced.
    """
    options = Options(engine="sat", check=False, why=False, timeout=timeout, deadline=deadline)
    question = Question(puzzle, options | {"progress": progress})
    if play:
        return _played(question, hint, assume_unique)
    if assume_unique and question.family.rulebook:
        raise PuzzleError("--assume-unique is for clue boards and equations")
    found: list[AnySolution] = []
    steps: list[Step] = []

    def decide() -> ExplainResult:
        book = rulebook_of(question.puzzle, question.watch)
        question.first_solutions(2, found)
        if not found:
            question.clash, cause, _ = clash_in(book, question.watch, True)
            question.say_why_none(cause)
            state = _state(question.puzzle, {}) if book.sums else {}
            return question.result(ExplainResult, "none", **state)
        reasoner, is_unique = Reasoner(book, found[0].choices, question.watch), len(found) == 1
        reasoner.is_unique, reasoner.is_wary, lesson = is_unique, True, Lesson(reasoner, steps)
        lesson.follow((reasoner.hint if hint else reasoner.steps)(assume_unique and is_unique))
        question.reason = NOT_UNIQUE if assume_unique and not is_unique else None
        known = reasoner.known
        undecided = [book.plain(book.choices[variable - 1]) for variable in known.open_variables()]
        status: Status = "solved" if is_unique else "open"
        explained = result(status, None if hint else undecided, book.picture(known.decided()))
        return replace(
            explained, passages=lesson.passages(), start=lesson.start, unsound=sorted(known.unsound)
        )

    def result(status: Status, undecided: list[Any] | None, view: Picture | None) -> ExplainResult:
        objects = len(found[0].choices) if status == "solved" else None
        details = _summary(question.puzzle, steps, objects, undecided)
        if question.family.rulebook:
            details |= {"values": None, "view": view, "rows": view and view.text().split("\n")}
        return question.result(ExplainResult, status, is_hint=hint, **details)

    return question.answer(decide, lambda: result("unknown", None, None))


def _first_step(reasoner: Reasoner) -> Step | None:
    Lesson(reasoner, steps := list[Step]()).follow(reasoner.hint())
    return steps[0] if steps else None


def _played(question: Question, hint: bool, assume_unique: bool) -> ExplainResult:
    """The hidden layout guides the search for an argument, and is no part of one."""
    start, watch = question.puzzle, question.watch
    if not isinstance(start, ClueBoard) or (layout := start.layout) is None or assume_unique:
        raise PuzzleError("--play needs a Mines game ID as it is, which holds the hidden layout")
    game = start
    steps: list[Step] = []

    def decide() -> ExplainResult:
        nonlocal game
        while step := _first_step(Reasoner(rulebook_of(game, watch), layout, watch)):
            steps.append(step._replace(position=game))
            safe = [cell for cell, value in step.values.items() if not value]
            game = game.opened(safe, flags=step.values.keys() - set(safe))
        return result("open" if game.unknown else "solved")

    def result(status: Status) -> ExplainResult:
        position = (steps[1].position if hint and len(steps) > 1 else None) or game
        undecided = None if hint or status == "unknown" else position.unknown
        details = _summary(position, steps[:1] if hint else steps, None, undecided)
        return question.result(
            ExplainResult, status, is_hint=hint, **details | {"rows": position.rows}
        )

    return question.answer(decide, lambda: result("unknown"))


def _graded(steps: list[Step], undecided: list[Any]) -> dict[str, Any]:
    techniques = dict(
        Counter(x.technique for x in sorted(steps, key=lambda x: GRADES.index(x.grade)))
    )
    grade = {} if undecided else rating(steps)._asdict()  # no steps solve it, however easy
    return {"techniques": techniques, **grade, "undecided": undecided or None}


def _summary(
    puzzle: Puzzle, steps: list[Step], objects: int | None, undecided: list[Any] | None
) -> dict[str, Any]:
    """`undecided` is None unless the explanation is whole, and only then are steps summed up."""
    decided = {cell: value for step in steps for cell, value in step.values.items()}
    details: dict[str, Any] = _state(puzzle, decided) | {"steps": tuple(steps)}
    if undecided is not None:
        details |= _graded(steps, undecided)
    if isinstance(puzzle, ClueBoard):
        cells = len(puzzle.cells)
        objects = puzzle.total if objects is None else objects
        details["clue_density"] = round(len(puzzle.clues) / cells, 4)
        details["object_density"] = None if objects is None else round(objects / cells, 4)
    return details


def _state(puzzle: Puzzle, decided: Mapping[Any, int]) -> dict[str, Any]:
    if not isinstance(puzzle, ClueBoard):
        return {"values": dict(decided)}
    return {"rows": puzzle.rows_with({cell: "o*"[value] for cell, value in decided.items()})}
