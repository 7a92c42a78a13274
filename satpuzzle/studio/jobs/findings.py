"""What is known of a board: the verdict first, and then what takes longer."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from satpuzzle.errors import OutOfTime, PuzzleError
from satpuzzle.families import rulebook_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clueing import NamedClue
from satpuzzle.families.solution import AnySolution, BoardSolution
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.terms import Choice
from satpuzzle.questions.count import count
from satpuzzle.questions.explain import explain
from satpuzzle.questions.explanation import ExplainResult
from satpuzzle.questions.results import CountResult
from satpuzzle.questions.unique import unique
from satpuzzle.reasoning.clash import clash_in
from satpuzzle.setting.boards import clueing_of
from satpuzzle.studio.editors import editor_for, rules
from satpuzzle.studio.jobs import Errand, in_own_words
from satpuzzle.studio.places import Json, Places, drawn, id_of, is_side
from satpuzzle.watch import Progress, Watch
from satpuzzle.words import counted, digits, listed

FEW = 100  # solutions, which are counted before the candidates are sought
GLANCE = 0.05  # of a job's time, for a count that nobody has asked for
ONE_CORE: dict[str, Any] = {"jobs": 1}
"""Any other is left to the page and its edits."""

_explained: dict[str, ExplainResult] = {}
"""The last explanation, whose steps are drawn as they are asked for."""


def verdict(errand: Errand, document: Json) -> Json:
    """The status is that of `unique`, or "unfinished", or "mistake" for one in the rules."""
    editor = editor_for(document)
    try:
        result = errand.solver.unique(editor.puzzle(), deadline=errand.deadline, **ONE_CORE)
    except PuzzleError as error:
        is_in_text = error.source == rules.SOURCE
        words = ": ".join(filter(None, [".".join(filter(None, error.key)), error.cause]))
        line = error.line if is_in_text else None
        status = "mistake" if is_in_text else "unfinished"
        return {
            "status": status,
            "reason": words if is_in_text else in_own_words(error.cause),
            "line": line,
        }
    puzzle = result.puzzle
    is_blank = isinstance(puzzle, Grid) and puzzle.genre.clues and not puzzle.has_clues
    if is_blank and result.status in ("none", "unique"):
        reason = f"there are no clues yet. Without any, it has {result.verdict}"
        return {"status": "unfinished", "reason": reason}
    found: Json = {
        "status": result.status,
        "reason": result.reason,
        "answers": [drawn(x.picture()) | {"words": _words_for(x)} for x in result.solutions],
    }
    match result.solutions:
        case (BoardSolution() as one, other):
            found["differences"] = editor.places.points(sorted(one.differences(other), key=str))
            found["solutions"] = [one.to_json(), other.to_json()]
    return found


def of_none(errand: Errand, document: Json) -> Json:
    editor, watch = editor_for(document), Watch(errand.deadline)
    puzzle = editor.puzzle()
    reason = unique(puzzle, deadline=errand.deadline, **ONE_CORE).reason
    if puzzle.has_clues or not reason:
        with suppress(OutOfTime, PuzzleError):
            _, words, places = clash_in(rulebook_of(puzzle, watch), watch, False)
            reason = reason or words
            if isinstance(puzzle, Grid) and not puzzle.genre.answers_inputs.isdisjoint(
                puzzle.genre.clues
            ):
                reason += ". In this genre, the cause may also be a clue that is missing"
            return {"reason": reason, "clash": editor.places.points(places)}
    return {"reason": reason}


def of_multiple(errand: Errand, document: Json) -> Json:
    puzzle, brief = editor_for(document).puzzle(), GLANCE * errand.deadline.seconds_left
    options = {"deadline": errand.deadline, **ONE_CORE}
    errand.tell({"canRepair": _can_repair(puzzle)})
    few = errand.solver.count(puzzle, limit=FEW, timeout=brief / 4, **options)
    errand.tell(_number(few))
    if pencil := errand.solver.candidates(puzzle, timeout=3 * brief, **options).pencil:
        rows = pencil.to_json().get("candidates", ())
        words = {
            id_of((r, c)): f"can be {listed(list(map(str, values)), 'or')}"
            for r, row in enumerate(rows)
            for c, values in enumerate(row)
        }
        picture = drawn(pencil.picture()) | {"words": words}
        errand.tell({"candidates": picture, "legend": pencil.legend})
    return {} if few.count else _counted(errand, puzzle, few.at_least or 0, brief)


def counted_on(errand: Errand, document: Json, so_far: str) -> Json:
    return _counted(errand, editor_for(document).puzzle(), int(so_far), None)


def of_unique(errand: Errand, document: Json) -> Json:
    editor = editor_for(document)
    puzzle, half = editor.puzzle(), errand.deadline.seconds_left / 2
    try:
        graded = explain(puzzle, timeout=half, deadline=errand.deadline)
        errand.tell({"grade": graded.grade or "not found in time"})
    except PuzzleError as error:
        errand.tell({"grade": f"none, as {error.cause}"})
    try:
        result = unique(puzzle, redundant=True, deadline=errand.deadline, check=False, **ONE_CORE)
    except PuzzleError as error:
        return {"spareWords": f"{error.cause.capitalize()}."}
    if result.redundant is None:
        return {"spareWords": "Time ran out in the search for spare clues."}
    spare = [at for clue in result.redundant for at in _marks_for(clue, editor.places)]
    return {
        "spare": spare,
        "spareCount": len(result.redundant),
        "spareWords": " ".join(result.prose()),
    }


DETAILS = {"none": of_none, "multiple": of_multiple, "unique": of_unique}
"""By the status of the verdict."""


def step(errand: Errand, document: Json, number: int) -> Json:
    """Counted from 1. Past the last one, the last is given."""
    editor = editor_for(document)
    if (result := _explained.get(key := json.dumps(document))) is None:
        result = explain(editor.puzzle(), deadline=errand.deadline)
        if result.status == "unknown":
            raise OutOfTime
        _explained.clear()
        _explained[key] = result
    if not result.steps:
        raise PuzzleError(result.reason or "nothing on this board can be deduced")
    own = result.steps[(number := min(max(number, 1), len(result.steps))) - 1]
    is_open = number == len(result.steps) and result.status == "open"
    return {
        "number": number,
        "steps": len(result.steps),
        "technique": own.technique,
        "sentence": own.sentence,
        "workings": [*own.workings, *["A guess is needed for the rest."] * is_open],
        "picture": drawn(result.after(number)),
        "clues": editor.places.points(own.places),
    }


def repaired(errand: Errand, document: Json, intended: Json) -> Json:
    """The `document` with clues that leave only this solution."""
    editor = editor_for(document)
    ask = partial(unique, editor.puzzle(), repair=intended, deadline=errand.deadline, **ONE_CORE)
    result = ask(timeout=4)  # half of any limit goes on a search for still fewer clues
    result = ask() if result.status == "unknown" else result
    if result.status == "unknown":
        raise OutOfTime
    if result.repair is None:
        raise PuzzleError(result.reason or "this board needs no repair")
    editor.take(result.repair.board)
    added = counted(len(result.repair.clues), "clue was", "clues were")
    return {
        "document": editor.document(),
        "notice": f"{added} added. Undo takes that back.",
        "added": editor.places.points(result.repair.clues),
    }


def _counted(errand: Errand, puzzle: Puzzle, so_far: int, seconds: float | None) -> Json:
    def report(progress: Progress) -> None:
        errand.tell({"atLeast": digits(max(so_far, progress.at_least, 2))})

    result = count(puzzle, timeout=seconds, deadline=errand.deadline, progress=report, **ONE_CORE)
    return _number(result, so_far)


def _number(result: CountResult, so_far: int = 0) -> Json:
    """As text, since a page would round it."""
    if result.count is not None:
        return {"count": digits(result.count)}
    return {"atLeast": digits(max(so_far, result.at_least or 0, 2))}


def _words_for(solution: AnySolution) -> dict[str, str]:
    """What an answer has at each place, for a screen reader."""
    words: dict[str, str] = {}
    for choice in solution.choices if isinstance(solution, BoardSolution) else ():
        if not isinstance(choice, Choice):
            cells = solution.cells_of(choice)  # type: ignore[attr-defined]
            words |= dict.fromkeys(map(id_of, cells), getattr(choice, "piece", "taken"))
        elif not is_side(choice.place):
            words[id_of(choice.place)] = f"{choice.answer} {choice.value}"
    return words


def _can_repair(puzzle: Puzzle) -> bool:
    try:
        (clueing := clueing_of(puzzle)).require_derived()
    except PuzzleError:
        return False
    return clueing.has_optional_clues


def _marks_for(clue: Any, places: Places) -> Iterator[list[float]]:
    if not isinstance(clue, NamedClue):
        yield places.point(clue)
    elif len(clue.cells) == 2:
        yield places.point(tuple(clue.cells))
    else:
        yield places.point(clue.cells[0])
