"""Why is each cell what it is?"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Set
from functools import partial
from itertools import islice
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.picture import Picture
from satpuzzle.families.solution import AnySolution
from satpuzzle.formats.sources import Source
from satpuzzle.model import Constraint
from satpuzzle.questions.explanation import Clash, ExplainResult, Step
from satpuzzle.questions.options import Options
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import Status
from satpuzzle.questions.timing import timed
from satpuzzle.reasoning.deducer import deductions
from satpuzzle.reasoning.grading import rating
from satpuzzle.reasoning.knowledge import GRADE_OF, Knowledge
from satpuzzle.reasoning.narration import narrator_of
from satpuzzle.reasoning.oracle import Oracle
from satpuzzle.reasoning.reasoner import Reasoner, oracle_of
from satpuzzle.reasoning.recital import Reciter
from satpuzzle.watch import Deadline, Progress, Watch
from satpuzzle.words import counted, listed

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
    options = Options(engine="sat", check=False, timeout=timeout, deadline=deadline)
    question = Question(puzzle, options | {"progress": progress})
    if play:
        return _played(question, hint, assume_unique)
    if question.family.rulebook:
        return _by_rulebook(question, hint, assume_unique)
    found: list[AnySolution] = []
    steps: list[Step] = []

    def decide() -> ExplainResult:
        known = Knowledge(question.puzzle, question.watch)
        question.first_solutions(2, found)
        if not found:
            clash, cause = _clash(known, question.watch)
            question.say_why_none(cause)
            return question.result(
                ExplainResult, "none", clash=clash, **_state(question.puzzle, {})
            )
        is_unique = len(found) == 1
        reasoning = _steps(known, found[0].choices, assume_unique and is_unique, question.watch)
        steps.extend(islice(reasoning, 1 if hint else None))
        question.reason = NOT_UNIQUE if assume_unique and not is_unique else None
        undecided = known.undecided_unknowns()
        return result("solved" if is_unique else "open", None if hint else undecided)

    def result(status: Status, undecided: list[Any] | None) -> ExplainResult:
        objects = len(found[0].choices) if status == "solved" else None
        details = _summary(question.puzzle, steps, objects, undecided)
        return question.result(ExplainResult, status, is_hint=hint, **details)

    return question.answer(decide, lambda: result("unknown", None))


def _by_rulebook(question: Question, hint: bool, assume_unique: bool) -> ExplainResult:
    if assume_unique:
        raise PuzzleError("--assume-unique is for clue boards and equations")
    found: list[AnySolution] = []
    steps: list[Step] = []

    def decide() -> ExplainResult:
        assert question.family.rulebook
        book = question.family.rulebook(question.puzzle, question.watch)
        question.first_solutions(2, found)
        if not found:
            oracle = oracle_of(book, question.watch)
            core = oracle.minimal(oracle.core(range(len(book.statements))) or [])
            names = [book.statements[index].sentence for index in core]
            question.say_why_none(_cannot_hold(names, "more rule"))
            return question.result(ExplainResult, "none", clash=Clash(names, [], False))
        reasoner = Reasoner(book, found[0].choices, question.watch)
        steps.extend(islice(_recited(reasoner), 1 if hint else None))
        undecided = [book.plain(book.choices[variable - 1]) for variable in reasoner.undecided]
        view = book.picture(reasoner.decided())
        details = {"rows": view.text().split("\n"), "view": view}
        status: Status = "solved" if len(found) == 1 else "open"
        return result(status, **details, **({} if hint else _graded(steps, undecided)))

    def result(status: Status, **details: Any) -> ExplainResult:
        return question.result(ExplainResult, status, is_hint=hint, steps=tuple(steps), **details)

    return question.answer(decide, lambda: result("unknown"))


def _recited(reasoner: Reasoner) -> Iterator[Step]:
    book, reciter = reasoner.book, Reciter(reasoner)
    told = [reasoner.given]

    def picture(steps: int) -> Picture:
        so_far = {choice: x for decided in told[: steps + 1] for choice, x in decided.items()}
        return book.picture(so_far, told[steps])

    for number, step in enumerate(reasoner.inferences(), 1):
        told.append(decided := reasoner.decided(step.values))
        yield Step(
            step.technique,
            {book.plain(choice): value for choice, value in decided.items()},
            reciter.sentences(step.statements),
            False,
            *reciter.tell(step),
            twins=[],
            size=step.size,
            picture=partial(picture, number),
        )


def _played(question: Question, hint: bool, assume_unique: bool) -> ExplainResult:
    """The hidden layout guides the search for an argument, and is no part of one."""
    start, watch = question.puzzle, question.watch
    if not isinstance(start, ClueBoard) or (layout := start.layout) is None or assume_unique:
        raise PuzzleError("--play needs a Mines game ID as it is, which holds the hidden layout")
    game = start
    steps: list[Step] = []

    def decide() -> ExplainResult:
        nonlocal game
        while step := next(_steps(Knowledge(game, watch), layout, False, watch), None):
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


def _steps(known: Knowledge, solution: Set[Any], is_unique: bool, watch: Watch) -> Iterator[Step]:
    narrator, unknowns = narrator_of(known), known.unknowns
    trials: dict[frozenset[int], int] = {}  # the step that first had these clues in its chain
    found = deductions(known, known.values_in(solution), watch, assume_unique=is_unique)
    for number, step in enumerate(found, 1):
        sentence, workings = narrator.tell(step)
        if step.chain and (first := trials.setdefault(frozenset(step.clues), number)) < number:
            sentence, workings = f"{sentence} The clues are those of step {first}.", []
        yield Step(
            step.technique,
            {unknowns[unknown - 1]: value for unknown, value in step.values.items()},
            [known.constraints[index].label.place for index in step.clues if index != known.total],
            known.total in step.clues,
            sentence,
            workings,
            twins=[[unknowns[unknown - 1] for unknown in group] for group in step.twins],
            size=step.size,
        )


def _graded(steps: list[Step], undecided: list[Any]) -> dict[str, Any]:
    used = Counter(step.technique for step in steps)
    techniques = {technique: used[technique] for technique in GRADE_OF if used[technique]}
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


def _clash(known: Knowledge, watch: Watch) -> tuple[Clash, str]:
    flags = list(known.flags)
    rules = [
        *(Constraint((u,), value, value) for u, value in known.flags.items()),
        *known.constraints,
    ]
    oracle = Oracle(known.model.size, [[rule] for rule in rules], (), watch)
    core = oracle.minimal(oracle.core(range(len(rules))) or [])
    wrong = [flags[index] for index in core if index < len(flags)]
    indices = [index - len(flags) for index in core if index >= len(flags)]
    names = [*map(known.clue_name, indices), *(f"the flag at {known.name(u)}" for u in wrong)]
    clash = Clash(
        [known.constraints[index].label.place for index in indices if index != known.total],
        [known.unknowns[unknown - 1] for unknown in wrong],
        known.total in indices,
    )
    return clash, _cannot_hold(names, "more clue")


def _cannot_hold(names: list[str], others: str) -> str:
    shown = names if len(names) <= 12 else [*names[-8:], counted(len(names) - 8, others)]
    return f"{listed(shown)} cannot {('', 'both ', 'all ')[min(len(names), 3) - 1]}hold"
