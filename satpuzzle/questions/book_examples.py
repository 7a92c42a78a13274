"""The solved example at the head of a chapter."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, takewhile
from typing import cast

from satpuzzle import catalogue
from satpuzzle.errors import OutOfTime, PuzzleError
from satpuzzle.families.base import Briefing, Puzzle
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.formats.sources import load
from satpuzzle.questions.book_pages import Example, Printed
from satpuzzle.questions.explain import explain
from satpuzzle.questions.explanation import Step
from satpuzzle.questions.unique import unique
from satpuzzle.reasoning.passages import in_one_paragraph
from satpuzzle.setting.boards import clueing_of
from satpuzzle.setting.book import Book
from satpuzzle.setting.recipe import Recipe
from satpuzzle.watch import Watch

SECONDS = 10  # to make one, and as long to explain it
FIRST_STEPS, ROOM = 6, 600  # steps, and their characters


def example_for(puzzles: list[Puzzle], objects: int, told: Briefing) -> Example | None:
    """It has the rules of these puzzles and is none of them. `objects` is for a clue board."""
    for puzzle in _candidates(puzzles[0], objects, told):
        if (
            puzzle not in puzzles
            and _has_rules(puzzle, told)
            and (found := unique(puzzle, timeout=SECONDS))
        ):
            conditions = "; ".join(cast(Briefing, puzzle.briefing).conditions)
            answer = replace(found.solutions[0].picture(), tray=())
            explained = explain(puzzle, timeout=SECONDS)
            blank = Printed("An example", "", conditions, explained.start() or puzzle.picture())
            return Example(
                blank, Printed("Its answer", "", "", answer), _start(explained.steps[:FIRST_STEPS])
            )
    return None


def _candidates(puzzle: Puzzle, objects: int, told: Briefing) -> Iterator[Puzzle]:
    """Easy ones first: the genre's own example, or a new board like that or like the puzzle."""
    rule = getattr(puzzle, "rule", "")
    own = [load(f"{rule}:example")] if rule in catalogue.names() else []
    own = [example for example in own if _has_rules(example, told)]
    yield from (x for x in own if explain(x, timeout=SECONDS).grade == "easy")
    model = puzzle if isinstance(puzzle, ClueBoard) else [*own, puzzle][0]
    yield from _new_board(model, objects, "easy")
    yield from own
    yield from _new_board(model, objects, None)


def _new_board(model: Puzzle, objects: int, grade: str | None) -> list[Puzzle]:
    with suppress(OutOfTime, PuzzleError):
        (clueing := clueing_of(model)).require_derived()
        clueing.require_placed()
        recipe = Recipe(clueing.blank(), objects * isinstance(model, ClueBoard), grade=grade)
        return [made[0] for made in Book(recipe, 0, SECONDS).boards([0]) if made]
    return []


def _has_rules(puzzle: Puzzle, told: Briefing) -> bool:
    own = cast(Briefing, puzzle.briefing_within(Watch(SECONDS)))
    return (own.rules, own.additions) == (told.rules, told.additions)


def _start(steps: Sequence[Step]) -> list[str]:
    """Its first steps, as far as a small page has room."""
    texts = [
        in_one_paragraph(x.sentence, x.workings) if x.sentence[-1] == ":" else x.sentence
        for x in takewhile(lambda step: step.technique != "deep", steps)
    ]
    return [x for x, length in zip(texts, accumulate(map(len, texts))) if length <= ROOM]
